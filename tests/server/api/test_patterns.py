import pytest

from tests.support.sheets import DUEL


@pytest.mark.parametrize(
    ("what", "body", "said"),
    [
        ("declarations", {"type": "move", "unit": "狼"}, "Expected an id: up to 40 ASCII letters"),
        ("declarations", {"type": "ready", "nonce": "xyz"}, "Expected 16 to 128 lower-case hex digits"),
        (
            "declarations",
            {"type": "adjudicate", "unit": "wolf", "label": "a\nb"},
            "Expected one line of text",
        ),
        ("rulings", {"reason": "  "}, "Expected some text, with no control characters - at `$.reason`"),
    ],
)
def test_text_of_the_wrong_shape_is_refused_in_words(server, what, body, said):
    answer = server.create(DUEL).post(what, body)
    assert (answer.status_code, answer.json()["detail"][: len(said)]) == (400, said)
