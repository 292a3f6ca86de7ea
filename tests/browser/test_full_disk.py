"""The pages that keep what they can't send still say why it isn't getting through."""

import pytest
from playwright.sync_api import expect

from tests.browser.desk import row, type_slip
from tests.browser.test_desk import numbered, paper_cup
from tests.support.event_day import hall_setup
from tests.support.postgres import run_out_of_room
from tests.support.referee import Referee
from tests.support.waiting import eventually

PATIENCE_MS = 60_000


@pytest.mark.slow
def test_the_table_screen_and_the_desk_name_a_full_disk_and_send_later(empty_server, visit):
    match, cup = empty_server.create(hall_setup()), paper_cup(empty_server, numbered(2))
    cup.pair()
    match.declare({"type": "end_phase"})
    seq, options = match.state()["seq"], {"at": empty_server, "expected": ["503"]}
    referee = Referee.at(visit, match, **options)
    desk = visit(f"{cup.path}/desk", cup.tokens["referee"], language="ja", **options)
    with run_out_of_room(empty_server.database_url):
        referee.type("7 m 1 Enter")
        type_slip(desk, 1, "red", (1, 0), (99, 50))
        expect(referee.waiting).to_contain_text("disk is full", timeout=PATIENCE_MS)
        expect(row(desk, 1)).to_contain_text("ディスクがいっぱい", timeout=PATIENCE_MS)
    eventually(lambda: match.state()["seq"] > seq)
    eventually(lambda: cup.read("pairings")["rounds"][0]["pairings"][0]["score"])
