"""Every kind of declaration, made by clicking."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import Hand, declared, staged
from tests.support.table import DOLLS, GUN, HEXES, MACHINES, blue, red

pytestmark = pytest.mark.slow

COMMANDERS = [
    {"id": "red-1", "side": "red", "commands_side": True},
    *({"id": f"red-{number}", "side": "red"} for number in (2, 3, 4)),
    {"id": "blue-1", "side": "blue"},
]
MISS = [6]


def near(point, wanted):
    """A tap is only as exact as a pixel."""
    return all(abs(a - b) <= 15 for a, b in zip(point, wanted, strict=True))


def test_a_commander_moves_lands_sails_and_aims_the_catapult(server, visit):
    match = staged(
        server,
        DOLLS,
        red("kite", (1800, 1800), "flight", "booster"),
        red("tern", (1000, 1400), "flight", level="air"),
        red("gull", (200, 1000), "flight", level="air"),
        red("seal", (700, 1300), "swimming"),
        red("orca", (2400, 400), "diving", "swimming"),
        blue("foe", (4000, 2000)),
        players=COMMANDERS,
    )
    hand = Hand(visit, match, "red-1")
    expect(hand.banner).to_contain_text("Your turn to move")

    hand.pick("Kite", "Take off").page.get_by_label("Booster").check()
    hand.tap((2100, 1800)).press("Add a leg").tap((2100, 2200)).press("Face 180°")
    expect(hand.forecast).to_contain_text("of 900 mm")
    flight = hand.declare()
    assert (flight["level"], flight["facing"], flight["boost"]) == ("air", 180, True)
    assert [near(*pair) for pair in zip(flight["path"], [(2100, 1800), (2100, 2200)], strict=True)] == [
        True
    ] * 2

    assert hand.pick("Tern", "Land on deck").tap((1000, 1150)).declare()["level"] == "deck"
    assert near(hand.pick("Gull", "Automatic landing").tap((600, 900)).declare()["at"], (600, 900))
    hand.pick("Seal").tap((700, 1150)).declare()
    assert hand.pick("Orca", "Dive and surface").tap((2600, 400)).declare()["via"] == "underwater"
    assert [match.state()["units"][unit]["level"] for unit in ("tern", "gull", "seal")] == ["deck"] * 3

    hand.pick("Carrier", "Aim the catapult").page.get_by_label("Angle").fill("30")
    assert hand.declare()["angle"] == 30
    hand.pick("Carrier", "Sail").press("Astern").page.get_by_label("Astern (mm)").fill("-5")
    expect(hand.page.get_by_label("Astern (mm)")).to_have_value("0")
    hand.press("Remove this leg")
    expect(hand.banner).to_contain_text("choose where to sail")
    hand.tap((1300, 1000)).press("Pivot").page.get_by_label("Pivot to port").fill("10")
    ahead, pivot = hand.declare()["legs"]
    assert abs(ahead["ahead"] - 300) <= 20
    assert pivot == {"pivot": 10}


def test_a_commander_takes_every_kind_of_action(server, visit):
    match = staged(
        server,
        DOLLS,
        red("rifle", (2500, 2000), weapons=["assault_rifle"]),
        red("owl", (2500, 2200), "wide_view"),
        red("witch", (2500, 1800), abilities=["fireball"]),
        red("sapper", (2500, 600), weapons=["mine"]),
        red("hawk", (3000, 1000), "double_missile"),
        red("cook", (800, 1000), level="deck"),
        red("giver", (2000, 2400), weapons=["pistol"]),
        red("nurse", (2000, 2500), abilities=["protection"]),
        blue("ant", (2900, 2000)),
        blue("bee", (2900, 2200)),
        players=COMMANDERS,
        phases=1,
    )
    hand = Hand(visit, match, "red-1")

    hand.pick("Rifle", "assault rifle").page.get_by_role("tab", name="Spray").click()
    assert hand.aim_at("Ant", "Bee").declare(dice=MISS)["targets"] == ["ant", "bee"]
    hand.pick("Owl", "gun").page.get_by_role("tab", name="Wide View").click()
    twice = hand.aim_at("Bee", "Bee").declare(dice=MISS * 2)
    assert (twice["targets"], twice["wide_view"]) == (["bee", "bee"], True)
    assert hand.pick("Witch", "Fireball").aim_at("Ant").declare(dice=MISS)["at"] == [2900, 2000]
    assert near(hand.pick("Sapper", "mine").tap((2600, 600)).declare()["at"], (2600, 600))

    hand.pick("Hawk", "Both missiles")
    expect(hand.forecast).to_contain_text("83% to hit Blue's carrier")
    hand.declare(dice=[5, 1])
    assert match.state()["carriers"]["blue"]["hp"] == 99 - (5 + 4) - (1 + 4)

    assert hand.pick("Cook", "Resupply").declare() == {"type": "resupply", "unit": "cook"}
    assert hand.pick("Giver").aside("Hand over", "pistol").aim_at("Nurse").declare()["to"] == "nurse"
    assert hand.pick("Nurse", "Protection").aim_at("Giver").declare()["target"] == "giver"
    assert hand.pick("Nurse").aside("Purge", "pistol").declare()["gear"] == "pistol"
    assert hand.aside("Standing order", "never react").declare()["order"] == "never"


def test_a_defender_on_a_phone_is_asked_for_each_reaction(server, visit):
    match = staged(
        server,
        DOLLS,
        red("hawk", (3000, 1000)),
        red("crow", (3000, 1100)),
        red("rook", (3000, 1500)),
        blue("guard", (3500, 1000), "substitute", level="deck", weapons=["pistol"], standing_order="ask"),
        phases=1,
    )
    hand = Hand(visit, match, "blue-1", phone=True)
    expect(hand.banner).to_contain_text("Waiting for Red")
    prompt = hand.page.get_by_role("alertdialog")

    match.declare({"type": "attack", "unit": "rook", "weapon": "gun", "target": "guard", "dice": MISS})
    expect(prompt).to_be_in_viewport(ratio=1)
    assert hand.declare("Guard returns fire", dice=MISS)["type"] == "counter"

    match.declare({"type": "fire_missile", "unit": "hawk"})
    expect(prompt).to_contain_text("Hawk has fired a missile")
    hand.declare("Guard takes the missile", dice=[1])
    match.declare({"type": "fire_missile", "unit": "crow"})
    hand.declare("Let it through", dice=[2])

    state = match.state()
    assert (state["units"]["guard"]["hp"], state["carriers"]["blue"]["hp"]) == (6 - 5, 99 - 6)


def test_real_dice_are_asked_for_roll_by_roll_and_all_by_keyboard(server, visit):
    match = staged(server, HEXES, red("wolf", (0, 0)), blue("horn", (5, 0), facing=180), first=None)
    hand = Hand(visit, match, "red-1")
    page, keys = hand.page, hand.page.keyboard
    hand.declare("Roll for first", dice=[3, 3, 5, 2])

    for key in ("ArrowRight", "ArrowRight", "ArrowUp", "ArrowDown", "Enter"):
        keys.press(key)
    expect(hand.banner).to_contain_text("Nothing is left to move")
    assert declared(match)[-1]["path"] == [[1, 0], [2, 0]]
    hand.button("End movement").press("Enter")
    expect(hand.banner).to_contain_text("Waiting for Blue")
    expect(page.locator(".orders")).to_be_focused()
    match.declare({"type": "end_phase"})

    hand.button("Horn", ".editor").press("Enter")
    page.get_by_label("Aim at").press("ArrowDown")
    # Skill 8, short range +1, the head −5: 4 or less.
    expect(hand.forecast).to_contain_text("Needs 4 or less on 2D6")
    hand.button("Confirm").press("Enter")
    expect(page.locator(".tray .prompt")).to_contain_text("Wolf")
    keys.type("12")
    expect(page.locator(".tray .prompt")).to_contain_text("Horn")
    keys.press("Backspace")
    keys.type("6")
    expect(hand.button("Record")).to_be_focused()
    keys.press("Enter")
    expect(hand.banner).to_contain_text("Nothing is left in reach")
    assert (declared(match)[-1]["aim"], declared(match)[-1]["dice"]) == ({"part": "head"}, [1, 6])


def test_a_referee_states_facts_and_waives_a_rule_on_the_tape(server, visit):
    match = staged(
        server,
        DOLLS,
        red("mei", None, "flight", level="deck"),
        red("yui"),
        blue("rin"),
        board="tape",
    )
    hand = Hand(visit, match, "referee")
    page = hand.page

    hand.pick("Yui").page.get_by_label("Steps moved").fill("2")
    assert hand.declare()["facts"] == {"steps": 2}
    hand.press("End movement").page.get_by_label("On the catapult").select_option("mei")
    hand.declare("End the phase")
    assert match.state()["units"]["mei"]["level"] == "air"

    hand.pick("Yui", "gun").aim_at("Rin").page.get_by_label("Distance (mm)").fill(str(GUN["range_mm"][1] + 1))
    expect(hand.forecast.get_by_role("link")).to_have_text("rating.modifiers")
    expect(hand.button("Confirm")).to_be_disabled()
    shot = hand.press("Waive this rule").declare(dice=MISS)
    assert (shot["facts"], shot["waive"]) == ({"distance": 901}, ["rating.modifiers"])

    match.rule(corrections=[{"type": "set_condition", "unit": "mei", "condition": "demoralised"}])
    expect(page.locator(".caption")).to_contain_text("Mei")
    assert hand.pick("Mei", "Rally").declare(dice=[3])["type"] == "rally"


def test_teammates_finish_a_phase_one_by_one_and_may_concede(server, visit):
    units = [red(name, (2000, y)) for name, y in (("ash", 400), ("elm", 600), ("oak", 800))]
    match = staged(server, MACHINES, *units, blue("foe", (4000, 2000)))
    hand = Hand(visit, match, "red-2", language="ja")
    expect(hand.page.locator(".roster button")).to_have_text(["3Oak", "空母"])

    assert hand.declare("自分は終了") == {"type": "done", "player": "red-2"}
    expect(hand.banner).to_contain_text("赤軍プレイヤー1を待っています")

    match.rule(corrections=[{"type": "reassign_player", "player": "red-2", "side": "blue"}])
    expect(hand.banner).to_contain_text("赤軍を待っています")
    hand.press("投了").declare("投了", within="dialog")
    expect(hand.banner).to_contain_text("赤軍の勝利")
