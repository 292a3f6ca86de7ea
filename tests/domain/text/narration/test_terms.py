import pytest

from domain.model.rolls import Factor, Modifier, limited
from domain.model.setup.units import Player
from domain.model.vocabulary import Side
from domain.record.findings import Aspect, Note, verified
from domain.text.narration import Language, terms
from domain.text.narration.proof import tell_finding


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


@pytest.mark.parametrize("note", [Note.DICE_MATCH, Note.SEED_UNREVEALED])
def test_a_finding_counts_its_dice_only_if_there_are_any(note):
    def told(count, language=Language.EN):
        return tell_finding(terms(language), verified(Aspect.DICE, note, count=count)).text

    assert "0" not in told(0) + told(0, Language.JA)
    assert "1 die" in told(1)
    assert "2 dice" in told(2)


@pytest.mark.parametrize(
    ("rating", "english", "japanese"),
    [(0, "raised to the minimum", "下限による補正"), (6, "cut to the maximum", "上限による補正")],
)
def test_a_limit_says_which_one_applied(rating, english, japanese):
    _, limit = limited((Modifier(Factor.RATING, rating),), least=1, most=5)
    assert [terms(language).factor(limit) for language in (Language.EN, Language.JA)] == [english, japanese]
