"""From the sheet that an organiser wrote to the set-up that the record keeps."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Final, Literal

from msgspec import UNSET
from msgspec.structs import asdict, replace

from domain.geometry.chart import Figure
from domain.geometry.hex_hull import centred_catapult_spot
from domain.model.rule_ids import Rule
from domain.model.setup.faults import SetupCause, SetupFaults
from domain.model.setup.gear import Weapon
from domain.model.setup.scenario import BoardKind
from domain.model.setup.sheet import BoardSheet, BoardSize, Setup, SetupSheet
from domain.model.setup.units import (
    MOST_ENTRIES,
    Catalogue,
    CatalogueEntry,
    Player,
    Profile,
    Referee,
    UnitSheet,
)
from domain.model.state import Game
from domain.model.vocabulary import STOCK_PARTS, Side
from domain.setup import checks
from domain.setup.berths import berth_carriers
from domain.setup.catalogue import stock_catalogue, stock_sheet
from domain.setup.design_checks import check_carrying_part, check_own_entries
from domain.setup.places import Deployment
from domain.setup.profiles import check_weapon, profile_of
from domain.setup.table_checks import check_tables, require_bodies
from domain.setup.terrain import settled_terrain

_CARRIER_IDS: Final = [side.carrier_id for side in Side]


def resolve(sheet: SetupSheet) -> Setup:
    """Raises SetupError, with every fault that it found."""
    setup, faults = draft(sheet)
    faults.raise_any()
    return setup


def draft(sheet: SetupSheet) -> tuple[Setup, SetupFaults]:
    """As much of a set-up as can be made out, for a form that shows totals beside its errors."""
    faults, sheet = SetupFaults(), _with_stock(sheet)
    settled: dict[str, Any] = {
        "catalogue": _with_own_entries(sheet, faults),
        "board": _board(sheet),
        "carriers": {},
        "units": (),
    }
    setup = Setup(**(asdict(sheet) | settled))
    checks.check_version(setup, faults)
    checks.check_people(setup, faults)
    check_tables(setup, faults)
    check_own_entries(setup, sheet.catalogue, faults)
    checks.check_ids(
        ((f"units[{i}].id", unit.id) for i, unit in enumerate(sheet.units)), _CARRIER_IDS, faults
    )
    check_weapon(setup, setup.house.unarmed, "house.unarmed", faults)
    check_carrying_part(setup, setup.house.unarmed, "house.unarmed", faults)
    setup = replace(setup, terrain=settled_terrain(setup, faults))
    setup = replace(setup, carriers=berth_carriers(setup, sheet.carriers, faults))
    if setup.at_sea and setup.board_kind is BoardKind.HEXES:
        # So that whatever draws the record's hull puts the spot in the right hex.
        setup = replace(setup, house=replace(setup.house, catapult_spot=centred_catapult_spot(setup.house)))
    setup = replace(setup, units=_fielded(setup, sheet.units, faults))
    checks.check_both_sides_field_units(setup, faults)
    return setup, faults


def resolve_latecomer(setup: Setup, game: Game, sheet: UnitSheet, own: Catalogue | None = None) -> Profile:
    """A unit that joins a game in progress, under the same rules as those that started it."""
    faults = SetupFaults()
    if own is not None:
        require_bodies(setup, "catalogue", Rule.BODY_PARTS, faults)
        setup = replace(setup, catalogue=_laid_over(setup.catalogue, own, faults))
        check_own_entries(setup, own, faults)
    checks.check_ids([("unit.id", sheet.id)], [*_CARRIER_IDS, *game.units], faults)
    profile = profile_of(setup, sheet, "unit", faults)
    fielded = [replace(unit.profile, player=unit.player) for unit in game.units.values()]
    checks.check_roster(setup, fielded, profile, "unit", faults)
    figures: list[Figure] = [*game.standing()]
    side = _side_of(game.players, sheet, "unit", faults)
    profile = Deployment(setup, game.carriers, figures, faults).place(profile, sheet, side, "unit")
    faults.raise_any()
    return profile


def _with_stock(sheet: SetupSheet) -> SetupSheet:
    stock = stock_sheet(sheet.scenario)
    if not sheet.players and not sheet.units:
        sheet = replace(sheet, players=stock.players, units=stock.units)
    if sheet.turn_limit is None and sheet.time_limit_s is None:
        sheet = replace(sheet, turn_limit=stock.turn_limit)
    return replace(sheet, referees=sheet.referees or (Referee("referee"),))


def _board(sheet: SetupSheet) -> BoardSize | Literal["tape"]:
    """Whatever the sheet leaves out of the size is the scenario's."""
    if sheet.board == "tape":
        return "tape"
    boards = (stock_sheet(sheet.scenario).board, sheet.board)
    stated = (pair for board in boards if isinstance(board, BoardSheet) for pair in asdict(board).items())
    return BoardSize(**{name: value for name, value in stated if value is not UNSET})


def _with_own_entries(sheet: SetupSheet, faults: SetupFaults) -> Catalogue:
    own, stock = sheet.catalogue, stock_catalogue()
    if not _uses_bodies(sheet):
        # Its record is then one that a Flattop which knows no bodies can read.
        stock = replace(stock, models=tuple(model for model in stock.models if not model.body), bodies=())
    return _laid_over(stock, own, faults)


def _laid_over(stock: Catalogue, own: Catalogue, faults: SetupFaults) -> Catalogue:
    return Catalogue(
        _merged(stock.weapons, own.weapons, "catalogue.weapons", faults),
        _merged(stock.abilities, own.abilities, "catalogue.abilities", faults),
        _merged(stock.models, own.models, "catalogue.models", faults),
        _merged(stock.bodies, own.bodies, "catalogue.bodies", faults),
    )


def _uses_bodies(sheet: SetupSheet) -> bool:
    own, designs = sheet.catalogue, (*sheet.catalogue.models, *sheet.units)
    embodied = {model.id for model in stock_catalogue().models if model.body} - {m.id for m in own.models}
    weapons = (*own.weapons, *(weapon for design in designs for weapon in design.weapons))
    return (
        bool(own.bodies)
        or any(design.body for design in designs)
        or any(unit.model in embodied for unit in sheet.units)
        or any(isinstance(weapon, Weapon) and weapon.part not in STOCK_PARTS for weapon in weapons)
    )


def _merged(
    stock: Iterable[CatalogueEntry], own: Sequence[CatalogueEntry], field: str, faults: SetupFaults
) -> tuple[CatalogueEntry, ...]:
    checks.check_ids(((f"{field}[{index}].id", entry.id) for index, entry in enumerate(own)), (), faults)
    merged = {entry.id: entry for entry in stock} | {entry.id: entry for entry in own}
    if len(merged) > MOST_ENTRIES:
        faults.add(field, SetupCause.CATALOGUE_TOO_LONG, most=MOST_ENTRIES)
    return tuple(merged.values())


def _fielded(setup: Setup, sheets: Sequence[UnitSheet], faults: SetupFaults) -> tuple[Profile, ...]:
    profiles: list[Profile] = []
    for index, sheet in enumerate(sheets):
        profile = profile_of(setup, sheet, f"units[{index}]", faults)
        checks.check_roster(setup, profiles, profile, f"units[{index}]", faults)
        profiles.append(profile)
    players = {player.id: player for player in setup.players}
    deployment = Deployment(setup, setup.carriers, [], faults)
    # Those with a place of their own go first, so that no other unit is given it.
    for index, sheet in sorted(enumerate(sheets), key=lambda listed: listed[1].at is None):
        field = f"units[{index}]"
        side = _side_of(players, sheet, field, faults)
        profiles[index] = deployment.place(profiles[index], sheet, side, field)
    return tuple(profiles)


def _side_of(players: Mapping[str, Player], sheet: UnitSheet, field: str, faults: SetupFaults) -> Side:
    if sheet.player in players:
        return players[sheet.player].side
    faults.add_unknown(f"{field}.player", SetupCause.UNKNOWN_PLAYER, sheet.player, players)
    return Side.RED
