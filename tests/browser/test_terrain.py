"""Terrain and the dry table, on the pages that show them."""

from playwright.sync_api import expect

from tests.browser.forms import fill_in
from tests.browser.playing import Hand, staged
from tests.support.client import ORGANISER_TOKEN
from tests.support.table import HEXES, blue, red

TERRAIN = {"map": ["R .", ". W F", ". ."]}


def test_a_move_goes_round_a_wall_into_a_forest_and_the_rulebook_has_the_key(server, visit, tmp_path):
    units = red("wolf", (-1, 0)), blue("horn", (3, 0))
    match = staged(server, HEXES, *units, terrain=TERRAIN, board={"radius": 3}, house={"player_units": 5})
    aoi = Hand(visit, match, "red-1").tap([1, 0])

    expect(aoi.forecast).to_contain_text("Uses 4 of 4 steps")
    expect(aoi.forecast).to_contain_text("forest: 2 steps to enter, cover −2")
    expect(aoi.page.locator(".map .terrain > g")).to_have_count(3)
    assert aoi.declare()["path"] == [[0, -1], [1, -1], [1, 0]]

    rules = visit(f"{match.path}/rules")
    expect(rules.get_by_role("row", name="wall impassable, blocks fire")).to_be_visible()
    expect(rules.get_by_role("row", name="player_units 5")).to_be_visible()

    (tmp_path / "replay.html").write_bytes(match.get("export", format="html").content)
    saved = visit((tmp_path / "replay.html").as_uri(), offline=True)
    expect(saved.locator(".map .terrain > g")).to_have_count(3)


def test_a_flyer_lands_on_a_dry_table(server, visit):
    units = red("gull", (1000, 1000), "flight", level="air"), blue("horn", (2000, 1000))
    match = staged(server, "doll-skirmish", *units)
    aoi = Hand(visit, match, "red-1").press("Land").tap([1300, 1000])

    expect(aoi.forecast).to_contain_text("ground")
    assert aoi.declare()["level"] == "surface"


def test_a_map_is_typed_into_the_form_and_a_ragged_one_is_refused_there(server, visit):
    page = visit("/organise/matches/new", ORGANISER_TOKEN, phone=True)
    fill_in(page, {"Scenario": "Doll hex skirmish"})
    page.get_by_text("Terrain", exact=True).click()
    page.locator(".text-map").fill(" F .\n. R\n . W\n")
    expect(page.locator("[data-field=terrain]")).to_contain_text("Row 2 of the map needs 3 hexes, and has 2.")
