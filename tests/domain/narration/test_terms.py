import pytest

from domain.narration import Language, terms
from domain.setup.units import Player
from domain.vocabulary import Side


@pytest.mark.parametrize(
    ("player_id", "name", "english", "japanese"),
    [
        ("red", None, "Red player", "赤軍プレイヤー"),
        ("red-5", None, "Red player 5", "赤軍プレイヤー5"),
        ("red-5", "Fox", "Fox", "Fox"),
        ("red-fox", None, "red-fox", "red-fox"),
    ],
)
def test_a_stock_player_with_no_name_is_called_after_their_side(player_id, name, english, japanese):
    player = Player(id=player_id, name=name, side=Side.RED)
    assert [terms(language).name_of(player) for language in (Language.EN, Language.JA)] == [english, japanese]
