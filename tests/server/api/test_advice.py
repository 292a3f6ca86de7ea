import pytest

from tests.support.sheets import ADVANCE, DUEL, END_PHASE, SHOOT, duel_on_server_dice


def previewed(match, declaration, by="referee", **params):
    answer = match.post("previews", declaration, by, **params)
    assert answer.status_code == 200, answer.text
    return answer.json()


def types(answer):
    return {option["declaration"]["type"] for option in answer.json()["options"]}


def as_somebody(match, author, by=None):
    return match.client.get(f"{match.path}/options", match.tokens[by], by=author)


@pytest.fixture
def real_dice(server):
    match = server.create(DUEL)
    for declaration in (ADVANCE, END_PHASE, END_PHASE):
        match.declare(declaration)
    return match


def test_a_listed_declaration_is_accepted_as_it_stands(server):
    match = duel_on_server_dice(server)
    listed = match.get("options", "aoi", unit="wolf").json()
    option = next(option for option in listed["options"] if option["declaration"] == SHOOT)
    assert (listed["by"], listed["seq"]) == ("aoi", match.state("aoi")["seq"])
    assert "cannon" in option["text"]
    events = match.declare(option["declaration"], by="aoi")["events"]
    roll = next(event["data"] for event in events if event["type"] == "dice_rolled")
    assert roll["modifiers"] == option["checks"][0]["roll"]["modifiers"]


def test_with_server_dice_a_preview_draws_no_die_and_shows_nothing_that_depends_on_one(server):
    one, other = duel_on_server_dice(server), duel_on_server_dice(server)
    before = one.state("aoi")
    preview = previewed(one, SHOOT, "aoi")
    assert preview == previewed(other, SHOOT, "aoi")
    assert preview.keys() == {"seq", "legal", "checks"}
    assert preview["checks"][0]["chance"] == {"numerator": 13, "denominator": 18}
    assert previewed(one, {"type": "concede"}, "aoi").keys() == {"seq", "legal"}
    assert previewed(one, SHOOT | {"dice": [1, 1]})["refusal"]["cause"] == "server_rolls"
    assert one.state("aoi") == before


def test_real_dice_are_asked_for_roll_by_roll(real_dice):
    asked = [previewed(real_dice, SHOOT | {"dice": [2, 3, 2, 3][:count]}) for count in (0, 2, 4)]
    assert [each["next_roll"]["rule"] for each in asked] == ["attack.roll", "evade.roll", "hit.location"]
    assert all(each["prompt"] and "complete" not in each for each in asked)
    shot = SHOOT | {"dice": [2, 3, 2, 3, 3, 4]}
    whole = previewed(real_dice, shot)
    assert whole["complete"]
    assert any("margin 3" in event["text"] for event in whole["events"])
    assert previewed(real_dice, SHOOT | {"dice": [6, 6, 1]})["refusal"]["rule"] == "dice.unused"
    recorded = real_dice.declare(shot)["events"]
    assert [(e["type"], e["data"]) for e in whole["events"]] == [(e["type"], e["data"]) for e in recorded]


def test_a_forbidden_declaration_has_the_refusal_that_declaring_it_would_get(server):
    match, too_far = (
        server.create(DUEL),
        {"type": "move", "unit": "wolf", "path": [[-4, r] for r in range(1, 8)]},
    )
    preview = previewed(match, too_far, "aoi", lang="ja")
    assert (preview["legal"], preview["waivable"]) == (False, True)
    assert preview["refusal"] == match.post("declarations", too_far, "aoi", lang="ja").json()
    assert not preview["refusal"]["detail"].isascii()
    assert "waivable" not in previewed(match, {"type": "move", "unit": "wolf", "path": [[0, 0]]})


def test_a_move_and_a_sail_say_where_they_end_and_what_they_cost(server):
    move = previewed(server.create(DUEL), ADVANCE)["move"]
    assert (move["to"]["at"], move["steps"], move["cost"], move["allowance"]) == ([0, 0], 4, 600, 900)
    at_sea = server.create(scenario="carrier-battle", dice="table", first="red")
    x, y = at_sea.state()["carriers"]["red"]["at"]
    sail = previewed(at_sea, {"type": "sail", "legs": [{"ahead": 100}, {"astern": 150}, {"pivot": 91}]})
    assert sail["refusal"]["details"] == {"length": 700, "limit": 600}
    sail = previewed(at_sea, {"type": "sail", "legs": [{"ahead": 200}, {"pivot": 91}]})["sail"]
    assert (sail["at"], sail["facing"], sail["cost"]) == ([x + 200, y], 91, 500)


def test_a_delayed_spectator_is_advised_only_about_what_they_can_see(server):
    match = server.create(DUEL, spectator_delay_s=60)
    seen = match.state()["seq"]
    for declaration in (ADVANCE, END_PHASE, END_PHASE):
        match.declare(declaration)
    assert match.get("options").json() == {"seq": seen, "by": None, "options": []}
    assert types(as_somebody(match, "aoi")) & {"move", "attack"} == {"move"}
    assert types(as_somebody(match, "aoi", by="ren")) & {"move", "attack"} == {"attack"}
    assert previewed(match, SHOOT, None)["refusal"]["cause"] == "wrong_phase"
    assert match.get("options", at=seen + 1).status_code == 404
    assert match.post("previews", SHOOT, None, at=seen + 1).status_code == 404
    server.clock.advance(61)
    assert previewed(match, SHOOT, None)["legal"]


def test_a_private_match_gives_outsiders_no_advice(server):
    match = server.create(DUEL, private=True)
    assert as_somebody(match, "aoi").status_code == match.post("previews", ADVANCE, None).status_code == 404


def test_an_earlier_moment_can_be_asked_about(real_dice):
    assert "move" in types(real_dice.get("options", "aoi", at=1, brief="true"))
    assert previewed(real_dice, ADVANCE, at=1)["legal"]
    assert not previewed(real_dice, ADVANCE)["legal"]


def test_errors_are_named(real_dice):
    assert "`modifiers` must be JSON" in real_dice.get("options", modifiers="forest").json()["detail"]
    assert "`value`" in real_dice.get("options", modifiers='[{"name": "forest"}]').json()["detail"]
    assert "'fox'" in real_dice.get("options", "aoi", unit="fox").json()["detail"]
    assert "'mei'" in as_somebody(real_dice, "mei").json()["detail"]
    misspelt = real_dice.post("previews", SHOOT | {"wepon": "gun"})
    assert (misspelt.status_code, "wepon" in misspelt.json()["detail"]) == (400, True)
