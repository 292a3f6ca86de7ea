"""What leaves a venue, and what the public server's spectators then see."""

import json
from functools import partial
from itertools import islice

from domain.audit import commits, continuation
from domain.audit.verify import verify
from server.errors import Conflict
from server.publishing import checks, publisher
from tests.support.client import ORGANISER_TOKEN
from tests.support.commands import flattop
from tests.support.devices import signed_duel
from tests.support.pictures import (
    add_picture,
    photograph,
    portraits_of,
    remove_picture,
    remove_portrait,
    set_portrait,
)
from tests.support.porting import adopt, harbour_cup, imported, skirmish
from tests.support.postgres import query, scratch_database
from tests.support.publishing import Publishing
from tests.support.servers import SIGNING_KEY, threaded_server
from tests.support.sheets import ADVANCE, DUEL, END_PHASE, SHOOT, duel_on_server_dice
from tests.support.tournaments import RemoteTournament


def record(match):
    return match.get("export").content


def archive_verifies(public, cup, venue, tmp_path):
    (tmp_path / "cup.zip").write_bytes(public.get(f"{cup.path}/export").content)
    return flattop("verify", tmp_path / "cup.zip", "--key", venue.services.signer.public_key)


def test_only_new_lines_travel_and_are_audited_and_a_follower_is_told(publishing, venue, public, monkeypatch):
    match, aoi, ren, referee = signed_duel(venue)
    copy = match.through(public)
    publishing.catch_up()
    assert publishing.catch_up() == []
    audited = []

    def audit_commit(before, commit):
        audited.append(commit[0].seq)
        return original(before, commit)

    original = commits.audit_commit
    for module in (commits, continuation):
        monkeypatch.setattr(module, "audit_commit", audit_commit)
    with copy.stream(after=copy.state()["seq"]) as following:
        end = partial(referee.rule, result={"winner": None})
        for write in (partial(aoi.declare, SHOOT), aoi.share, ren.share, end):
            events = write()
            [update] = publishing.catch_up()
            assert list(map(json.loads, update["lines"])) == events == list(islice(following, len(events)))
            assert audited == [events[0]["seq"]]
            audited.clear()
    assert record(copy) == record(match)
    assert copy.post("declarations", END_PHASE, by="aoi").status_code == 401


def test_a_long_match_goes_in_whole_commits(publishing, venue, public, monkeypatch):
    monkeypatch.setattr("server.publishing.planning.LINES_AN_UPDATE", 2)
    match = duel_on_server_dice(venue)
    match.declare(SHOOT, by="aoi")
    match.declare({"type": "concede"}, by="ren")
    assert len(publishing.catch_up()) > 4
    assert record(match.through(public)) == record(match)


def test_what_was_refused_is_offered_again_after_a_while(publishing, venue, public, monkeypatch):
    def as_before_an_upgrade(*_):
        monkeypatch.setattr(checks, "checked_match", checked_match)
        raise Conflict("Too new.")

    checked_match = checks.checked_match
    for wait_s, status in ((1000, 404), (0, 200)):
        monkeypatch.setattr(publisher, "OFFER_AGAIN_S", wait_s)
        monkeypatch.setattr(checks, "checked_match", as_before_an_upgrade)
        match = venue.create(DUEL)
        publishing.catch_up()
        assert publishing.has_said(match.id, "Too new.")
        assert public.get(match.path).status_code == status
        match.set_private(True)


def test_nothing_private_or_too_new_leaves_and_the_copy_adds_no_delay(publishing, venue, public):
    venue.clock.advance(86_400)  # By the public server's clock, nothing would be old enough.
    hidden, closed = venue.create(DUEL, private=True), RemoteTournament(venue, "ab", private=True)
    [closed_match] = closed.pair()
    match = duel_on_server_dice(venue, spectator_delay_s=600)
    venue.clock.advance(601)
    shown = match.events()
    picture = add_picture(match, photograph())
    match.post("disputes", {"seq": len(shown), "reason": "Too-new", "pictures": [picture]}, "ren")
    publishing.catch_up()
    copy = match.through(public)
    assert copy.events() == shown
    assert verify(record(copy).splitlines(), key=venue.services.signer.public_key).is_consistent
    [(seed,)] = query(venue.database_url, "SELECT seed FROM matches WHERE match_id = $1", match.id)
    secrets = (hidden.id, closed.id, closed_match.id, "Too-new", picture, seed.hex())
    assert [secret for secret in secrets if secret in json.dumps(publishing.sent)] == []

    venue.clock.advance(601)
    hidden.set_private(False)
    publishing.catch_up()
    assert copy.events() == match.events("referee")
    assert hidden.through(public).events() == hidden.events()


def test_a_picture_follows_the_event_that_names_it_and_so_does_its_removal(publishing, venue, public):
    match = skirmish(venue)
    kept, removed, unnamed = (add_picture(match, photograph(shade)) for shade in range(3))
    match.post("disputes", {"seq": 3, "reason": "Look.", "pictures": [kept, removed]}, "ren")
    remove_picture(match, removed)
    publishing.catch_up()
    copy = match.through(public)
    assert copy.get(f"pictures/{kept}").content == match.get(f"pictures/{kept}").content
    assert copy.get(f"pictures/{removed}").status_code == 410
    assert unnamed not in json.dumps(publishing.sent)
    match.set_private(True)
    remove_picture(match, kept)
    publishing.catch_up()
    assert copy.get(f"pictures/{kept}", "organiser").status_code == 410


def test_a_portrait_reaches_a_copy_after_the_delay_and_leaves_it_at_once(publishing, venue, public):
    match = venue.create(DUEL, spectator_delay_s=600)
    copy = match.through(public)
    both = {"horn": set_portrait(match, "horn", 1), "wolf": set_portrait(match, "wolf", 2)}
    assert [update["type"] for update in publishing.catch_up()] == ["match"]
    venue.clock.advance(600)
    publishing.catch_up()
    assert portraits_of(copy) == both

    remove_picture(copy, both["horn"])
    set_portrait(match, "wolf", 3)
    assert [(update["unit"], update["content"]) for update in publishing.catch_up()] == [("wolf", None)]
    assert portraits_of(copy, "organiser") == {}
    match.set_private(True)
    remove_portrait(match, "horn")
    venue.clock.advance(600)
    assert [update.get("content") for update in publishing.catch_up()] == [None, None]


def test_a_withdrawal_and_its_end_reach_the_copy_but_undo_nothing_of_the_organisers_there(
    publishing, venue, public
):
    match = venue.create(DUEL)
    copy = match.through(public)
    publishing.catch_up()
    with copy.stream(after=copy.state()["seq"]) as following:
        match.set_private(True)
        match.declare(ADVANCE)
        assert [update["type"] for update in publishing.catch_up()] == ["withdrawal"]
        assert list(following) == []
    assert copy.get("").status_code == 404
    match.set_private(False)
    publishing.catch_up()
    assert copy.events() == match.events()

    copy.set_private(True)
    for private in (False, True, False):
        match.set_private(private)
        publishing.catch_up()
        assert copy.get("").status_code == 404


def test_a_tournament_stops_where_it_tells_of_a_private_match_and_verifies_wherever_it_is_cut(
    publishing, venue, public, tmp_path
):
    cup = harbour_cup(venue)
    cup.second_round[0].set_private(True)
    publishing.catch_up()
    assert publishing.has_said(cup.id, "private match", cup.second_round[0].id)
    assert cup.second_round[0].id not in json.dumps(publishing.sent)
    assert public.get(cup.path).json()["tournament"]["rounds_paired"] == 1
    archive_verifies(public, cup, venue, tmp_path)

    cup.second_round[0].set_private(False)
    assert cup.report(cup.second_round[1], "blue", number=2).status_code == 201
    publishing.catch_up()
    assert public.get(f"{cup.path}/standings").json() == cup.read("standings")

    cup.first_round[0].set_private(True)
    publishing.catch_up()
    assert public.get(f"{cup.path}/standings").json() == cup.read("standings")
    archive_verifies(public, cup, venue, tmp_path)

    for private, status in ((True, 404), (False, 200)):
        cup.set_private(private)
        publishing.catch_up()
        assert {public.get(each.path).status_code for each in (cup, *cup.second_round)} == {status}


def test_what_a_venue_imported_goes_only_once_it_is_adopted(publishing, venue, public, server, monkeypatch):
    monkeypatch.setattr("server.publishing.planning.LINES_AN_UPDATE", 2)
    match = imported(venue, record(skirmish(server)))
    assert publishing.catch_up() == []
    adopt(venue, match)
    [update] = publishing.catch_up()
    assert update["receipt"] == match.get("receipt").json()
    assert record(match.through(public)) == record(match)


def test_after_a_restore_a_fork_is_named_and_the_other_matches_go_on(
    publishing, venue, public, postgres_url, tmp_path, monkeypatch
):
    behind, level, untouched = (venue.create(DUEL) for _ in range(3))
    monkeypatch.setenv("FLATTOP_SIGNING_KEY", SIGNING_KEY.hex())
    monkeypatch.setenv("FLATTOP_ORGANISER_TOKEN", ORGANISER_TOKEN)
    monkeypatch.setenv("FLATTOP_DATABASE_URL", venue.database_url)
    flattop("backup", "--data", tmp_path, "--out", tmp_path / "backup.zip")
    for declaration in (ADVANCE, END_PHASE, END_PHASE):
        behind.declare(declaration)
    level.declare(END_PHASE)
    lost = venue.create(DUEL)
    publishing.catch_up()
    with scratch_database(postgres_url) as url:
        monkeypatch.setenv("FLATTOP_DATABASE_URL", url)
        flattop("restore", tmp_path / "backup.zip", "--data", tmp_path / "restored")
        with threaded_server(url) as restored:
            for match in (level, untouched):
                match.through(restored).declare(ADVANCE)
            again = Publishing(restored, public, publishing.token)
            assert [update["id"] for update in again.catch_up()] == [untouched.id]
            assert untouched.through(public).events() == untouched.through(restored).events()
            for match in (behind, level):
                assert again.has_said(match.id, "has forked")
                assert match.through(public).events() == match.events()
            assert again.has_said(lost.id, "no such record here")
            level.through(restored).set_private(True)
            again.catch_up()
    assert [public.get(match.path).status_code for match in (level, lost)] == [404, 200]
