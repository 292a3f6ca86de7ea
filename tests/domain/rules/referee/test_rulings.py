import pytest

from domain.model.refusal import Refusal
from domain.model.rulings import Dispute, Ruling
from tests.support.table import DOLLS, HEXES, MACHINES, Table, blue, red, rule


def at_sea(**fields):
    return Table(DOLLS, red("a", (1000, 1000)), blue("b", (4000, 1000)), **fields)


def refusal_of(action, *arguments, **fields):
    with pytest.raises(Refusal) as refused:
        action(*arguments, **fields)
    return refused.value.rule, refused.value.cause


def result(table):
    return table.game.result and (table.game.result.winner, table.game.result.rule)


@rule("referee.only")
def test_only_a_referee_rules_and_an_appointed_one_can():
    table = at_sea()
    for author in ("red-1", "second", "system"):
        assert refusal_of(table.decide, Ruling(reason="mine"), author) == ("referee.only", "not_a_referee")

    table.ruling(appoint={"id": "second"})
    assert table.decide(Ruling(reason="mine"), "second").events[0].by == "second"


@rule("referee.only")
def test_a_player_never_becomes_a_referee_even_after_withdrawing():
    table = at_sea().correct("withdraw_player", player="red-1")
    assert refusal_of(table.ruling, appoint={"id": "red-1"}) == ("referee.only", "id_taken")
    newcomer = {"id": "referee", "side": "red"}
    assert refusal_of(table.correct, "add_player", player=newcomer) == ("ruling.correct", "id_taken")


@rule("dispute.raise")
def test_a_dispute_needs_an_event_and_someone_in_the_match():
    table = at_sea()
    assert refusal_of(table.dispute, seq=table.match.seq + 1) == ("dispute.raise", "no_such_event")
    assert refusal_of(table.decide, Dispute(1, "why"), "stranger") == ("turn.action", "not_in_the_match")
    assert table.dispute(seq=table.match.seq).match.ledger.open_disputes[0].by == "red-1"


@rule("dispute.raise")
def test_ten_open_disputes_are_the_most_for_one_player():
    table = at_sea()
    for _ in range(10):
        table.dispute(seq=1)
    assert refusal_of(table.dispute, seq=1) == ("dispute.raise", "too_many_disputes")
    table.dispute(seq=1, by="blue-1").ruling(dispute=table.match.ledger.disputes[0].seq).dispute(seq=1)


@rule("ruling.dispute")
@pytest.mark.parametrize(
    ("fields", "verdict"),
    [
        ({}, "dismissed"),
        ({"verdict": "upheld"}, "upheld"),
        ({"corrections": [{"type": "set_unit", "unit": "a", "hp": 5}]}, "upheld"),
        ({"verdict": "dismissed", "result": {"winner": None}}, "dismissed"),
    ],
)
def test_a_dispute_is_settled_once(fields, verdict):
    table = at_sea().dispute(seq=1)
    raised = table.match.seq
    case = table.ruling(dispute=raised, **fields).match.ledger.disputes[0]

    assert (case.verdict, case.ruling) == (verdict, raised + 1)
    assert refusal_of(table.ruling, dispute=raised) == ("ruling.dispute", "already_settled")
    assert refusal_of(table.ruling, dispute=1) == ("ruling.dispute", "no_such_dispute")


@rule("ruling.clock")
def test_a_pause_stops_play_and_the_clock():
    table = at_sea(time_limit_s=100).wait(60).ruling(pause=True).wait(1000)
    assert table.refusal("end_phase") == ("ruling.clock", "play_is_paused")

    table.ruling(pause=False).wait(39).end_turn()
    assert result(table) is None
    assert result(table.wait(1).end_turn()) == (None, "victory.kills")


@rule("ruling.clock")
def test_calling_time_makes_this_turn_the_last_until_time_is_extended():
    assert result(at_sea().ruling(call_time=True).end_turn()) == (None, "victory.kills")
    assert result(at_sea().ruling(call_time=True).ruling(extend_turns=1).end_turn()) is None


@rule("ruling.clock")
@pytest.mark.parametrize(
    ("limit", "extension"),
    [({"turn_limit": 1}, {"extend_turns": 1}), ({"time_limit_s": 10}, {"extend_s": 60})],
)
def test_extending_a_match_that_ended_at_its_limit_starts_the_next_turn(limit, extension):
    table = at_sea(**limit).wait(20).end_turn()
    assert result(table) is not None

    table.wait(5000).ruling(**extension)
    assert (result(table), table.game.turn, table.game.phase.kind) == (None, 2, "movement")
    assert not table.declare("end_phase").happened("time_called")


@rule("ruling.clock")
def test_a_limit_that_the_match_lacks_cannot_be_extended():
    assert refusal_of(at_sea().ruling, extend_s=60) == ("ruling.clock", "no_such_limit")


@rule("ruling.forfeit", "ruling.result", "match.over")
def test_a_result_can_be_awarded_and_overturned_and_then_stands():
    table = at_sea().ruling(result={"winner": "red", "forfeit": True})
    assert result(table) == ("red", "ruling.forfeit")
    assert table.refusal("end_phase") == ("match.over", "match_is_over")

    assert result(table.ruling(result={"winner": "blue"})) == ("blue", "ruling.result")
    assert result(table.correct("set_carrier", side="blue", hp=0)) == ("blue", "ruling.result")


@rule("ruling.correct")
def test_a_carrier_corrected_to_nothing_sinks_when_the_turn_ends():
    table = at_sea().correct("set_carrier", side="blue", hp=0)
    assert result(table) is None
    assert result(table.end_turn()) == ("red", "victory.sunk")

    table.correct("set_carrier", side="blue", hp=1)
    assert (result(table), table.game.turn) == (None, 2)


@rule("ruling.correct")
def test_a_correction_after_the_last_turn_changes_the_winner():
    table = at_sea(turn_limit=1).correct("set_carrier", side="blue", hp=90).end_turn()
    assert result(table) == ("red", "victory.damage")
    assert result(table.correct("set_carrier", side="red", hp=89)) == ("blue", "victory.damage")


@rule("ruling.correct")
def test_wrecking_the_last_unit_ends_a_skirmish_and_mending_it_plays_on_in_the_same_phase():
    table = Table(HEXES, red("a", (0, 0)), blue("b", (4, 0))).skip_to("blue", "action")
    assert result(table.correct("set_part", unit="b", part="head", wrecked=True)) == (
        "red",
        "skirmish.victory",
    )
    assert refusal_of(table.correct, "set_unit", unit="b", out=False) == (
        "ruling.correct",
        "cannot_come_back",
    )

    table.correct("set_part", unit="b", part="head", wrecked=False, armor=2)
    assert (result(table), table.game.turn, table.game.phase.side) == (None, 1, "blue")
    assert (table["b"].out, table["b"].parts["head"].armor) == (False, 2)


@rule("ruling.correct")
def test_hp_of_nothing_is_a_kill_and_hp_given_back_undoes_it():
    table = at_sea().correct("set_unit", unit="b", hp=0)
    assert table.match.kills[table["a"].side] == 1
    assert not table.correct("set_unit", unit="b", hp=2)["b"].out
    assert table.correct("set_unit", unit="b", hp=0).correct("set_unit", unit="b", hp=2, out=True)["b"].out


@rule("ruling.correct")
def test_a_unit_comes_back_beside_its_place_if_that_has_been_taken():
    table = Table(DOLLS, red("a", (2000, 500)), red("c", (2500, 500)), blue("b", (4000, 1000)))
    table.correct("set_unit", unit="a", out=True).correct("set_place", unit="c", at=(2000, 500))
    assert table.correct("set_unit", unit="a", out=False)["a"].at == (1950, 500)


@rule("ruling.correct")
@pytest.mark.parametrize("level", ["surface", "underwater"])
@pytest.mark.parametrize(("sailed", "back_at"), [(0, (1700, 850)), (600, (1700, 799))])
def test_a_swimmer_comes_back_at_its_own_level_and_not_on_a_deck_that_has_come_over_it(
    level, sailed, back_at
):
    table = Table(DOLLS, blue("b", (1700, 850), "diving", level=level))
    table.correct("set_unit", unit="b", out=True).declare("sail", legs=[{"ahead": sailed}])
    back = table.correct("set_unit", unit="b", out=False)["b"]
    assert (back.at, back.level) == (back_at, level)


@rule("ruling.correct")
@pytest.mark.parametrize(
    ("scenario", "correction", "cause"),
    [
        (DOLLS, {"type": "set_unit", "unit": "a", "hp": 7}, "above_its_maximum"),
        (DOLLS, {"type": "set_unit", "unit": "nobody", "hp": 1}, "unknown_unit"),
        (DOLLS, {"type": "set_part", "unit": "a", "part": "head", "armor": 1}, "no_such_part"),
        (DOLLS, {"type": "set_weapon", "unit": "a", "weapon": "gun", "ammo": 1}, "has_no_such_number"),
        (DOLLS, {"type": "set_carrier", "side": "red", "hp": 100}, "above_its_maximum"),
        (DOLLS, {"type": "set_carrier", "side": "red", "at": [3000, 1000]}, "hulls_meet"),
        (DOLLS, {"type": "set_place", "unit": "a", "at": [4000, 1049]}, "place_taken"),
        (DOLLS, {"type": "set_place", "unit": "a", "level": "surface"}, "no_water_there"),
        (DOLLS, {"type": "reassign_unit", "unit": "a", "player": "nobody"}, "unknown_player"),
        (MACHINES, {"type": "set_unit", "unit": "a", "hp": 1}, "has_no_such_number"),
        (MACHINES, {"type": "set_part", "unit": "a", "part": "head", "armor": 6}, "above_its_maximum"),
    ],
)
def test_an_impossible_correction_is_refused(scenario, correction, cause):
    table = Table(scenario, red("a", (1000, 1000)), blue("b", (4000, 1000)))
    assert refusal_of(table.ruling, corrections=[correction])[1] == cause


@rule("ruling.correct")
def test_ammunition_and_conditions_can_be_corrected():
    pistol = {"id": "pistol", "rating": 3, "range_mm": [450, 900], "ammo": 4}
    table = Table(DOLLS, red("a", (1000, 1000), weapons=[pistol]), blue("b", (4000, 1000)))
    assert table.correct("set_weapon", unit="a", weapon="pistol", ammo=1)["a"].weapons["pistol"].ammo == 1

    table.correct("set_condition", unit="a", condition="stunned")
    assert table.refusal("move", unit="a") == ("unit.fallen", "is_stunned")
    table.correct("set_condition", unit="a", condition="stunned", present=False)
    assert table.refusal("move", unit="a") is None


@rule("ruling.correct", "carrier.deck")
def test_a_figure_that_topples_is_in_the_nearest_water_and_its_resupply_is_lost():
    table = Table(DOLLS, red("a", (1000, 850)), blue("b", (4000, 1000))).skip_to("red", "action")
    table.declare("resupply", unit="a").correct("overboard", unit="a")

    assert (table["a"].at, table["a"].level) == ((1000, 799), "surface")
    assert table.happened("resupply_interrupted")


@rule("ruling.correct")
def test_a_carrier_that_is_put_elsewhere_takes_its_deck_along():
    table = Table(DOLLS, red("a", (1100, 1000)), blue("b", (4000, 1000)))
    assert table.correct("set_carrier", side="red", at=(1000, 1500), facing=90)["a"].at == (1000, 1600)


@rule("ruling.correct")
def test_a_latecomer_joins_with_a_unit_on_deck_under_the_roster_rules():
    def unit(name):
        return {"type": "add_unit", "unit": {"id": name, "player": "late", "weapons": ["pistol"]}}

    table = at_sea().ruling(
        corrections=[{"type": "add_player", "player": {"id": "late", "side": "red"}}, unit("x")]
    )
    assert (table["x"].deck, table["x"].hp, table["x"].missiles) == ("red", 6, 1)
    assert table.refusal("move", by="late", unit="x") is None
    assert refusal_of(table.ruling, corrections=[unit("y"), unit("z")]) == ("roster.size", "unfit_unit")


@rule("ruling.correct")
def test_withdrawn_units_are_not_kills_and_reassigned_ones_obey_their_new_player():
    table = Table(
        DOLLS, red("a", (900, 1000)), red("c", (1000, 1000)), red("d", (800, 900)), blue("b", (4000, 1000))
    )
    table.correct("reassign_unit", unit="c", player="red-2").correct("withdraw_player", player="red-1")

    assert (list(table.game.units), table.match.kills[table["b"].side]) == (["c", "d", "b"], 0)
    assert table.refusal("move", by="red-2", unit="c") is None
    assert table.refusal("end_phase", by="red-1") == ("turn.action", "not_in_the_match")
    assert table.correct("reassign_player", player="red-2", side="blue")["c"].side == "blue"


def test_a_unit_keeps_its_number_whoever_leaves_joins_or_changes_sides():
    table = Table(DOLLS, red("a"), red("c"), red("d"), blue("b"), board="tape")
    table.correct("withdraw_unit", unit="a").correct("reassign_unit", unit="d", player="blue-1")
    table.correct("add_unit", unit={"id": "late", "player": "red-2"})
    assert table.game.numbers == {"red": ("a", "c", "d", "late"), "blue": ("b", "d")}
