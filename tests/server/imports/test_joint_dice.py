from server.cli.main import main
from tests.support.devices import Device, signed_duel, types_of
from tests.support.porting import adopt, imported
from tests.support.sheets import SHOOT


def test_an_adopted_match_keeps_its_keys_drops_its_waiting_roll_and_plays_on(server, empty_server):
    match, aoi, ren, _ = signed_duel(server)
    aoi.declare(SHOOT)
    aoi.share()

    moved = adopt(empty_server, imported(empty_server, match.get("export").content))

    assert types_of(moved.events())[-3:] == ["match_adopted", "roll_abandoned", "dice_committed"]
    assert Device(moved, "ren").send("declarations", {"type": "ready", "next": ren.seal()}).status_code == 422
    aoi.match = ren.match = moved
    assert "link_used" in types_of(aoi.ready())
    ren.ready()
    aoi.declare(SHOOT)
    ren.share()
    assert "dice_rolled" in types_of(aoi.share())


def test_a_signer_is_held_against_each_match_of_an_archive_that_they_are_in(empty_server, tmp_path, capsys):
    _, aoi, *_ = signed_duel(empty_server)
    empty_server.create(scenario="hex-skirmish")
    (tmp_path / "all.zip").write_bytes(empty_server.get("/export").content)

    def status(signer):
        return main(["verify", str(tmp_path / "all.zip"), "--signer", signer])

    assert [status(f"{who}={aoi.key}") for who in ("aoi", "ren", "rem")] == [0, 1, 1]
    assert "“rem”, who is in none of its matches" in capsys.readouterr().out
