from tests.support.table import DOLLS, MACHINES, Table, blue, red, rule

FAR_SHOT = {"unit": "a", "weapon": "gun", "target": "b", "facts": {"distance": 901}}


def on_tape(scenario=DOLLS):
    song = {"id": "song", "name": "歌", "manual": True}
    return Table(scenario, red("a", abilities=[song]), blue("b"), board="tape").skip_to("red", "action")


@rule("referee.adjudicate")
def test_a_manual_ability_is_the_referees_to_adjudicate():
    table = on_tape()
    assert table.refusal("use", unit="a", ability="song") == ("referee.adjudicate", "manual_ability")
    assert table.refusal("adjudicate", by="red-1", unit="a", label="歌") == ("referee.only", "not_a_referee")


@rule("referee.adjudicate")
def test_an_adjudicated_action_counts_toward_damage_and_kills_and_takes_the_action():
    effects = [{"target": "b", "damage": "rolled"}, {"target": "blue-carrier", "damage": 3}]
    table = on_tape().declare("adjudicate", unit="a", label="歌", dice=[2, 4], sp=1, effects=effects)

    assert (table["b"].out, table["blue-carrier"].hp, table["a"].sp) == (True, 96, 2)
    assert table.happened("unit_knocked_out")[0].source == "a"
    assert table.refusal("fire_missile", unit="a") == ("turn.action", "already_acted")


@rule("referee.adjudicate")
def test_one_that_takes_no_action_can_come_in_the_enemys_phase():
    effects = [{"target": "a", "effects": [{"kind": "trip"}]}]
    table = on_tape().declare("adjudicate", unit="b", label="Trap", takes_action=False, effects=effects)
    assert "fallen" in table["a"].conditions


@rule("referee.adjudicate")
def test_adjudicated_damage_meets_armour_and_asks_for_the_wreck_check():
    blow = {
        "unit": "a",
        "label": "Ram",
        "rolls": 0,
        "effects": [{"target": "b", "damage": 8, "part": "head"}],
    }
    roll = on_tape(MACHINES).next_roll("adjudicate", **blow)
    # 8, less protection 1, is 2 past armour 5; the core is 10.
    assert (roll.rule, roll.target) == ("wreck.check", 8)


@rule("referee.waiver")
def test_a_waiver_admits_what_its_rule_refused_and_shows_in_the_record():
    table = on_tape()
    assert table.refusal("attack", **FAR_SHOT) == ("rating.modifiers", "out_of_range")
    assert table.refusal("attack", waive=["fire.reach"], **FAR_SHOT) == ("rating.modifiers", "out_of_range")

    table.declare("attack", waive=["rating.modifiers"], dice=[2], **FAR_SHOT)
    assert ([event.rule for event in table.happened("rule_waived")], table["b"].hp) == (
        ["rating.modifiers"],
        4,
    )


@rule("referee.waiver")
def test_only_a_referee_waives_and_never_ammunition():
    table = on_tape()
    assert table.refusal("attack", by="red-1", waive=["rating.modifiers"], **FAR_SHOT)[0] == "referee.only"
    assert table.refusal("attack", waive=["fire.ammunition"], **FAR_SHOT) == (
        "referee.waiver",
        "cannot_be_waived",
    )
