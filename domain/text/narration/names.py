"""What the people, units and gear of one match are called. An id that it never had is its own name."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain
from typing import Final

from domain.model.setup.gear import Ability, Weapon
from domain.model.setup.units import Player, Profile
from domain.model.state import Game, Match
from domain.model.vocabulary import STOCK_PARTS, SYSTEM, Part, Side
from domain.text.narration.terms import Terms

_CARRIERS: Final = {side.carrier_id: side for side in Side}


class Names:
    def __init__(self, terms: Terms, match: Match | None) -> None:
        self._terms, self._match = terms, match

    @property
    def title(self) -> str:
        if self._match is None:
            return ""
        return self._match.setup.title or self._terms.of(self._match.setup.scenario)

    def unit(self, unit_id: str) -> str:
        """A unit or a carrier."""
        if unit_id in _CARRIERS:
            return self._terms.say("name.carrier", {"side": _CARRIERS[unit_id]})
        profile = self._profile(unit_id)
        return unit_id if profile is None else self._terms.name_of(profile)

    def person(self, person_id: str) -> str:
        if person_id == SYSTEM:
            return self._terms.say("name.system")
        if self._match is None:
            return person_id
        referee = self._match.ledger.referees.get(person_id)
        if referee is not None and referee.name is None and person_id == "referee":
            return self._terms.say("name.referee")
        person = referee or self._match.game.players.get(person_id) or self._past_players.get(person_id)
        return person_id if person is None else self._terms.name_of(person)

    def issuer(self, person_id: str) -> str:
        """What the organiser does is on record as the system's."""
        return self._terms.say("name.organiser") if person_id == SYSTEM else self.person(person_id)

    def is_referee(self, person_id: str) -> bool:
        return self._match is not None and person_id in self._match.ledger.referees

    def side_of(self, person_id: str) -> Side | None:
        player = self._match and (
            self._match.game.players.get(person_id) or self._past_players.get(person_id)
        )
        return player.side if player else None

    def terrain(self, kind_id: str) -> str:
        terrain = self._match and self._match.setup.terrain
        kinds = terrain.kinds if terrain else ()
        return next((self._terms.name_of(kind) for kind in kinds if kind.id == kind_id), kind_id)

    def ruling(self, seq: int) -> str:
        """A ruling goes by its reason."""
        notes = () if self._match is None else self._match.ledger.rulings
        return next((note.reason for note in notes if note.seq == seq), "")

    def gear(self, unit_id: str, gear_id: str) -> str:
        """A unit's second pistol, `pistol-2`, is told from its first by that number."""
        sheet = self.sheet(unit_id, gear_id)
        if sheet is None:
            return gear_id
        name = self._terms.name_of(sheet)
        first_id, _, number = gear_id.rpartition("-")
        first = self.sheet(unit_id, first_id) if sheet.name and number.isdigit() else None
        return f"{name} {number}" if first is not None and first.name == sheet.name else name

    def part(self, unit_id: str, part_id: str) -> str:
        """As the unit's body calls it. With no name there, `left_arm` is the left arm."""
        profile = self._profile(unit_id)
        for part in profile.body.parts if profile and profile.body else ():
            if part.id == part_id and part.name:
                return self._terms.name_of(part)
        return self._terms.of(Part(part_id)) if part_id in STOCK_PARTS else part_id.replace("_", " ")

    def sheet(self, unit_id: str, gear_id: str) -> Weapon | Ability | None:
        return next((sheet for sheet in self._sheets(unit_id) if sheet.id == gear_id), None)

    def _sheets(self, unit_id: str) -> Iterator[Weapon | Ability]:
        """The likeliest first. A weapon may have passed through a unit's hands and on to another's."""
        if self._match is None:
            return
        if (profile := self._profile(unit_id)) is not None:
            yield from chain(profile.weapons, profile.abilities)
        if (unit := self._match.game.units.get(unit_id)) is not None:
            yield from (held.sheet for held in unit.weapons.values())
        yield self._match.setup.house.unarmed
        yield from self._past_weapons.get(unit_id, {}).values()
        yield from chain(self._match.setup.catalogue.weapons, self._match.setup.catalogue.abilities)

    def _profile(self, unit_id: str) -> Profile | None:
        unit = self._match and self._match.game.units.get(unit_id)
        return unit.profile if unit else self._past_profiles.get(unit_id)

    # Those since withdrawn or rewound away. Few matches have any, so each search waits until it is needed.

    @cached_property
    def _past_players(self) -> dict[str, Player]:
        return {key: player for game in self._past_games() for key, player in game.players.items()}

    @cached_property
    def _past_profiles(self) -> dict[str, Profile]:
        return {key: unit.profile for game in self._past_games() for key, unit in game.units.items()}

    @cached_property
    def _past_weapons(self) -> dict[str, dict[str, Weapon]]:
        weapons: dict[str, dict[str, Weapon]] = {}
        # Games share the units that didn't change, so there are far fewer of those than of games.
        for unit in {id(unit): unit for game in self._past_games() for unit in game.units.values()}.values():
            weapons.setdefault(unit.id, {}).update((key, held.sheet) for key, held in unit.weapons.items())
        return weapons

    def _past_games(self) -> Iterator[Game]:
        checkpoint = None if self._match is None else self._match.checkpoint
        while checkpoint is not None:
            yield checkpoint.game
            checkpoint = checkpoint.previous
