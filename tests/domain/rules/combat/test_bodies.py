"""Bodies and table results. Each of Horn's parts has armour 5, protection 1 and core 10."""

import pytest
from msgspec.json import encode
from msgspec.structs import replace

from domain.advice.options import options
from domain.audit.commits import audit
from domain.audit.verify import verify
from domain.model.declarations import Attack
from domain.model.refusal import Refusal
from domain.text.narration import Language, Narrator
from tests.support.duels import BARE_HIT, CRITICAL, duel, needs, shoot, shot_refusal
from tests.support.table import GUN, HEXES, MACHINES, Table, blue, modifiers, red, rule

PLATE = {"armor": 5, "protection": 1, "core": 10}
BIPED = {
    "body": "biped",
    "parts": dict.fromkeys(("head", "torso", "left_arm", "right_arm", "left_leg", "right_leg"), PLATE),
}
RIGHT_ARM, LEFT_LEG = (4, 4), (1, 2)
HOLDS, FAILS = (1, 2), (6, 6)

TOWER = {
    "id": "tower",
    "parts": [
        {
            "id": "torso",
            "name": {"en": "keep", "ja": "天守"},
            "aim": 0,
            "wrecked": [{"outcome": "knock_out"}],
        },
        {
            "id": "gate_house",
            "aim": -6,
            "core_table": [{"rolls": list(range(2, 13)), "outcome": "evasion", "amount": -3}],
            "wrecked": [{"outcome": "knock_out"}, {"outcome": "text", "text": "The crew flees."}],
        },
    ],
    "location": [{"rolls": [2], "part": "gate_house"}, {"rolls": list(range(3, 13)), "part": "torso"}],
}


def struck(power, *dice, **fields):
    return shoot(duel(HEXES, gun={"power": power}, **fields), *BARE_HIT, *dice)


def tower(**parts):
    return {"horn": {"body": "tower", "parts": {"torso": PLATE} | parts}, "catalogue": {"bodies": [TOWER]}}


def critical(**row):
    return {"tables": {"critical": [{"rolls": [1, 2, 3, 4, 5, 6], **row}]}}


def told(table, language=Language.EN):
    lines = Narrator(table.match, language).lines(table.record[-len(table.events) :])
    return " ".join(line.text for line in lines)


@rule("body.parts")
def test_a_biped_that_loses_an_arm_loses_its_weapon_and_stays_on_its_feet():
    table = struck(8, *RIGHT_ARM, *FAILS, horn=BIPED | {"carried_on": {"gun": "right_arm"}})
    horn = table["horn"]
    assert (horn.parts["right_arm"].wrecked, horn.weapons["gun"].broken) == (True, True)
    assert (horn.penalties, horn.conditions) == ({"attack": -1}, {})
    assert "Horn's right arm is wrecked." in told(table)
    assert "Hornの右腕が大破。" in told(table, Language.JA)


@rule("body.parts")
def test_mending_a_part_lifts_the_penalties_of_its_wreck():
    table = struck(8, *LEFT_LEG, *FAILS, horn=BIPED)
    assert (table["horn"].penalties, list(table["horn"].conditions)) == ({"move": -3}, ["fallen"])
    assert table.correct("set_part", unit="horn", part="left_leg", wrecked=False)["horn"].penalties == {
        "move": 0
    }


@rule("body.parts", "aim.part")
def test_the_aims_are_those_of_the_targets_body():
    table = duel(HEXES, **tower(gate_house=PLATE))
    assert modifiers(needs(table, aim={"part": "gate_house"}))["aim"] == -6
    assert shot_refusal(table, aim={"part": "head"}) == ("aim.part", "no_such_part")
    [shot] = [
        each for each in options(table.match, "referee", "wolf") if isinstance(each.declaration, Attack)
    ]
    assert {each.aim.part: each.target for each in shot.aims if each.aim.part} == {
        "torso": 9,
        "gate_house": 3,
    }


@rule("body.parts")
def test_a_part_rolls_on_its_own_core_table():
    assert struck(8, 1, 1, *HOLDS, 3, 4, **tower(gate_house=PLATE))["horn"].penalties == {"evasion": -3}


@rule("body.parts")
def test_the_torso_takes_the_hits_on_a_part_that_the_unit_lacks_under_its_own_name():
    assert "Horn's keep is struck, since it has no gate house." in told(struck(4, 1, 1, **tower()))


@rule("body.parts", "table.results")
def test_any_part_may_be_vital_and_its_knock_out_comes_last():
    table = struck(8, 1, 1, *FAILS, **tower(gate_house=PLATE))
    assert "For the referee to apply to Horn's gate house: “The crew flees.” Horn is knocked out" in told(
        table
    )
    assert not table.correct("set_part", unit="horn", part="gate_house", wrecked=False)["horn"].out
    assert verify([recorded.line for recorded in table.record]).failures == []


@rule("body.parts")
def test_a_machine_comes_down_with_a_wrecked_wing_and_cannot_take_off():
    body = TOWER | {"parts": [TOWER["parts"][0], {"id": "gate_house", "aim": 0, "wing": True}]}
    parts = {"torso": PLATE, "gate_house": PLATE}
    hawk = red("hawk", (2500, 2000), "flight", level="air", body="tower", parts=parts)
    table = Table(MACHINES, hawk, blue("horn"), catalogue={"bodies": [body]})
    wing, take_off = {"unit": "hawk", "part": "gate_house"}, {"unit": "hawk", "level": "air"}
    assert table.correct("set_part", **wing, wrecked=True)["hawk"].level == "surface"
    assert table.refusal("move", **take_off) == ("move.path", "cannot_fly")
    assert table.correct("set_part", **wing, wrecked=False).refusal("move", **take_off) is None


def test_a_referee_cannot_harm_a_part_that_the_body_does_not_have():
    def refusal(part):
        award = {"target": "horn", "damage": 3, "part": part}
        return duel(HEXES, horn=BIPED).refusal("adjudicate", unit="wolf", label="kick", effects=[award])

    assert (refusal("left_leg"), refusal("tail")) == (None, ("referee.adjudicate", "no_such_part"))


@rule("table.results")
def test_a_critical_multiplies_what_passes_the_protection_and_brings_its_other_results():
    also = [{"outcome": "stun"}, {"outcome": "text", "text": {"en": "It burns.", "ja": "炎上。"}}]
    table = struck(3, *CRITICAL, 1, **critical(outcome="multiply", amount=2, also=also))
    assert (table["horn"].parts["torso"].armor, list(table["horn"].conditions)) == (1, ["stunned"])
    assert "Protection 1 leaves 2, which the critical multiplies by 2, to 4. 4 damage gets" in told(table)
    assert "審判が適用する効果（Hornの胴体）：「炎上。」" in told(table, Language.JA)


@rule("table.results")
def test_a_text_waits_on_the_unit_until_a_referee_clears_it():
    burns = {"en": "It burns.", "ja": "炎上。"}
    also = [{"outcome": "text", "text": burns}]
    table = struck(3, *CRITICAL, 1, **critical(outcome="text", text="It smokes.", also=also))
    clear = {"type": "clear_result", "unit": "horn"}
    assert len(table["horn"].referred) == 2

    assert table.ruling(corrections=[clear | {"text": burns}])["horn"].referred == ("It smokes.",)
    assert "Horn's table result “It burns.” has been dealt with" in told(table)
    assert table.ruling(corrections=[clear])["horn"].referred == ()
    with pytest.raises(Refusal) as refused:
        table.ruling(corrections=[clear])
    assert refused.value.cause == "nothing_to_clear"


@rule("table.results", "wreck.check")
def test_a_wreck_check_counts_the_multiplied_damage():
    table = duel(HEXES, **critical(outcome="multiply", amount=3))
    assert modifiers(needs(table, *BARE_HIT, *CRITICAL, 1)) == {"core": 10, "damage": 5 - (4 - 1) * 3}


@rule("table.results")
def test_nothing_is_multiplied_if_the_protection_stops_it_all():
    table = struck(1, *CRITICAL, 1, **critical(outcome="multiply", amount=9))
    assert (table["horn"].parts["torso"].armor, table.happened("damage_multiplied")) == (5, [])


@rule("table.results", "damage.weapon")
def test_damage_to_a_weapon_is_multiplied_too():
    fields = critical(outcome="multiply", amount=2) | {"options": {"aimed_critical": "table"}}
    table = duel(HEXES, gun={"accuracy": -20}, horn={"weapons": [GUN | {"weight": 9}]}, **fields)
    assert shoot(table, 1, 1, 6, 6, *CRITICAL, 1, 1, aim={"weapon": "gun"})["horn"].weapons["gun"].armor == 1


@rule("table.results")
def test_no_wreck_check_follows_a_critical_that_knocks_out():
    table = struck(9, *CRITICAL, 1, **critical(outcome="knock_out"))
    assert (table["horn"].out, table.rolls[-1].rule) == (True, "critical.roll")


@pytest.mark.parametrize("stated", [{}, {"part": "torso"}])
def test_a_match_that_names_no_body_has_no_trace_of_any_in_its_record(stated):
    table = duel(HEXES, gun=stated)
    table.declare("adjudicate", unit="wolf", label="kick", effects=[{"target": "horn"} | stated])
    created, declared = table.record[0].line, table.record[-len(table.events)].line
    assert table.record[0].line == duel(HEXES).record[0].line
    assert not [word for word in (b'"body"', b'"bodies"', b"lancer", b"carried_on") if word in created]
    assert b'"part"' not in declared
    assert b'"part"' not in encode(replace(table["wolf"].weapons["gun"].sheet, part=b"torso".decode()))


@rule("body.parts", "ruling.correct")
def test_a_late_unit_can_bring_a_body_that_the_match_lacks():
    late = {"id": "keep", "player": "blue-1", "model": "marten", "body": "tower", "at": [3, 1]}
    joins = {"type": "add_unit", "unit": late, "catalogue": {"bodies": [TOWER]}}
    table = duel(HEXES).ruling(corrections=[joins])
    assert table["keep"].profile.body.part_ids == ["torso", "gate_house"]
    assert audit(table.record) == table.match

    for rules, bodies in ((1, [TOWER]), (2, [TOWER | {"location": TOWER["location"][1:]}])):
        with pytest.raises(Refusal) as refused:
            duel(HEXES, rules=rules).ruling(corrections=[joins | {"catalogue": {"bodies": bodies}}])
        assert refused.value.cause == "unfit_unit"
