import hashlib
from concurrent.futures import ThreadPoolExecutor

from tests.support.client import ORGANISER_TOKEN, body_of
from tests.support.pictures import add_picture, photograph, remove_picture, send_picture
from tests.support.porting import unzipped
from tests.support.sheets import DUEL


def plea(*pictures):
    return {"seq": 1, "reason": "See the tape.", "pictures": pictures}


def test_a_picture_is_seen_only_by_those_who_may_see_an_event_that_names_it(server):
    match, other = server.create(DUEL, spectator_delay_s=600), server.create(DUEL)
    picture = add_picture(match, photograph())
    path = f"pictures/{picture}"
    assert match.get(path, "aoi").status_code == 404
    assert "Upload it" in body_of(other.post("disputes", plea(picture), "ren"), 409)["detail"]

    body_of(match.post("disputes", plea(picture), "ren"), 201)
    shown = match.get(path, "aoi")
    assert hashlib.sha256(shown.content).hexdigest() == picture
    assert shown.headers["content-type"] == "image/jpeg"
    assert (shown.headers["cache-control"], shown.headers["x-content-type-options"]) == (
        "no-store",
        "nosniff",
    )
    assert match.get(path).status_code == other.get(path, "ren").status_code == 404
    assert list(unzipped(match.get("export", format="zip").content)) == [f"matches/{match.id}.jsonl"]

    match.rule(result={"winner": "red"})
    assert match.get(path).content == shown.content
    match.set_private(True)
    assert (match.get(path).status_code, match.get(path, "aoi").status_code) == (404, 200)


def test_a_removed_picture_stays_removed_and_a_retry_still_gets_its_first_answer(server):
    match = server.create(DUEL)
    picture = add_picture(match, photograph())
    first = body_of(match.post("disputes", plea(picture), "ren", key="once"), 201)

    assert [remove_picture(match, each).status_code for each in (picture, picture, "0" * 64)] == [
        204,
        204,
        404,
    ]

    assert "removed" in body_of(match.get(f"pictures/{picture}"), 410)["detail"]
    assert body_of(match.post("disputes", plea(picture), "ren", key="once"), 201) == first
    statement = {"dispute": first["events"][0]["seq"], "text": "Again.", "pictures": [picture]}
    assert "removed" in body_of(match.post("statements", statement, "ren"), 409)["detail"]
    assert "removed" in body_of(send_picture(match, photograph()), 409)["detail"]


def test_uploads_are_bounded_for_each_person_and_a_repeat_is_free(server):
    match = server.create(DUEL)
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda shade: send_picture(match, photograph(shade)), range(42)))
    assert sorted(answer.status_code for answer in answers) == [201] * 40 + [409] * 2

    assert add_picture(match, photograph(0)) == answers[0].json()["picture"]
    assert send_picture(match, photograph(size=(9, 9)), "aoi").status_code == 201
    remove_picture(match, answers[0].json()["picture"])
    assert send_picture(match, photograph(size=(20, 20))).status_code == 201
    assert send_picture(match, bytes(25 * 2**20 + 1), "aoi").status_code == 413
    assert send_picture(match, b"no picture", "aoi").status_code == 400
    server.request("DELETE", f"{match.path}/tokens/aoi", ORGANISER_TOKEN)
    assert send_picture(match, photograph(), "aoi").status_code == 401
