"""Statements, pictures and appeals, tried as in `test_writes`."""

import pytest

from tests.browser.careless import EXPECTED
from tests.browser.forms import fill_in, press, upload
from tests.browser.test_writes import DISPUTE, careless, counter, writes
from tests.support.client import ORGANISER_TOKEN
from tests.support.pictures import photograph
from tests.support.postgres import query
from tests.support.sheets import DUEL

pytestmark = pytest.mark.slow

__all__ = ["careless"]

UPLOAD, STATE, REMOVE = (
    "POST /matches/*/pictures",
    "POST /matches/*/statements",
    "DELETE /matches/*/pictures/*",
)


@writes(UPLOAD, STATE, DISPUTE, REMOVE)
def test_a_player_answers_with_a_photograph_and_appeals_and_the_organiser_removes_it(server, visit, careless):
    match = server.create(DUEL)
    raised = match.dispute(1, "ren")["events"][0]["seq"]
    page = visit(f"{match.path}/play", match.tokens["aoi"], phone=True, expected=EXPECTED)
    player = careless(page, touch=True)
    pictures = counter(
        lambda: query(server.database_url, f"SELECT FROM pictures WHERE match_id = '{match.id}'")
    )
    statements = counter(lambda: match.state()["ledger"]["statements"])

    def fill(button, shade):
        press(page, button)
        fill_in(page, {"Your statement": f"Look at number {shade}."})
        upload(page, "Add photographs", "tape.jpg", photograph(shade))

    fill("Answer", 1)
    player.write(UPLOAD, "Send the statement", stored=pictures, doubt="didn't get through")
    fill("Add a statement", 2)
    player.write(STATE, "Send the statement", stored=statements)
    assert (pictures(), statements()) == (2, 2)

    match.rule(dispute=raised, verdict="upheld")
    press(page, "Appeal")
    fill_in(page, {"What is wrong with the ruling?": "Nobody looked at my photographs."})
    player.write(DISPUTE, "Send the appeal", stored=counter(lambda: match.state()["ledger"]["disputes"]))

    [picture] = match.state()["ledger"]["statements"][0]["statement"]["pictures"]
    organiser = careless(visit(f"{match.path}/cases/{raised}", ORGANISER_TOKEN, expected=[*EXPECTED, "410"]))
    steps = organiser.button("Remove the picture", f".picture:has-text('{picture}')"), "Remove for good"
    organiser.write(REMOVE, *steps, stored=lambda: match.get(f"pictures/{picture}").status_code == 410)
