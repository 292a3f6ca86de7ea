"""Checking server and joint dice against the seeds that were committed to before they were rolled."""

import re
from collections.abc import Sequence

from msgspec import Struct

from domain.model.dice import commitment_to, die
from domain.model.events import match as events
from domain.model.vocabulary import Side
from domain.record.findings import Aspect, Finding, Note, failed, unchecked, verified
from domain.record.lines import Recorded

_OF_DICE = frozenset(
    {events.DiceCommitted, events.DiceRevealed, events.DiceRolled, events.SideReadied, events.ShareGiven}
)


class _Run(Struct):
    """All that happened under one commitment. `faces` are pairs of an event's `seq` and a die."""

    commitment: str
    nonces: dict[Side, str] = {}
    faces: list[tuple[int, int]] = []
    revealed: Recorded | None = None


def check_dice(record: Sequence[Recorded], *, joint: bool) -> list[Finding]:
    """That a share is the one that was sealed is a rule, and so is left to the audit."""
    # Most events aren't of the dice, and a `match` is slow to find that out.
    of_dice = [recorded for recorded in record if type(recorded.event) in _OF_DICE]
    runs: list[_Run] = []
    used: set[str] = set()
    for recorded in of_dice:
        match recorded.event:
            case events.DiceRolled(faces) if runs:
                runs[-1].faces.extend([(recorded.seq, face) for face in faces])
            case events.DiceCommitted(commitment):
                if commitment in used:
                    return [_first_fault(runs) or failed(Aspect.DICE, Note.SEED_REUSED, recorded.seq)]
                used.add(commitment)
                runs.append(_Run(commitment))
            case events.SideReadied(side, nonce) | events.ShareGiven(side=side, share=nonce) if runs:
                runs[-1].nonces[side] = nonce
            case events.DiceRevealed() if runs:
                runs[-1].revealed = recorded
    if not runs:
        return [unchecked(Aspect.DICE, Note.REAL_DICE)]
    if (fault := _first_fault(runs)) is not None:
        return [fault]
    return _joint_tally(runs) if joint else _tally(runs)


def _tally(runs: list[_Run]) -> list[Finding]:
    shown = [len(run.faces) for run in runs if run.revealed]
    hidden = [len(run.faces) for run in runs if not run.revealed]
    findings = [verified(Aspect.DICE, Note.DICE_MATCH, count=sum(shown))] if shown else []
    return findings + ([unchecked(Aspect.DICE, Note.SEED_UNREVEALED, count=sum(hidden))] if hidden else [])


def _joint_tally(runs: list[_Run]) -> list[Finding]:
    shown = sum(len(run.faces) for run in runs if run.revealed)
    if not shown:
        return [unchecked(Aspect.DICE, Note.NOTHING_ROLLED)]
    return [verified(Aspect.DICE, Note.JOINT_DICE_MATCH, count=shown)]


def _first_fault(runs: list[_Run]) -> Finding | None:
    return next(filter(None, map(_fault_in, runs)), None)


def _fault_in(run: _Run) -> Finding | None:
    if run.revealed is None or not isinstance(reveal := run.revealed.event, events.DiceRevealed):
        return None
    if (
        not re.fullmatch("[0-9a-f]{64}", reveal.seed)
        or commitment_to(bytes.fromhex(reveal.seed)) != run.commitment
    ):
        return failed(Aspect.DICE, Note.WRONG_SEED, run.revealed.seq)
    seed = bytes.fromhex(reveal.seed)
    nonces = dict.fromkeys(Side, "") | run.nonces
    for number, (seq, face) in enumerate(run.faces):
        if (due := die(seed, nonces, number)) != face:
            return failed(Aspect.DICE, Note.WRONG_DIE, seq, due=due, found=face)
    return None
