"""Every pair of rolls is played, and compared both with the rulebook and with the preview."""

from fractions import Fraction
from itertools import product

import pytest

from domain.advice.preview import preview
from domain.model.declarations import Declaration
from domain.model.events.combat import AttackHit
from tests.support.table import DOLLS, GUN, HEXES, MACHINES, Table, blue, modifiers, parsed, red

THROWS = list(product(range(1, 7), repeat=2))
SHOOT = {"type": "attack", "unit": "wolf", "weapon": "gun", "target": "horn"}
IRONCLAD = {"torso": {"armor": 999, "protection": 0, "core": 10}}
TORSO = [3, 4]


def foreseen(table, declaration):
    return preview(table.match, parsed(declaration, Declaration), "referee", table.match.at)


def fraction(chance):
    return Fraction(chance.numerator, chance.denominator)


def hits_made(table, declaration, dice):
    commit = table.decide(parsed(declaration | {"dice": dice}, Declaration), "referee")
    return [line.event for line in commit.events if isinstance(line.event, AttackHit)]


def succeeds(throw, target):
    """attack.roll, evade.roll"""
    return throw == (1, 1) or sum(throw) <= target


def damage_by_the_book(attack, needs, evasion, evades_on, tie):
    """The damage of a gun of power 4, or None for a miss."""
    if not succeeds(attack, needs) or evasion == (1, 1):
        return None
    margin, evaded = needs - sum(attack), succeeds(evasion, evades_on)
    against = evades_on - sum(evasion) if evaded else 0
    wins = margin > against or (not evaded and tie == "hit")
    return min(4 + max(0, margin - against), 8) if attack == (1, 1) or wins else None


@pytest.mark.parametrize("tie", ["hit", "miss"])
@pytest.mark.parametrize(("needs", "evades_on"), [(8, 6), (7, 7), (1, 9), (5, 0), (13, 12)])
def test_all_1296_pairs_fall_as_the_rulebook_says_and_the_preview_counts_them(needs, evades_on, tie):
    # Skill 8 and +1 for standing still, at medium range.
    wolf = red("wolf", (0, 0), weapons=[GUN | {"accuracy": needs - 9}])
    skills = {"stats": {"shooting": 0, "melee": 0, "evasion": evades_on}}
    skills["pilot"] = {"gunnery": 0, "piloting": 0, "evasion": evades_on}
    horn = blue("horn", (5, 0), parts=IRONCLAD, **skills)
    table = Table(HEXES, wolf, horn, options={"failed_evasion_tie": tie}).skip_to("red", "action")

    hits = 0
    for attack, evasion in product(THROWS, THROWS):
        damage = damage_by_the_book(attack, needs, evasion, evades_on, tie)
        dice = [*attack, *evasion * succeeds(attack, needs), *TORSO * (damage is not None)]
        made = [hit.damage for hit in hits_made(table, SHOOT, dice)]
        assert made == ([] if damage is None else [damage]), (attack, evasion)
        hits += len(made)

    (check,) = foreseen(table, SHOOT).checks
    (victim,) = check.victims
    assert (check.roll.target, victim.evasion.target) == (needs, evades_on)
    assert fraction(victim.chance) == Fraction(hits, 1296)
    assert fraction(check.chance) == Fraction(sum(succeeds(throw, needs) for throw in THROWS), 36)


def test_target_numbers_come_with_their_named_modifiers():
    table = Table(HEXES, red("wolf", (0, 0)), blue("horn", (6, 0), facing=0))
    table.declare("move", unit="wolf", path=[(1, 0), (2, 0), (3, 0)]).skip_to("red", "action")
    (check,) = foreseen(table, SHOOT | {"aim": {"part": "head"}}).checks
    assert modifiers(check.roll) == {"skill": 8, "moved": -1, "short_range": 1, "aim": -5}
    assert modifiers(check.victims[0].evasion) == {"skill": 6, "from_rear": -3}


@pytest.mark.parametrize(("misfires", "throws"), [(False, 36), (True, 35)])
def test_a_carrier_is_hit_by_any_success_that_is_not_a_misfire(misfires, throws):
    wolf = red("wolf", (3100, 1000), weapons=[GUN | {"accuracy": 2, "misfires": misfires}])
    table = Table(MACHINES, wolf, blue("horn", (4000, 1000))).skip_to("red", "action")
    shoot = SHOOT | {"target": "blue-carrier"}
    (victim,) = foreseen(table, shoot).checks[0].victims
    assert sum(len(hits_made(table, shoot, throw)) for throw in THROWS) == throws
    assert (fraction(victim.chance), victim.evasion) == (Fraction(throws, 36), None)


@pytest.mark.parametrize(("x", "faces"), [(2450, 2), (2451, 1)])
def test_a_rating_is_the_number_of_faces_that_hit(x, faces):
    table = Table(DOLLS, red("wolf", (2000, 2000)), blue("horn", (x, 2000))).skip_to("red", "action")
    assert sum(len(hits_made(table, SHOOT, [face])) for face in range(1, 7)) == faces
    assert fraction(foreseen(table, SHOOT).checks[0].victims[0].chance) == Fraction(faces, 6)


def test_each_unit_in_an_area_has_its_own_evasion_and_chance():
    wolf = red("wolf", (0, 0), weapons=[GUN | {"area": 1}])
    table = Table(HEXES, wolf, blue("horn", (4, 0)), blue("tusk", (5, 0), facing=0)).skip_to("red", "action")
    horn, tusk = foreseen(table, SHOOT | {"target": None, "at": (4, 0)}).checks[0].victims
    for victim, evades_on in ((horn, 6), (tusk, 3)):
        damages = [damage_by_the_book(a, 9, e, evades_on, "hit") for a, e in product(THROWS, THROWS)]
        assert fraction(victim.chance) == 1 - Fraction(damages.count(None), 1296)


def test_a_salvo_is_previewed_before_and_during_the_wait_for_a_substitute():
    wolf, guard = red("wolf", (3000, 1000), "double_missile"), blue("guard", (4000, 1000), "substitute")
    table = Table(DOLLS, wolf, guard).skip_to("red", "action")

    def victims(**declaration):
        return [(c.victims[0].target, fraction(c.chance)) for c in foreseen(table, declaration).checks]

    on_the_carrier = ("blue-carrier", Fraction(5, 6))
    assert victims(type="fire_missile", unit="wolf", count=2) == [on_the_carrier] * 2
    assert foreseen(table, {"type": "fire_missile", "unit": "wolf"}).reaction.units == ("guard",)
    table.declare("fire_missile", unit="wolf", count=2)
    assert victims(type="decline") == [on_the_carrier] * 2
    assert victims(type="substitute", unit="guard") == [("guard", Fraction(5, 6)), on_the_carrier]


def test_counter_fire_has_odds_against_the_attacker():
    horn = blue("horn", (2400, 2000), weapons=[GUN | {"counter": True, "rating": 5}])
    table = Table(DOLLS, red("wolf", (2000, 2000)), horn).skip_to("red", "action")
    table.declare("attack", unit="wolf", weapon="gun", target="horn", dice=[6])
    (victim,) = foreseen(table, {"type": "counter", "unit": "horn"}).checks[0].victims
    assert (victim.target, fraction(victim.chance)) == ("wolf", Fraction(4, 6))


def test_leaving_melee_landing_clumsily_and_rallying_each_have_one_check():
    flyer = red("gull", (300, 1000), "flight", "clumsy", level="air")
    table = Table(DOLLS, red("wolf", (2000, 2000)), flyer, blue("horn", (2100, 2000)))

    def only_check(**declaration):
        (check,) = foreseen(table, declaration).checks
        return check.roll.rule, fraction(check.chance)

    assert only_check(type="move", unit="wolf", path=[(1800, 2000)]) == ("melee.zone", Fraction(1, 2))
    assert only_check(type="auto_land", unit="gull", at=(900, 1000)) == ("land.clumsy", Fraction(5, 6))
    table.correct("set_condition", unit="wolf", condition="demoralised").skip_to("red", "action")
    assert only_check(type="rally", unit="wolf") == ("morale.rally", Fraction(1, 2))
