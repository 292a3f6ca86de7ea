"""A referee who rules, undoes, amends and pauses at random. FLATTOP_RANDOM_MATCHES=200 is a long hunt."""

from collections import Counter
from datetime import timedelta
from random import Random

import pytest
from msgspec.json import encode
from msgspec.structs import asdict, replace

from domain.advice.ruling import preview_ruling
from domain.audit.case_file import case_file
from domain.audit.verify import verify
from domain.model.corrections import AddPlayer
from domain.model.deadlines import Deadline, Remedy
from domain.model.declarations import Claim, Decline, EndPhase
from domain.model.events import match as events
from domain.model.refusal import Refusal
from domain.model.rulings import Amendment, RuledResult, Ruling
from domain.model.setup.units import Player
from domain.model.state import snapshot
from domain.model.vocabulary import Side
from domain.projection import project
from domain.projection.lineage import Lineage, with_faces
from domain.record.chain import timestamp
from domain.record.lines import read_line
from domain.rules.referee.reentry import NoLongerFits
from domain.rules.referee.undo import undo_last, undo_ruling
from domain.text.narration import Language, Narrator, explain_refusal
from tests.domain.test_random_play import HUNT, RandomPlay
from tests.support.guesswork import Guesser
from tests.support.table import DOLLS, HEXES, MACHINES

# A preview can't show a seed, or know the moment at which the ruling will be made.
CLOSING = (
    events.DiceCommitted,
    events.DiceRevealed,
    events.ClockStarted,
    events.ClockStopped,
    events.TimersSet,
)


def ruling(**fields):
    return Ruling(reason="So ruled.", **fields)


def standing(entries):
    return Counter(encode(with_faces(entry)) for entry in entries)


def position(match):
    """All that a ruling can change and a take-back must put right."""
    clock, verdicts = match.ledger.clock, [case.verdict for case in match.ledger.disputes]
    return match.game, clock.turn_limit, clock.time_limit_s, clock.last_turn, match.ledger.paused, verdicts


class RandomReferee(RandomPlay):
    def take_a_turn(self):
        self.now += timedelta(seconds=self.random.choice([1, 1, 1, 400]))
        moves = [self.take_an_option] * 8 + [self.move_on, self.referee_rules] * 2
        moves += [self.admit, self.pause, self.set_limits, self.award, self.amend, self.uphold, self.mishap]
        moves += [self.undo, self.take_back] * 2
        self.random.choice(moves)(Guesser(self.random, self.match))

    def referee_rules(self, guess):
        self.rule_and_waver(guess.ruling())

    def admit(self, guess):
        player = Player(id=f"late-{self.match.seq}", side=guess.one(Side))
        self.rule_and_waver(ruling(corrections=(AddPlayer(player),)))

    def pause(self, _):
        self.rule_and_waver(ruling(pause=not self.match.ledger.paused))

    def set_limits(self, guess):
        self.rule_and_waver(ruling(**guess.one([{"call_time": True}, {"extend_turns": 2}, {"extend_s": 60}])))

    def award(self, guess):
        if self.rule(ruling(result=RuledResult(guess.one([None, *Side]), forfeit=True))):
            entries = standing(self.match.entries())
            self.undo(guess)
            assert standing(self.match.entries()) == entries

    def amend(self, guess):
        for entry in self.random.sample(recent := list(self.match.entries())[:6], min(1, len(recent))):
            faces = getattr(entry.act, "dice", ())
            retyped = faces and replace(entry.act, dice=tuple(self.random.randint(1, 6) for _ in faces))
            self.rule_and_waver(ruling(amend=Amendment(entry.seq, guess.maybe(retyped, 0.7) or None)))

    def undo(self, _):
        if undo := undo_last(Lineage(self.match)):
            players = set(self.match.game.players)
            if self.rule(ruling(**asdict(undo))) and undo.keep_roster:
                assert set(self.match.game.players) == players

    def take_back(self, guess):
        lineage = Lineage(self.match)
        if offered := [seq for seq in lineage.rulings if undo_ruling(lineage, seq)]:
            seq = guess.one(offered[-5:])
            assert self.rule_and_waver(ruling(take_back=seq))

    def uphold(self, guess):
        """The remedy that a case file offers never brings back what has been voided."""
        disputed = self.match.seq + 1
        if not self.attempt(guess.dispute(), "referee"):
            return
        self.undo(guess) if guess.one([True, False]) else self.amend(guess)
        record = [read_line(line) for line in self.record]
        undo = case_file(record, lambda seq: project(record[:seq]), disputed).undo
        if undo is not None:
            entries = standing(self.match.entries())
            assert self.rule(ruling(dispute=disputed, **asdict(undo)))
            assert undo.take_back or not standing(self.match.entries()) - entries

    def rule_and_waver(self, made):
        """Taking a ruling back at once leaves all as it was, and taking that back restores the ruling."""
        before, seq = position(self.match), self.match.seq + 1
        if not self.rule(made):
            return False
        after = position(self.match)
        while self.random.random() < 0.3 and undo_ruling(Lineage(self.match), seq):
            taken_back, seq = seq, self.match.seq + 1
            assert self.rule(ruling(take_back=taken_back), may_drop=False)
            assert position(self.match) == before
            before, after = after, before
        return True

    def rule(self, made, *, may_drop=True):
        """As a page does: preview it, drop what no longer fits, and make it. Says whether it was accepted."""
        before, dice = self.match, self.dice()
        outcome = self.decided(made, "referee", dice)
        try:
            forecast = preview_ruling(before, made, "referee", timestamp(self.now))
        except Refusal as refusal:
            forecast = refusal
        assert dice.drawn == 0
        if isinstance(outcome, Refusal):
            for language in Language:
                assert explain_refusal(forecast, language, before) == explain_refusal(
                    outcome, language, before
                )
            return may_drop and isinstance(outcome, NoLongerFits) and self.rule(dropping(made, outcome))
        self.keep(outcome, dice)
        self.check_forecast(forecast, before, outcome)
        return True

    def check_forecast(self, forecast, before, commit):
        match = commit.match
        foreseen = len(forecast.events)
        assert tuple(forecast.events) == commit.events[:foreseen]
        assert all(isinstance(line.event, CLOSING) for line in commit.events[foreseen:])
        assert position(forecast.match) == position(match)
        expected = standing(before.entries()) - standing(forecast.removed) + standing(forecast.added)
        assert standing(match.entries()) == expected
        voided = Lineage(match).voided_rulings - Lineage(before).voided_rulings
        assert set(forecast.voids) == voided - {before.seq + 1}
        assert not any(type(line.event) is events.DiceRolled for line in commit.events if self.seed)

    def attempt(self, command, by):
        if isinstance(command, Ruling) and by == "referee":
            return self.rule(command)
        return super().attempt(command, by)


def dropping(made, refusal):
    misfits = tuple(misfit.entry.seq for misfit in refusal.misfits)
    assert not set(misfits) & {*made.drop, *(made.amend.drop if made.amend else ())}
    if made.amend:
        return replace(made, amend=replace(made.amend, drop=(*made.amend.drop, *misfits)))
    return replace(made, drop=(*made.drop, *misfits))


@pytest.mark.parametrize("seed", range(HUNT or 2))
@pytest.mark.parametrize("dice", ["server", "table"])
@pytest.mark.parametrize(("scenario", "tape"), [(DOLLS, True), (MACHINES, False), (HEXES, False)])
def test_each_preview_is_what_then_happens_and_the_record_verifies(scenario, tape, dice, seed):
    referee = RandomReferee(scenario, tape, dice, Counter())
    referee.set_up(Random(seed))
    for _ in range(100):
        referee.take_a_turn()

    report = verify(referee.record)
    assert report.failures == []
    assert snapshot(report.match) == snapshot(referee.match)
    for language in Language:
        assert all(line.text for line in Narrator(referee.match, language).lines(report.events))
    assert all(referee.seen[name] for name in ("rewound", "ruling_taken_back")), referee.seen


class RandomLeague(RandomReferee):
    def take_a_turn(self):
        super().take_a_turn()
        side, seq = self.random.choice(list(Side)), self.match.seq
        if captain := self.match.game.captain(side):
            tried = self.random.choice([Claim(), EndPhase(side=side.enemy), Decline(side=side.enemy)])
            self.attempt(tried, captain)
        assert self.match.seq == seq or any(type(line.event) is events.DeadlineMissed for line in self.last)
        running = {timer.side for timer in self.match.ledger.timers if timer.running_since}
        assert running == set(self.match.waiting_for)


@pytest.mark.parametrize("seed", range(HUNT or 1))
@pytest.mark.parametrize("dice", ["server", "table"])
@pytest.mark.parametrize("remedy", Remedy)
def test_the_same_holds_with_a_deadline_and_time_runs_for_just_those_who_are_awaited(remedy, dice, seed):
    league = RandomLeague(DOLLS, True, dice, Counter())
    league.deadline = Deadline(300, remedy)
    league.set_up(Random(seed))
    for _ in range(120):
        league.take_a_turn()

    assert verify(league.record).failures == []
    assert league.seen["deadline_missed"] or seed, "The usual run must meet a missed deadline."
