"""The checks that the body and the parts which a model, a unit or a weapon names are there."""

from collections.abc import Sequence

from domain.model.rule_ids import Rule
from domain.model.setup.faults import SetupCause, SetupFaults
from domain.model.setup.gear import Weapon
from domain.model.setup.sheet import Setup
from domain.model.setup.units import Catalogue, Design
from domain.model.vocabulary import STOCK_PARTS
from domain.setup.table_checks import check_body, require_bodies


def check_own_entries(setup: Setup, own: Catalogue, faults: SetupFaults) -> None:
    """Whether or not any unit uses them."""
    for index, body in enumerate(own.bodies):
        check_body(body, f"catalogue.bodies[{index}]", faults)
        require_bodies(setup, f"catalogue.bodies[{index}]", Rule.BODY_PARTS, faults)
    for index, weapon in enumerate(own.weapons):
        check_carrying_part(setup, weapon, f"catalogue.weapons[{index}]", faults)
    for index, model in enumerate(own.models):
        check_design(setup, model, model.body, f"catalogue.models[{index}]", faults)


def check_design(setup: Setup, design: Design, body_id: str | None, field: str, faults: SetupFaults) -> None:
    """body.parts: `body_id` is the design's own, or else its model's."""
    bodies = {body.id: body for body in setup.catalogue.bodies}
    for index, weapon in enumerate(design.weapons):
        if isinstance(weapon, Weapon):
            check_carrying_part(setup, weapon, f"{field}.weapons[{index}]", faults)
    if design.carried_on:
        require_bodies(setup, f"{field}.carried_on", Rule.BODY_PARTS, faults)
    if body_id is not None and body_id not in bodies:
        if design.body is not None:
            faults.add_unknown(f"{field}.body", SetupCause.UNKNOWN_BODY, body_id, bodies)
        return
    parts: Sequence[str] = STOCK_PARTS if body_id is None else bodies[body_id].part_ids
    named = {f"parts.{part}": part for part in design.parts or {}}
    named |= {f"carried_on.{weapon}": part for weapon, part in design.carried_on.items()}
    for key, part in named.items():
        if part not in parts:
            faults.add_unknown(f"{field}.{key}", SetupCause.UNKNOWN_PART, part, parts)


def check_carrying_part(setup: Setup, weapon: Weapon, field: str, faults: SetupFaults) -> None:
    """A weapon may change hands, so its part need only be that of some body."""
    if weapon.part in STOCK_PARTS:
        return
    parts = [*STOCK_PARTS, *(part for body in setup.catalogue.bodies for part in body.part_ids)]
    if weapon.part in parts:
        require_bodies(setup, f"{field}.part", Rule.BODY_PARTS, faults)
    else:
        faults.add_unknown(f"{field}.part", SetupCause.UNKNOWN_PART, weapon.part, dict.fromkeys(parts))
