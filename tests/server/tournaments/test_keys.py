"""A tournament hands its safeguards to its matches, and shows where somebody's key changed."""

from copy import copy
from unittest.mock import patch

from server.matches.cache import MatchCache
from tests.support.client import ORGANISER_TOKEN, body_of
from tests.support.devices import Device
from tests.support.sheets import END_PHASE
from tests.support.tournaments import RemoteTournament

CONCEDE = {"type": "concede"}


def moved(device, match):
    """The same device, in another match."""
    there = copy(device)
    there.match = match
    return there


def match_of(team, fixtures):
    return next(fixture for fixture in fixtures if team in (fixture.red, fixture.blue))


def changes(cup, by=None):
    return [
        [(c["author"], c["kind"], c["before"], c["after"]) for c in paired.get("key_changes", ())]
        for paired in cup.read("pairings", by)["rounds"]
    ]


def test_joint_dice_signatures_and_head_referees_reach_the_matches_and_the_archive_imports(
    server, empty_server
):
    referees = [{"id": "referee"}, {"id": "mori", "head": True}]
    cup = RemoteTournament(server, "ab", dice="joint", signatures="required", referees=referees)
    cup.commit("referees", {"id": "sato", "head": True})
    [match] = cup.pair()
    setup = match.events()[0]["data"]["setup"]
    assert (setup["dice"], setup["signatures"]) == ("joint", "required")
    assert setup["referees"] == [*referees, {"id": "sato", "head": True}]

    assert match.post("declarations", {"type": "ready", "next": "a" * 64}, "a").status_code == 422
    red, blue = Device(match, match.red), Device(match, match.blue)
    for captain in (red, blue):
        captain.ready()
    blue.declare(CONCEDE)
    assert "key_changes" not in cup.read("pairings")["rounds"][0]

    # An import verifies each match, and audits the tournament's record against them.
    archive = cup.get("export", "organiser").content
    body_of(empty_server.request("POST", "/imports", ORGANISER_TOKEN, content=archive), 200)
    assert empty_server.get(f"{cup.path}/standings").json()["rows"][0]["team"] == match.red


def test_every_kind_of_change_is_listed_once_under_its_round_with_no_replay(server):
    cup = RemoteTournament(server, "abcd", system="round_robin")
    first, second, third = cup.pair(), cup.pair(), cup.pair()
    one, two, three = (match_of("a", fixtures) for fixtures in (first, second, third))
    phone, tablet, laptop = Device(one, "a"), Device(two, "a"), Device(two, "a")
    referee, spare = Device(one, "referee"), Device(one, "referee")

    referee.declare(END_PHASE)
    phone.declare(CONCEDE)
    assert changes(cup) == [[], [], []]

    tablet.declare({"type": "standing_order", "unit": "a-scout", "order": "never"})
    disputed = laptop.dispute(2)[0]["seq"]
    laptop.dispute(1)
    moved(referee, two).rule(accept_key={"author": "a", "key": laptop.key})
    laptop.declare(CONCEDE)
    three.concede("a")
    spare.dispute(2)
    body_of(one.post("keys", {"author": "referee", "key": spare.key}, "organiser"), 201)

    expected = [
        [("referee", kind, referee.key, spare.key) for kind in ("signer_differs", "key_vouched")],
        [
            ("a", "key_claimed", phone.key, tablet.key),
            ("a", "signer_differs", tablet.key, laptop.key),
            ("a", "key_accepted", tablet.key, laptop.key),
        ],
        [("a", "signer_differs", laptop.key, None)],
    ]
    assert changes(cup) == expected
    listed = cup.read("pairings")["rounds"][1]["key_changes"][1]
    assert (listed["match"], listed["seq"]) == (two.id, disputed)
    with patch.object(MatchCache, "current", side_effect=AssertionError):
        assert changes(cup) == expected


def test_a_change_is_shown_only_to_those_who_may_see_both_keys(server):
    cup = RemoteTournament(server, "abcd", system="round_robin", spectator_delay_s=3600)
    one, two = match_of("a", cup.pair()), match_of("a", cup.pair())
    phone, tablet = Device(one, "a"), Device(two, "a")
    phone.declare(CONCEDE)
    tablet.declare({"type": "standing_order", "unit": "a-scout", "order": "never"})
    shown = [[], [("a", "key_claimed", phone.key, tablet.key)]]
    assert (changes(cup, "referee"), changes(cup)) == (shown, [[], []])

    tablet.declare(CONCEDE)
    assert changes(cup) == shown
    for hidden, other in ((one, two), (two, one)):
        hidden.set_private(True)
        other.set_private(False)
        assert (changes(cup, "organiser"), changes(cup)) == (shown, [[], []])


def test_a_flood_of_keys_is_cut_short(server):
    cup = RemoteTournament(server, "ab")
    [match] = cup.pair()
    for _ in range(13):
        Device(match, "referee").rule(extend_turns=1)
    assert len(changes(cup)[0]) == 10
