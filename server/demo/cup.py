"""The demo's tournament: four teams of bots, every round played, and one dispute settled by a rewind."""

from contextlib import suppress
from random import Random
from typing import Final

from domain.model.declarations import Attack
from domain.model.rulings import Dispute, Ruling
from domain.model.setup.scenario import ScenarioId
from domain.model.setup.sheet import SetupSheet
from domain.model.vocabulary import Translated
from domain.setup.catalogue import stock_catalogue
from domain.text.narration import translated
from domain.tournament.commands import EnterTeam, PairRound
from domain.tournament.events import RoundPaired
from domain.tournament.sheet import System, TournamentSheet
from domain.tournament.teams import RosterUnit, Team
from server.demo.bot_runner import current, play_out, sign_in
from server.errors import Conflict
from server.matches.callers import Caller
from server.services import Services

SHEET: Final = TournamentSheet(
    title="The Bots' Cup", system=System.ROUND_ROBIN, setup=SetupSheet(scenario=ScenarioId.HEX_SKIRMISH)
)
PACKS: Final = {
    "north": ("marten", "ibex", "walrus"),
    "east": ("marten", "pond_skater", "walrus"),
    "south": ("ibex", "pond_skater", "walrus"),
    "west": ("marten", "ibex", "pond_skater"),
}
REFEREE: Final = "referee"
COMPLAINT: Final = "We had asked for a pause before this attack was declared."
FINDING: Final = "A pause had been asked for. Play goes on from just before the attack, with new dice."


async def stage_cup(services: Services) -> str:
    """Every step has an idempotency key, so a second start only finishes what the first left undone."""
    writer, random = services.tournament_writer, Random()
    cup = (await writer.create(SHEET, key="flattop-demo-cup")).id
    for name, models in PACKS.items():
        # An earlier version may have entered it with another roster.
        with suppress(Conflict):
            await writer.commit(cup, EnterTeam(_team(name, models)), key=f"demo-{name}")
    callers = {holder: await sign_in(services, cup, holder) for holder in (*PACKS, REFEREE)}
    for number in range(1, len(PACKS)):
        paired = (await writer.commit(cup, PairRound(), key=f"demo-round-{number}")).recorded.event
        for index, pairing in enumerate(paired.pairings if isinstance(paired, RoundPaired) else ()):
            assert pairing.match
            teams = [callers[pairing.red], callers[pairing.blue]]
            await play_out(services, pairing.match, teams, random)
            if (number, index) == (2, 0):
                await _dispute_the_last_attack(services, pairing.match, callers)
                await play_out(services, pairing.match, teams, random)
    return cup


def _team(name: str, models: tuple[str, ...]) -> Team:
    units = tuple(RosterUnit(id=model, model=model, name=_unit_name(name, model)) for model in models)
    return Team(id=name, name=f"{name.title()} bot", units=units)


def _unit_name(team: str, model_id: str) -> Translated:
    model = next(model for model in stock_catalogue().models if model.id == model_id)
    return translated(f"demo_unit.{team}", {"model": model.name})


async def _dispute_the_last_attack(services: Services, match_id: str, callers: dict[str, Caller]) -> None:
    match = await current(services, match_id)
    attack = next((entry for entry in match.entries() if isinstance(entry.act, Attack)), None)
    if attack is None or match.ledger.rulings:
        return
    defender = next(player for player in match.game.players if player != attack.author)
    raised = await services.play.commit(
        match_id, callers[defender], Dispute(attack.seq, COMPLAINT), key="demo"
    )
    ruling = Ruling(reason=FINDING, dispute=raised.events[0].seq, rewind_to=attack.seq - 1)
    await services.play.commit(match_id, callers[REFEREE], ruling)
