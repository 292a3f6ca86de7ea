"""Players and units that join, leave or change hands after the start (ruling.correct)."""

from collections.abc import Iterable

from msgspec.structs import replace

from domain.model import corrections as fix
from domain.model.causes import Cause
from domain.model.events.match import Corrected
from domain.model.events.movement import UnitJoined
from domain.model.refusal import Refusal
from domain.model.rule_ids import Rule
from domain.model.setup.faults import SetupError, SetupFaults
from domain.model.setup.sheet import MOST_PLAYERS, MOST_UNITS
from domain.model.setup.units import Player
from domain.model.vocabulary import SYSTEM
from domain.rules.play import Play
from domain.setup.checks import check_roster
from domain.setup.resolve import resolve_latecomer

_RULE = Rule.RULING_CORRECT


class UnfitUnit(Refusal):
    """A late unit that a set-up would not have been allowed either. `error` has every fault."""

    def __init__(self, unit: str, error: SetupError) -> None:
        super().__init__(error.faults[0].rule or _RULE, Cause.UNFIT_UNIT, unit=unit)
        self.error = error


def add_unit(play: Play, correction: fix.AddUnit, corrected: Corrected) -> None:
    if len(play.game.units) >= MOST_UNITS:
        raise Refusal(_RULE, Cause.TOO_MANY, most=MOST_UNITS)
    try:
        profile = resolve_latecomer(play.setup, play.game, correction.unit, correction.catalogue)
    except SetupError as error:
        raise UnfitUnit(correction.unit.id, error) from error
    play.emit(corrected)
    play.emit(UnitJoined(profile))


def check_roster_change(play: Play, change: fix.RosterChange) -> None:
    if isinstance(change, fix.AddPlayer):
        _require_newcomer(play, change.player)
        return
    if (reaction := play.game.reaction) is not None:
        raise Refusal(Rule.TURN_REACTION, Cause.AWAITING_REACTION, side=reaction.side, reaction=reaction.kind)
    if isinstance(change, fix.OfUnit):
        play.any_unit(change.unit, _RULE)
    if not isinstance(change, fix.WithdrawUnit) and change.player not in play.game.players:
        raise Refusal(_RULE, Cause.UNKNOWN_PLAYER, player=change.player)


def require_lawful_rosters(play: Play, made: Iterable[object]) -> None:
    """Asked after all of a ruling's corrections, so that two players can swap units."""
    if not play.behaviours.reassigning_heeds_the_roster:
        return
    profiles = {unit.id: replace(unit.profile, player=unit.player) for unit in play.game.units.values()}
    for change in made:
        if isinstance(change, fix.ReassignUnit) and change.unit in profiles:
            faults, others = SetupFaults(), [each for each in profiles.values() if each.id != change.unit]
            check_roster(play.setup, others, profiles[change.unit], "unit", faults)
            if faults:
                player, most = profiles[change.unit].player, faults[0].details["most"]
                raise Refusal(
                    faults[0].rule or _RULE, Cause.ROSTER_IS_FULL, unit=change.unit, player=player, most=most
                )


def _require_newcomer(play: Play, player: Player) -> None:
    if player.id in (SYSTEM, *play.game.players, *play.ledger.referees):
        raise Refusal(_RULE, Cause.ID_TAKEN, id=player.id)
    if len(play.game.players) >= MOST_PLAYERS:
        raise Refusal(_RULE, Cause.TOO_MANY, most=MOST_PLAYERS)
