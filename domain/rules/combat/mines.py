"""Mined water (carrier.mines)."""

from domain.model.rule_ids import Rule
from domain.model.units import Unit
from domain.rules.combat.effects import harm
from domain.rules.play import Play


def cross_minefields(play: Play, target_id: str, minefields: int) -> None:
    """One damage roll for each minefield that a unit or a carrier has just moved through."""
    for _ in range(minefields):
        if play.is_out(target_id):
            return
        target = play.target(target_id)
        roller = target.id if isinstance(target, Unit) else None
        damage = play.roll(Rule.CARRIER_MINES, play.house.mine_dice, target.side, roller)
        harm(play, target_id, damage, Rule.CARRIER_MINES, None)
