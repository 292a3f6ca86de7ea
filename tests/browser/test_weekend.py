"""A weekend's tournament, from the sign-up sheet to the archive, as docs/weekend.md tells it."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.desk import expect_saved, type_slip
from tests.browser.forms import answer, fill_in, press, printed_links, upload
from tests.browser.staging import let_bots_play
from tests.support.client import ORGANISER_TOKEN, RemoteMatch
from tests.support.commands import flattop

pytestmark = pytest.mark.slow

SIGN_UPS = Path(__file__).parents[2] / "examples" / "sign-up.csv"
CARRIER_HP = (7, 4)
# Small, so that it is cheap to paint.
WINDOW = {"viewport": {"width": 600, "height": 500}, "reduced_motion": "reduce"}


class Hall:
    """Decides each Swiss match, and keeps its own table by the rules of docs/tournaments.md."""

    def __init__(self, names):
        self.names = names
        self.games = {name: {} for name in names}

    def play(self, red, blue):
        """Whoever signed up later wins, unless they signed up a multiple of 5 apart. Returns a slip."""
        assert blue not in self.games[red], "a rematch"
        lead = self.names.index(red) - self.names.index(blue)
        winner = None if lead % 5 == 0 else "red" if lead > 0 else "blue"
        kills = int(winner != "blue"), int(winner != "red")
        points = {"red": (3, 0), None: (1, 1), "blue": (0, 3)}[winner]
        self.games[red][blue] = points[0], kills[0] - kills[1]
        self.games[blue][red] = points[1], kills[1] - kills[0]
        return winner, kills

    def points(self, name):
        return sum(taken for taken, _ in self.games[name].values())

    def score(self, name):
        """Points, Buchholz, Sonneborn-Berger and kill difference."""
        games = self.games[name].items()
        return (
            self.points(name),
            sum(self.points(other) for other, _ in games),
            sum(taken * self.points(other) for other, (taken, _) in games),
            sum(difference for _, (_, difference) in games),
        )


def test_24_teams_play_five_swiss_rounds_and_a_top_4(server, visit, tmp_path):
    page = visit("/organise/tournaments/new", ORGANISER_TOKEN, **WINDOW)
    fill_in(page, {"Title": "Harbour Weekend", "Rounds": 5, "Top cut": 4, "Scenario": "Doll carrier battle"})
    press(page, "Create the tournament")
    upload(page, "Read a roster file", SIGN_UPS.name, SIGN_UPS.read_bytes())
    expect(page.get_by_role("dialog")).to_contain_text("Email Address")
    answer(page, "Enter 24 teams", "Enter")
    path = page.url.partition("/organise")[2]
    ids = {team["name"]: team["id"] for team in server.get(path).json()["teams"]}
    hall = Hall([line.split(",")[2] for line in SIGN_UPS.read_text().splitlines()[1:]])
    assert list(ids) == hall.names
    press(page, "Join links")
    tokens = {name: token for name, (_, token) in printed_links(page).items()}
    press(page, "Rounds")

    desk = page.context.new_page()
    desk.goto(page.url)

    def pair(number, swap=()):
        """Returns the tables that the preview showed, which must be those that were published."""
        press(page, f"Pair round {number}")
        seats = page.locator(".seating .name")
        expect(seats.first).to_be_visible()
        for name in swap:
            page.locator(f".seating [data-team='{ids[name]}']").click()
        shown = seats.all_inner_texts()
        answer(page, f"Pair round {number}", f"Publish round {number}")
        paired = server.get(f"{path}/pairings").json()["rounds"][number - 1]["pairings"]
        assert [each[side] for each in paired for side in ("red", "blue")] == [ids[name] for name in shown]
        return list(zip(shown[::2], shown[1::2], strict=True))

    def hand_in(slips):
        desk.reload()
        if "/desk" not in desk.url:
            press(desk, "Results desk")
        for table, slip in enumerate(slips, start=1):
            type_slip(desk, table, *slip, CARRIER_HP)
        expect_saved(desk, *range(1, len(slips) + 1))

    for number in range(1, 6):
        tables = pair(number)
        if number == 2:
            hand_in([("red", (2, 0))])
            press(page, "Take back round 2")
            expect(page.get_by_role("dialog")).to_contain_text("Table 1 {} vs {} Slip".format(*tables[0]))
            answer(page, "Take back round 2", "Take back", {"Reason": "Table 1 came in one car."})
            # Tables 1 and 2 hold only round 1's winners, who can't have met.
            (first, second), (third, fourth) = tables[:2]
            tables = pair(2, swap=(second, fourth))
            assert tables[:2] == [(first, fourth), (third, second)]
        hand_in([hall.play(*teams) for teams in tables])

    table = sorted(hall.names, key=hall.score, reverse=True)
    one, two, three, four = table[:4]
    assert pair(6) == [(one, four), (two, three)]
    # The fourth seed wins, and the third goes through a draw on kills.
    hand_in([("blue", (0, 1)), (None, (0, 1))])
    assert pair(7) == [(three, four)]

    [final] = server.get(f"{path}/pairings").json()["rounds"][6]["pairings"]
    match = RemoteMatch(server, final["match"], {"referee": tokens["Referee"]})
    sides = {"red": tokens[three], "blue": tokens[four]}
    match.tokens |= {id_: sides[player["side"]] for id_, player in match.state()["players"].items()}
    let_bots_play(server, match, 10)
    beaten = visit(path, tokens[one], phone=True)
    expect(beaten.get_by_text("You are not through to round 7.")).to_be_visible()
    expect(beaten.locator(".rounds .marks a")).to_have_text(["Watch"])  # Only the final has a match to show.
    beaten.close()
    finalist = visit(path, tokens[three], phone=True)
    finalist.get_by_role("link", name="Play", exact=True).click()
    press(finalist, "Concede")
    answer(finalist, "Concede", "Concede")
    press(page, "Rounds")
    expect(page.get_by_text(f"{four} won the tournament.")).to_be_visible()

    standings = server.get(f"{path}/standings").json()
    found = [(row["name"], row["points"], *row["tie_breaks"].values()) for row in standings["rows"]]
    assert found == [(name, *hall.score(name)) for name in (four, three, one, two, *table[4:])]
    assert standings["finished"]

    press(page, "Export")
    with page.expect_download() as download:
        press(page, "Download")
    download.value.save_as(archive := tmp_path / "weekend.zip")
    report = flattop("verify", archive, "--lang", "en")
    assert "The standings are those that the records give." in report
    # Six rounds of 12 tables, with the one that was taken back, and then the top 4's three.
    assert "The archive is consistent. Matches: 75. Tournaments: 1." in report
