import base64
import hashlib
import io

from PIL import Image

from tests.support.client import ORGANISER_TOKEN, RemoteMatch, body_of
from tests.support.devices import signed_duel, types_of
from tests.support.pictures import (
    held_upright,
    photograph,
    portraits_of,
    remove_picture,
    remove_portrait,
    send_portrait,
    set_portrait,
)
from tests.support.porting import unzipped
from tests.support.postgres import query
from tests.support.sheets import ADVANCE, DUEL, SHOOT
from tests.support.tournaments import SCOUT, RemoteTournament


def held_by(server, match):
    rows = query(server.database_url, f"SELECT digest FROM pictures WHERE match_id = '{match.id}'")
    return [digest for (digest,) in rows]


def test_a_portrait_is_a_small_square_with_no_metadata_and_leaves_the_record_alone(server):
    match = server.create(DUEL)
    record, seq = match.get("export").content, match.state()["seq"]
    digest = body_of(send_portrait(match, "wolf", held_upright(), "aoi"), 200)["picture"]

    shown = body_of(match.get("portraits"), 200)
    content = base64.b64decode(shown["pictures"][digest])
    assert (shown["portraits"], shown["own"]) == ({"wolf": digest}, [])
    assert hashlib.sha256(content).hexdigest() == digest
    assert content == match.get(f"pictures/{digest}").content
    assert Image.open(io.BytesIO(content)).size == (192, 192)
    assert b"Telltale" not in content
    assert match.get("export").content == record
    match.declare(ADVANCE, "aoi", after=seq)


def test_a_waiting_joint_roll_is_rolled_as_if_nothing_had_happened(server):
    match, aoi, ren, _ = signed_duel(server)
    aoi.declare(SHOOT)
    aoi.share()
    waiting = match.state()
    set_portrait(match, "horn", 1, "ren")
    assert match.state() == waiting
    assert "dice_rolled" in types_of(ren.share())


def test_a_reader_is_sent_only_the_pictures_that_it_lacks(server):
    match = server.create(DUEL)
    wolf = set_portrait(match, "wolf", 1)
    asking = {"If-None-Match": match.get("portraits").headers["etag"]}
    assert server.http.get(f"/api/v1{match.path}/portraits", headers=asking).status_code == 304
    horn = set_portrait(match, "horn", 2)
    assert server.http.get(f"/api/v1{match.path}/portraits", headers=asking).status_code == 200
    assert list(match.get("portraits", held=wolf[:12]).json()["pictures"]) == [horn]


def test_only_its_player_or_an_official_changes_one_and_nothing_is_kept_of_the_last(server):
    match = server.create(DUEL)
    assert [unit["id"] for unit in match.get("portraits", "aoi").json()["own"]] == ["wolf"]
    assert "own player" in body_of(send_portrait(match, "wolf", photograph(), "ren"), 403)["detail"]
    assert "no such unit" in body_of(send_portrait(match, "fox", photograph(), "aoi"), 404)["detail"]
    first = set_portrait(match, "wolf", 1, "aoi")
    assert "not a JPEG" in body_of(send_portrait(match, "wolf", b"no picture", "aoi"), 400)["detail"]
    assert remove_portrait(match, "wolf", "ren").status_code == 403
    assert portraits_of(match) == {"wolf": first}
    # It could be deleted at any time, and so is no evidence.
    assert match.post("disputes", {"seq": 1, "reason": "See.", "pictures": [first]}, "ren").status_code == 409

    second = set_portrait(match, "wolf", 2, "referee")
    assert held_by(server, match) == [second]
    assert [remove_portrait(match, "wolf", "aoi").status_code for _ in range(2)] == [204, 204]
    assert (portraits_of(match), held_by(server, match)) == ({}, [])

    assert set_portrait(match, "wolf", 1, "aoi") == first
    assert remove_picture(match, first).status_code == 204
    assert (portraits_of(match), match.get(f"pictures/{first}").status_code) == ({}, 404)
    set_portrait(match, "wolf", 2, "aoi")
    assert "removed" in body_of(send_portrait(match, "wolf", photograph(1), "aoi"), 409)["detail"]
    assert portraits_of(match) == {"wolf": second}


def test_a_portrait_waits_out_the_delay_on_every_route_and_goes_with_a_withdrawal(server):
    match = server.create(DUEL, spectator_delay_s=600)
    digest = set_portrait(match, "wolf", 1, "aoi")
    jpeg = match.get(f"pictures/{digest}", "ren").content

    def shown():
        return [
            digest in match.get("portraits").text,
            match.get(f"pictures/{digest}").content == jpeg,
            base64.b64encode(jpeg) in match.get("export", format="html").content,
            jpeg in unzipped(match.get("export", format="zip").content).values(),
        ]

    assert shown() == [False] * 4
    server.clock.advance(600)
    assert shown() == [True] * 4
    asking = {"If-None-Match": match.get("portraits").headers["etag"]}
    match.set_private(True)
    assert server.http.get(f"/api/v1{match.path}/portraits", headers=asking).status_code == 404


def test_a_rewind_keeps_portraits_but_hides_that_of_a_unit_which_then_never_joined(server):
    match = server.create(DUEL)
    start = match.state()["seq"]
    late = SCOUT | {"player": "aoi", "at": [0, 1]}
    match.rule(corrections=[{"type": "add_unit", "unit": late}])
    wolf, scout = set_portrait(match, "wolf", 1), set_portrait(match, "scout", 2, "aoi")
    assert portraits_of(match) == {"wolf": wolf, "scout": scout}
    match.rule(rewind_to=start)
    assert portraits_of(match) == {"wolf": wolf}


def test_a_drafts_portraits_are_there_from_the_start_and_go_if_it_is_discarded(server):
    def drafted():
        made = body_of(server.post("/drafts", ORGANISER_TOKEN, DUEL | {"spectator_delay_s": 600}), 201)
        draft = RemoteMatch(server, made["id"], made["tokens"])
        draft.path = f"/drafts/{draft.id}"
        return draft, {"wolf": set_portrait(draft, "wolf", 1, "aoi"), "horn": set_portrait(draft, "horn", 2)}

    draft, both = drafted()
    assert portraits_of(draft, "aoi") == {"wolf": both["wolf"]}
    assert send_portrait(draft, "horn", photograph(), "aoi").status_code == 404
    body_of(draft.post("start", revision=1), 201)
    assert portraits_of(RemoteMatch(server, draft.id, {})) == both
    assert send_portrait(draft, "wolf", photograph(), "aoi").status_code == 409

    draft, _ = drafted()
    server.request("DELETE", draft.path, ORGANISER_TOKEN)
    assert held_by(server, draft) == []


def test_a_teams_portraits_go_with_it_from_round_to_round_until_they_are_removed(server):
    cup = RemoteTournament(server, "abcd", system="round_robin")

    def next_round():
        fixtures = cup.pair()
        for fixture in fixtures:
            fixture.concede(fixture.red)
        return {team: fixture for fixture in fixtures for team in (fixture.red, fixture.blue)}

    def portrait(matches, team):
        return portraits_of(matches[team], team).get(f"{team}-scout")

    first = next_round()
    old = {team: set_portrait(first[team], f"{team}-scout", shade, team) for shade, team in enumerate("abcd")}
    first["d"].set_private(True)
    hidden = {first["d"].red, first["d"].blue}
    second = next_round()
    assert {team: portrait(second, team) for team in "abcd"} == old | dict.fromkeys(hidden)

    one, other = sorted(set("abcd") - hidden)
    remove_picture(second[other], old[other])
    assert portrait(first, other) is None
    new = set_portrait(second[one], f"{one}-scout", 9, one)
    third = next_round()
    assert [portrait(each, one) for each in (first, second, third)] == [old[one], new, new]
    assert portrait(third, other) is None
    remove_portrait(third[one], f"{one}-scout", one)
    assert [portrait(each, one) for each in (first, second, third)] == [old[one], None, None]
