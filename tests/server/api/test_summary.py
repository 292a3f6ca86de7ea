from tests.support.table import DOLLS, blue, red, setup_sheet

SHOT = {"type": "attack", "unit": "a", "weapon": "gun", "target": "blue-carrier", "dice": [3]}


def test_a_delayed_matchs_summary_tells_the_public_nothing_until_it_ends(server):
    match = server.create(setup_sheet(DOLLS, red("a"), blue("b"), board="tape"), spectator_delay_s=300)
    unplayed = match.get("summary").json()
    for declaration in ({"type": "end_phase"}, SHOT):
        match.declare(declaration)

    (moment,) = match.get("summary", "referee").json()["moments"]
    assert (moment["kinds"], moment["chance"]) == (["lead", "heaviest_blow"], 0.5)
    assert (match.get("summary").json(), unplayed["moments"]) == (unplayed, [])
    assert "heaviest blow" not in match.get("export", format="txt").text

    match.declare({"type": "concede", "side": "blue"})
    summary = match.get("summary", lang="ja").json()
    assert (summary["text"], summary["sides"][1]["carrier_hp"]) == ("赤軍の勝利（青軍が投了）", 96)
    assert "Red takes the lead for good" in match.get("export", format="txt").text
