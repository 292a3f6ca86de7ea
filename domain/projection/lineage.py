"""Where each step of a match came from, however often it was entered again, and what each ruling left."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import groupby, pairwise, takewhile
from typing import TypeAlias

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from domain.model.corrections import Correction
from domain.model.declarations import Declaration, Spoken
from domain.model.rule_ids import AWARDED
from domain.model.rulings import Ruling
from domain.model.state import Award, Checkpoint, Entry, Match, Step, steps_back_from

_Key: TypeAlias = tuple[int, bytes]


class PastCommit(Struct, frozen=True):
    seq: int
    ruling: Ruling | None
    before: Checkpoint
    after: Checkpoint


class Difference(Struct, frozen=True):
    """Both are in the order of play. A step that has only been entered again is in neither."""

    removed: list[Step]
    added: list[Step]


def with_faces(entry: Entry) -> Declaration | Correction:
    """With its `dice`, whoever rolled them."""
    if not isinstance(entry.act, Spoken):
        return entry.act
    return replace(entry.act, dice=tuple(face for roll in entry.rolls for face in roll.faces))


def declaration_in(step: Step | None) -> Declaration | None:
    return step.act if isinstance(step, Entry) and isinstance(step.act, Spoken) else None


def in_order(last: Step | None) -> list[Step]:
    return list(steps_back_from(last))[::-1]


class Lineage:
    """Making one walks through the whole match, so make one for each question, and not for each step."""

    def __init__(self, match: Match) -> None:
        self.match = match
        last_turn, checkpoint = match.ledger.clock.last_turn, match.checkpoint
        is_awaited = match.waiting is not None
        self.checkpoints = [
            Checkpoint(match.seq, match.game, match.step, last_turn, match.seq + 1, None, None, is_awaited)
        ]
        while checkpoint is not None:
            self.checkpoints.append(checkpoint)
            checkpoint = checkpoint.previous
        self.checkpoints.reverse()
        openings = [next(group) for _, group in groupby(self.checkpoints, key=lambda each: each.commit)]
        self.commits = [
            PastCommit(before.commit, before.ruling, before, after) for before, after in pairwise(openings)
        ]
        self.rulings = {commit.seq: commit.ruling for commit in self.commits if commit.ruling}

    def commit_of(self, seq: int) -> PastCommit:
        """For any event after the match's first commit."""
        return self.commits[bisect_left(self.commits, seq + 1, key=lambda commit: commit.seq) - 1]

    @cached_property
    def steps(self) -> dict[int, Step]:
        """All that there have been, voided or not, in the order of the record."""
        steps: dict[int, Step] = {}
        for checkpoint in self.checkpoints:
            for step in takewhile(lambda each: each.seq not in steps, steps_back_from(checkpoint.step)):
                steps[step.seq] = step
        return dict(sorted(steps.items()))

    def first(self, step: Step) -> int:
        """The `seq` at which it was first entered."""
        return self._firsts[step.seq]

    def origin(self, step: Step) -> int:
        """The `seq` of the declaration or the ruling that first made it."""
        return self.commit_of(self.first(step)).seq

    def first_made(self, step: Step) -> Checkpoint:
        """What the commit that first made it found."""
        return self.commit_of(self.first(step)).before

    def as_it_stands(self, step: Step) -> Step | None:
        """The step itself, or what it has been entered again as. None if it has been voided."""
        first = self.first(step)
        same = [each for each in steps_back_from(self.match.step) if self.first(each) == first]
        return same[-1] if same else None

    @cached_property
    def _firsts(self) -> dict[int, int]:
        amended = dict(pair for seq in self.rulings for pair in _carried_over(self.commit_of(seq)))
        firsts: dict[int, int] = {}
        for seq, step in self.steps.items():
            source = self.steps.get(step.replaces or amended.get(seq, 0))
            # A declaration that an amendment has put in the place of a correction owes nothing to it.
            is_new = source is None or (declaration_in(step) is None) != (declaration_in(source) is None)
            firsts[seq] = seq if source is None or is_new else firsts.get(source.seq, seq)
        return firsts

    def difference(self, old: Step | None, new: Step | None) -> Difference:
        """Between the games that were built up to two steps."""
        olds: list[Step] = []
        news: list[Step] = []
        while (old_seq := old.seq if old else 0) != (new_seq := new.seq if new else 0):
            if old and old_seq > new_seq:
                olds.append(old)
                old = old.previous
            elif new:
                news.append(new)
                new = new.previous
        return Difference(self._without(olds[::-1], news), self._without(news[::-1], olds))

    def _without(self, steps: list[Step], others: Iterable[Step]) -> list[Step]:
        matched, left = Counter(map(self._key, others)), []
        for step in steps:
            matched[key := self._key(step)] -= 1
            if matched[key] < 0:
                left.append(step)
        return left

    def _key(self, step: Step) -> _Key:
        content = step.result if isinstance(step, Award) else with_faces(step)
        return self.first(step), msgspec.json.encode(content)

    @cached_property
    def _standing(self) -> set[_Key]:
        return {self._key(step) for step in steps_back_from(self.match.step)}

    def stands_whole(self, last: Step | None) -> bool:
        """Whether this step and all before it still stand, if only by being entered again."""
        return last is None or last.seq in self._whole

    @cached_property
    def _whole(self) -> set[int]:
        whole: set[int] = set()
        for seq, step in self.steps.items():
            if (step.previous is None or step.previous.seq in whole) and self._key(step) in self._standing:
                whole.add(seq)
        return whole

    @cached_property
    def _standing_origins(self) -> set[int]:
        return {self.origin(step) for step in steps_back_from(self.match.step)}

    @cached_property
    def voided_rulings(self) -> set[int]:
        """Those that were taken back, or have had all that they did undone by a rewind or an amendment."""
        taken_back = {note.seq for note in self.match.ledger.rulings if note.taken_back}
        return {
            seq
            for seq, ruling in self.rulings.items()
            if seq not in self._standing_origins
            and (seq in taken_back or (not _is_lasting(ruling) and self._is_undone(seq)))
        }

    def _is_undone(self, seq: int) -> bool:
        commit = self.commit_of(seq)
        did = self.difference(commit.before.step, commit.after.step)
        removed, added = set(map(self._key, did.removed)), set(map(self._key, did.added))
        return bool(removed or added) and removed <= self._standing and not added & self._standing


def _is_lasting(ruling: Ruling) -> bool:
    """Whether it has a part in the ledger, which no rewind reaches."""
    parts = (ruling.dispute, ruling.appoint, ruling.take_back, ruling.call_time, ruling.extends)
    return any((*parts, ruling.accept_key, ruling.renew_dice, ruling.set_clock)) or ruling.pause is not None


def _carried_over(commit: PastCommit) -> Iterator[tuple[int, int]]:
    """An amendment's corrections and result don't say what they replace. This pairs each with its source."""
    amendment = commit.ruling and commit.ruling.amend
    if not amendment:
        return
    former, result = in_order(commit.before.step), commit.before.game.result
    kept = [
        step.seq
        for step in former
        if isinstance(step, Entry) and not declaration_in(step)
        if step.seq > amendment.seq and step.seq not in amendment.drop
    ]
    if result is not None and result.rule in AWARDED:
        kept += [step.seq for step in former if isinstance(step, Award)][-1:]
    made = (step for step in in_order(commit.after.step) if step.seq > commit.seq)
    yield from zip((step.seq for step in made if not declaration_in(step)), kept, strict=False)
