"""Join links and their QR codes."""

import segno

from server.settings import Site

PAGE = {"origin": "http://laptop.test:8000", "path": "/matches/1/play"}


def ask(server, token, **changes):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    return server.http.post("/join-links", json=PAGE | changes, headers=headers)


def test_a_link_carries_the_callers_own_token_in_its_fragment_and_its_code_says_the_same(server):
    token = server.create().tokens["red"]
    answer = ask(server, token).json()
    assert answer["link"] == f"http://laptop.test:8000/matches/1/play#token={token}"
    assert answer["code"] == segno.make_qr(answer["link"], error="m").svg_data_uri(
        light="#fff", omitsize=True
    )


def test_at_a_venue_a_link_has_the_address_on_the_local_network(server, monkeypatch):
    monkeypatch.setitem(vars(server.services), "site", Site(address="http://192.0.2.7:8000"))
    link = ask(server, server.create().tokens["red"]).json()["link"]
    assert link.startswith("http://192.0.2.7:8000/matches/1/play#token=")


def test_a_token_that_has_been_replaced_gets_no_link(server):
    match = server.create()
    match.post("tokens/red")
    assert ask(server, match.tokens["red"]).status_code == 401
    assert ask(server, None).status_code == 401


def test_a_destination_that_is_not_a_page_is_refused(server):
    token = server.create().tokens["red"]
    for wrong in ({"origin": "javascript:alert(1)"}, {"path": "/a#b"}, {"path": "/" + "a" * 5000}):
        assert ask(server, token, **wrong).status_code == 400
