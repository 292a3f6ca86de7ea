"""The versions of the rules. A match is decided and audited, for ever, under the one in its event 1."""

from typing import Annotated, Final

from msgspec import Meta, Struct


class Behaviours(Struct, frozen=True, kw_only=True):
    """All that differs between versions. Rules ask for these by name, and the defaults are the newest's."""

    tape_heeds_the_record: bool = True
    tape_keeps_melee: bool = True
    melee_attack_interrupts_resupply: bool = True
    substitute_needs_a_carrier_afloat: bool = True
    summons_have_missiles: bool = False
    summons_are_kills: bool = False
    reassigning_heeds_the_roster: bool = True
    missile_outlasts_its_substitute: bool = True
    has_bodies_and_own_results: bool = True
    has_terrain: bool = True
    referees_add_modifiers: bool = True
    has_more_scenarios: bool = True
    swiss_looks_ahead: bool = True
    unplayed_rounds_count_fairly: bool = True


VERSIONS: Final = {
    1: Behaviours(
        tape_heeds_the_record=False,
        tape_keeps_melee=False,
        melee_attack_interrupts_resupply=False,
        substitute_needs_a_carrier_afloat=False,
        summons_have_missiles=True,
        summons_are_kills=True,
        reassigning_heeds_the_roster=False,
        missile_outlasts_its_substitute=False,
        has_bodies_and_own_results=False,
        has_terrain=False,
        referees_add_modifiers=False,
        has_more_scenarios=False,
        swiss_looks_ahead=False,
        unplayed_rounds_count_fairly=False,
    ),
    2: Behaviours(),
}
NEWEST: Final = max(VERSIONS)

Version = Annotated[int, Meta(ge=1, le=NEWEST)]
