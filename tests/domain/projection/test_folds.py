"""Every event is either folded into the state, or is known to change nothing."""

from domain.projection.folds import GAME_FOLDS, LEDGER_FOLDS
from domain.record.lines import EVENT_NAMES

SHAPE_THE_HISTORY = {"match_created", "declared", "redeclared"}
ONLY_TELL_THE_STORY = {
    "attack_hit",
    "attack_missed",
    "damage_multiplied",
    "damage_stopped",
    "deadline_missed",
    "dice_kept",
    "effect_ignored",
    "launch_stopped",
    "link_used",
    "match_resumed",
    "modifier_added",
    "nothing_suffered",
    "part_struck",
    "rule_waived",
    "signer_differs",
    "unit_substituted",
}


def test_every_event_has_a_fold_or_is_knowingly_inert():
    unfolded = {name for kind, name in EVENT_NAMES.items() if kind not in GAME_FOLDS | LEDGER_FOLDS}
    assert unfolded == SHAPE_THE_HISTORY | ONLY_TELL_THE_STORY
