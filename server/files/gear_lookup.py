"""A roster's model and gear, looked up in the catalogue by id or by name in either language."""

import re
from collections.abc import Iterable
from typing import Final, Generic, TypeVar

from domain.model.setup.gear import Ability, Weapon
from domain.model.setup.units import Catalogue, Design
from domain.model.vocabulary import Label, Translated
from domain.setup.catalogue import stock_catalogue
from server.files.causes import FileCause
from server.files.ids import Ids
from server.files.scalars import ScalarError, typed_as
from server.files.spelling import folded, former_name, narrowed, nearest, spellings

_BETWEEN_GEAR: Final = re.compile(r"[,;、/+\n]")
_MANUAL: Final = re.compile(r"(.+)\((?:manual|手動)\)", re.IGNORECASE)
_SEVERAL: Final = re.compile(r"(.+?) ?[x×*] ?([1-9])", re.IGNORECASE)
_NOTHING: Final = ("", "none", "n/a", "なし", "無し", "ー", "—", "―")
_LONGEST_CELL: Final = 1000
_CLOSE_ENOUGH_UNASKED: Final = 0.85

Entry = TypeVar("Entry", bound=Weapon | Ability | Design)


def says_nothing(cell: str) -> bool:
    return folded(cell) in _NOTHING


class _Index(Generic[Entry]):
    def __init__(self, entries: Iterable[Entry]) -> None:
        """Of two with one name the later counts, and an id counts before any name."""
        listed = list(entries)
        self._spelt = {name: entry for entry in listed for name in spellings(entry.name)}
        self._spelt |= {entry.id: entry for entry in listed}
        self._folded = {folded(name): entry for name, entry in self._spelt.items()}
        for entry in listed:
            if former := former_name(entry.name):
                self._folded.setdefault(folded(former), entry)

    def find(self, typed: str) -> Entry | None:
        return self._spelt.get(typed) or self._folded.get(folded(typed))

    def resembles(self, typed: str) -> bool:
        return bool(self.find(typed) or nearest(typed, self._spelt, _CLOSE_ENOUGH_UNASKED))

    def near_miss(self, typed: str) -> Translated | None:
        likely = nearest(typed, self._spelt)
        return FileCause.LIKELY.worded(likely=likely) if likely else None


class GearLookup:
    """`own` is a set-up's additions to the stock catalogue."""

    def __init__(self, own: Catalogue) -> None:
        stock = stock_catalogue()
        self._models = _Index((*stock.models, *own.models))
        self._gear: _Index[Weapon | Ability] = _Index(
            (*stock.weapons, *stock.abilities, *own.weapons, *own.abilities)
        )
        self._catalogued = [entry.id for entry in (*stock.abilities, *own.abilities)]

    def model(self, typed: str) -> str | None:
        if says_nothing(typed):
            return None
        model = self._models.find(typed)
        if model is None:
            raise ScalarError(FileCause.UNKNOWN_MODEL, self._models.near_miss(typed), name=typed)
        return model.id

    def looks_like_gear(self, cell: str) -> bool:
        """Whether it starts as a list of gear would, even a misspelt one."""
        first = _BETWEEN_GEAR.split(narrowed(cell[:_LONGEST_CELL]), 1)[0].strip()
        several = _SEVERAL.fullmatch(first)
        return bool(_MANUAL.fullmatch(first)) or self._gear.resembles(several[1] if several else first)

    def gear(self, cell: str) -> tuple[list[str], list[str | Ability], list[ScalarError]]:
        """The weapons, the abilities, and what is wrong with the rest."""
        weapons: list[str] = []
        abilities: list[str | Ability] = []
        wrong: list[ScalarError] = []
        ids = Ids("ability", self._catalogued)
        for typed in _listed(cell):
            if manual := _MANUAL.fullmatch(typed):
                name = typed_as(Label, manual[1], "gear")
                abilities.append(Ability(id=ids.new(name), name=name, manual=True))
                continue
            several = None if self._gear.find(typed) else _SEVERAL.fullmatch(typed)
            name, count = (several[1], int(several[2])) if several else (typed, 1)
            match self._gear.find(name):
                case Weapon(id=weapon):
                    weapons += [weapon] * count
                case Ability(id=ability):
                    abilities += [ability] * count
                case None:
                    hint = self._gear.near_miss(name) or FileCause.MARK_IT_MANUAL.worded(name=name)
                    wrong.append(ScalarError(FileCause.UNKNOWN_GEAR, hint, name=name))
        return weapons, abilities, wrong


def _listed(cell: str) -> list[str]:
    if len(cell) > _LONGEST_CELL:
        raise ScalarError(FileCause.TOO_LONG, key="gear", most=_LONGEST_CELL)
    if says_nothing(cell):
        return []
    items = [item.strip() for item in _BETWEEN_GEAR.split(narrowed(cell))]
    return [item for item in items if not says_nothing(item)]
