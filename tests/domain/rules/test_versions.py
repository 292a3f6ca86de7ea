"""Each rule that version 2 corrected, under both versions."""

from contextlib import nullcontext

import msgspec
import pytest

from domain.audit.verify import verify
from domain.model.refusal import Refusal
from domain.model.rule_ids import Rule
from domain.model.versions import NEWEST, VERSIONS, Behaviours
from domain.text.narration import Language
from domain.text.rulebook import rulebook
from tests.support.table import DOLLS, GUN, HEXES, MACHINES, Table, blue, modifiers, red, rule

BLADE = {"id": "blade", "power": 4, "rating": 3, "melee": True}
BOMB = GUN | {"id": "bomb", "area": True, "placed": True}
MINE = BOMB | {"id": "mine", "lays_mines": True}
ON_A_HULL = ("carrier.no-placement", "placed_on_a_hull")


def by_version(first, second):
    return pytest.mark.parametrize(("rules", "due"), [(1, first), (2, second)])


def first_event(table):
    return msgspec.json.decode(table.record[0].line)["data"]


@rule("match.version")
@pytest.mark.parametrize(("asked", "stated"), [(None, NEWEST), (1, 1), (2, 2)])
def test_event_1_states_the_version_once_and_the_record_is_audited_under_it(asked, stated):
    table = Table(DOLLS, red("a"), blue("z"), rules=asked).end_turn()
    assert first_event(table)["rules"] == stated
    assert "rules" not in first_event(table)["setup"]
    assert "rules_hold" in [finding.note for finding in verify([r.line for r in table.record]).findings]


@rule("match.version")
def test_a_match_under_an_unknown_version_takes_no_command():
    table = Table(DOLLS, red("a"), blue("z"))
    table.match = msgspec.structs.replace(table.match, rules=NEWEST + 1)
    assert table.refusal("end_phase") == ("match.version", "unknown_rules")


def test_the_newest_version_is_the_defaults():
    assert VERSIONS[NEWEST] == Behaviours()


@pytest.mark.parametrize("language", Language)
def test_the_rulebook_gives_one_versions_clauses_or_says_where_they_differ(language):
    whole, first, second = (rulebook(language, v)[Rule.MISSILE_ISSUE].clauses for v in (None, 1, 2))
    assert whole[0] == first[0] == second[0]
    assert first[1] != second[1]
    assert [len(first), len(second), len(whole)] == [2, 2, 3]
    for version, own, marked in ((2, second[1], whole[1]), (1, first[1], whole[2])):
        assert str(version) in marked.text.removesuffix(own.text)


def bombers(rules):
    units = red("a", level="surface", weapons=[BOMB, MINE]), blue("aboard", level="deck")
    table = Table(DOLLS, *units, blue("swimmer", level="surface"), board="tape", rules=rules)
    return table.skip_to("red", "action")


@rule("carrier.no-placement")
@by_version(None, ON_A_HULL)
@pytest.mark.parametrize("weapon", ["bomb", "mine"])
@pytest.mark.parametrize("targets", [["blue-carrier"], ["aboard"], ["aboard", "blue-carrier"]])
def test_the_tape_places_nothing_on_a_hull(rules, due, weapon, targets):
    assert bombers(rules).refusal("attack", unit="a", weapon=weapon, targets=targets) == due


@rule("carrier.no-placement")
@pytest.mark.parametrize(
    "aim",
    [
        {"facts": {"caught": ["blue-carrier", "aboard"]}},
        {"targets": ["blue-carrier", "swimmer"]},
        {"target": "aboard", "facts": {"target_level": "surface"}},
    ],
)
def test_a_bomb_in_the_water_may_still_catch_a_hull(aim):
    assert bombers(2).refusal("attack", unit="a", weapon="bomb", **aim) is None


@rule("tape.facts")
@by_version(("fire.reach", "hull_in_the_way"), None)
def test_a_stated_hull_does_not_screen_a_shot_from_the_air(rules, due):
    flyer = red("a", None, "flight", level="air", weapons=[GUN | {"air_usable": True}])
    table = Table(DOLLS, flyer, blue("z", level="surface"), board="tape", rules=rules)
    shot = {"unit": "a", "weapon": "gun", "target": "z", "facts": {"hull_between": True}}
    assert table.skip_to("red", "action").refusal("attack", **shot) == due


@rule("tape.facts")
@by_version(2, 6)
def test_a_flyer_passes_over_a_stated_minefield(rules, due):
    table = Table(DOLLS, red("a", None, "flight", level="air"), blue("z"), board="tape", rules=rules)
    table.declare("move", unit="a", facts={"minefields": 1}, dice=[4] if rules == 1 else [])
    assert table["a"].hp == due


@rule("resupply.interrupted")
@by_version(True, False)
@pytest.mark.parametrize("board", [{}, "tape"])
@pytest.mark.parametrize("face", [1, 6], ids=["hit", "miss"])
def test_a_melee_attack_from_the_water_interrupts_a_resupply(rules, due, board, face):
    places = [None, None] if board == "tape" else [(1550, 1000), (1650, 1000)]
    units = red("a", places[0], level="deck"), blue("z", places[1], level="surface", weapons=[BLADE])
    table = Table(DOLLS, *units, board=board, rules=rules).correct("set_unit", unit="a", hp=3)
    table.skip_to("red", "action").declare("resupply", unit="a").skip_to("blue", "action")
    table.declare("attack", unit="z", weapon="blade", target="a", dice=[face]).skip_to("red", "action")
    assert table["a"].hp == (6 if due else 3 - (face == 1))


def guarded(rules, order):
    guard = blue("guard", (3500, 1000), "substitute", level="deck", standing_order=order)
    return Table(DOLLS, red("a", (3000, 1000), level="surface"), guard, rules=rules).skip_to("red", "action")


@rule("missile.substitute")
@by_version(1, 6)
def test_nobody_substitutes_for_a_sunk_carrier(rules, due):
    table = guarded(rules, "always").correct("set_carrier", side="blue", hp=0)
    assert table.declare("fire_missile", unit="a", dice=[1])["guard"].hp == due


@rule("missile.substitute")
@by_version(None, ("victory.sunk", "carrier_is_sunk"))
def test_nor_for_one_that_is_corrected_to_0_while_the_missile_waits(rules, due):
    table = guarded(rules, "ask").declare("fire_missile", unit="a").correct("set_carrier", side="blue", hp=0)
    assert table.refusal("substitute", unit="guard") == due


@rule("missile.issue")
@by_version([1, 2, 1], [1, 0, 0])
def test_a_summon_has_no_missile_even_if_it_comes_late(rules, due):
    table = Table(DOLLS, red("a"), red("imp", None, "double_missile", summon=True), blue("z"), rules=rules)
    table.correct("add_unit", unit={"id": "late", "player": "red-1", "summon": True})
    assert [table[unit].missiles for unit in ("a", "imp", "late")] == due


@rule("unit.out", "victory.kills", "skirmish.victory")
@by_version("blue", None)
@pytest.mark.parametrize("scenario", [DOLLS, HEXES])
def test_a_summon_is_not_a_kill(rules, due, scenario):
    table = Table(scenario, red("a"), red("imp", summon=True), blue("z"), turn_limit=1, rules=rules)
    assert table.correct("set_unit", unit="imp", out=True).end_turn().game.result.winner == due


@rule("attack.target", "evade.target", "aim.halved")
@pytest.mark.parametrize(
    ("options", "penalty", "aim"),
    [({}, -1, -1), ({"moved": "last_move"}, -1, -1), ({"moved": "this_turn"}, None, -2)],
)
def test_last_turns_move_counts_unless_only_this_turns_does(options, penalty, aim):
    table = Table(MACHINES, red("a", level="deck"), blue("z", level="deck"), board="tape", options=options)
    table.skip_to("blue", "movement").declare("move", unit="z", facts={"steps": 3}).skip_to("red", "action")
    shot = {"unit": "a", "weapon": "gun", "target": "z", "aim": {"part": "torso"}}
    assert modifiers(table.next_roll("attack", **shot))["aim"] == aim
    assert modifiers(table.next_roll("attack", **shot, dice=[1, 2])).get("moved") == penalty


@rule("evade.target")
def test_this_turns_move_counts_under_either_reading():
    units = red("a", level="deck"), blue("z", level="deck")
    table = Table(MACHINES, *units, board="tape", options={"moved": "this_turn"})
    table.declare("move", unit="a", facts={"steps": 3}).skip_to("blue", "action")
    assert (
        modifiers(table.next_roll("attack", unit="z", weapon="gun", target="a", dice=[1, 2]))["moved"] == -1
    )


@rule("aim.part")
@pytest.mark.parametrize(("options", "due"), [({}, -2), ({"weapon_aim": "uncapped"}, 1)])
def test_a_heavy_weapon_is_easier_to_hit_only_if_its_share_is_uncapped(options, due):
    heavy = blue("z", (2, 0), weapons=[GUN | {"weight": 20, "part": "torso"}])
    table = Table(HEXES, red("a", (0, 0)), heavy, options=options).skip_to("red", "action")
    roll = table.next_roll("attack", unit="a", weapon="gun", target="z", aim={"weapon": "gun"})
    assert modifiers(roll)["aim"] == due  # The torso's −2, and −7 + 20 / 2.
    assert ("weapon_aim" in first_event(table)["setup"]["options"]) == bool(options)


@rule("ruling.correct")
@by_version(nullcontext(), pytest.raises(Refusal, match="roster_is_full"))
def test_a_unit_is_handed_to_a_player_with_two_already(rules, due):
    table = Table(DOLLS, red("a"), red("b"), red("c"), blue("z"), board="tape", rules=rules)
    with due:
        assert table.correct("reassign_unit", unit="c", player="red-1")["c"].player == "red-1"


@rule("ruling.correct")
def test_two_players_with_two_units_each_can_swap_in_one_ruling():
    table = Table(DOLLS, *map(red, "abcd"), blue("z"), board="tape")
    swap = [("a", "red-2"), ("c", "red-1")]
    table.ruling(corrections=[{"type": "reassign_unit", "unit": u, "player": p} for u, p in swap])
    assert [table[unit].player for unit in "abcd"] == ["red-2", "red-1", "red-1", "red-2"]


@rule("ruling.amend")
@by_version((99, True), (91, False))
def test_a_substitution_is_struck_out(rules, due):
    table = Table(DOLLS, red("a"), blue("z", None, "substitute", hp=20), board="tape", rules=rules)
    table.skip_to("red", "action").declare("fire_missile", unit="a").declare("substitute", unit="z", dice=[4])
    table.ruling(amend={"seq": table.match.entry.seq})
    assert (table["z"].hp, table["blue-carrier"].hp, table.game.reaction is not None) == (20, *due)
