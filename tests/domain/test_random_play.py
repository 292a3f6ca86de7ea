"""Random play, legal and illegal. For a long hunt: FLATTOP_RANDOM_MATCHES=200 pytest on this file."""

import os
from collections import Counter
from datetime import timedelta
from itertools import product
from random import Random

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test
from msgspec.json import encode
from msgspec.structs import replace

from domain.advice.options import options, side_options
from domain.advice.preview import preview
from domain.audit.minefields import minefield_rolls
from domain.audit.shots import Damage, shots_of
from domain.audit.summary import summary_of
from domain.audit.verify import verify
from domain.model import declarations as say
from domain.model.dice import SealedDice
from domain.model.events.match import DiceCommitted, DiceRolled
from domain.model.facts import Facts
from domain.model.refusal import DiceNeeded, Refusal
from domain.model.rulings import Resume, Ruling
from domain.model.setup.scenario import SCENARIOS
from domain.model.state import snapshot
from domain.projection import apply, begin
from domain.projection.voided import is_voided, voided_spans
from domain.record.chain import timestamp
from domain.record.lines import read_line
from domain.rules.decide import create_match, decide, try_out
from domain.text.narration import Language, Narrator, explain_refusal
from domain.text.narration.summary import tell_summary
from tests.support.close_quarters import close_quarters
from tests.support.guesswork import Guesser
from tests.support.listed import offers
from tests.support.table import DOLLS, HEXES, MACHINES, START, parsed

HUNT = int(os.environ.get("FLATTOP_RANDOM_MATCHES", "0"))
ONWARD = (say.Ready, say.RollFirst, say.Decline, say.EndPhase)
CHORES = (*ONWARD, say.Done, say.Concede, say.SetOrder, say.Purge)
RANDOMS = st.integers(0, 2**32).map(Random)


class WatchedDice:
    def __init__(self, seed, spare):
        self.sealed, self.drawn = SealedDice(seed, spare), 0
        self.commit, self.reveal = self.sealed.commit, self.sealed.reveal

    def draw(self, nonces, number):
        self.drawn += 1
        return self.sealed.draw(nonces, number)


class RandomPlay(RuleBasedStateMachine):
    deadline = None

    def __init__(self, scenario, tape, dice, seen):
        super().__init__()
        self.kind, self.seen = (scenario, tape, dice), seen
        self.record, self.now, self.seed, self.replayed, self.sound = [], START, None, None, False

    @initialize(random=RANDOMS)
    def set_up(self, random):
        (scenario, tape, dice), self.random = self.kind, random
        # Every other match, so that even a short run has one of each.
        self.seen["matches"] += 1
        bodies = SCENARIOS[scenario].combat == "opposed" and self.seen["matches"] % 2 == 0
        odd = self.seen["matches"] % 2 == (dice == "table")
        terrain = odd and SCENARIOS[scenario].board == "hexes" and not tape
        setup = close_quarters(
            random, scenario, tape=tape, dice=dice, bodies=bodies, terrain=terrain, numbers=odd
        )
        setup, dice = replace(setup, deadline=self.deadline), self.dice()
        self.keep(create_match("00000000-0000-4000-8000-000000000000", setup, timestamp(START), dice), dice)

    @rule(moods=st.lists(st.sampled_from(range(16)), min_size=4, max_size=4))
    def play_on(self, moods):
        """One rule, because Hypothesis turns some rules off for a whole match, and play would stall."""
        steps = [self.take_an_option] * 7 + [self.guess] * 4 + [self.move_on] * 2
        steps += [self.referee_allows, self.referee_rules, self.mishap]
        self.sound = False
        for mood in moods:
            steps[(mood + self.random.randrange(16)) % 16](Guesser(self.random, self.match))

    def take_an_option(self, guess):
        """Whatever is listed is accepted: every option is tried, and one is played."""
        by, unit = guess.one(["referee", guess.unit.player]), guess.unit.id
        about = guess.one([unit] * 6 + [guess.unit.side.carrier_id])
        listed = options(self.match, by, about, brief=self.random.random() < 0.8)
        for option in listed:
            try_out(self.match, parsed(option.declaration, say.Declaration), by)
        lively = [option for option in listed if not isinstance(option.declaration, CHORES)]
        if not lively:
            self.move_on(guess)
            return
        kind = guess.one(dict.fromkeys(type(option.declaration) for option in lively))
        option = guess.one(option for option in lively if type(option.declaration) is kind)
        by = "referee" if option.needs_referee else by
        declaration = self.varied(option, guess)
        assert self.attempt(declaration, by), (declaration, by)
        self.check_odds_were_for_the_roll_made(option, declaration)

    def varied(self, option, guess):
        """With one of the choices that the option holds out."""
        declaration, hexes = option.declaration, not option.courses and option.ground and option.ground.hexes
        choices = [{}, *({"aim": each.aim} for each in option.aims)]
        choices += [{"legs": each.legs} for each in option.courses]
        choices += [{"angle": angle} for angle in option.angles or ()]
        choices += [{"at": each.at} if each.path is None else {"path": each.path} for each in hexes or ()]
        if choose := option.choose:
            draw = self.random.choices if choose.repeats else self.random.sample
            choices += [{"targets": tuple(draw(choose.among, k=guess.one([choose.fewest, choose.most])))}]
        if option.most_steps is not None:
            choices += [{"facts": replace(declaration.facts or Facts(), steps=option.most_steps)}]
        return replace(declaration, **guess.one(choices))

    def check_odds_were_for_the_roll_made(self, option, declaration):
        if option.checks and option.rolls and declaration == option.declaration:
            made = next(line.event for line in self.last if isinstance(line.event, DiceRolled))
            told = option.checks[0].roll
            assert (made.rule, made.target, made.modifiers) == (told.rule, told.target, told.modifiers)

    def guess(self, _):
        """Whatever is accepted was listed."""
        for _ in range(6):
            guess, before = Guesser(self.random, self.match), self.match
            declaration, by = guess.declaration(), guess.author()
            if self.attempt(declaration, by):
                about = declaration.unit if isinstance(declaration, say.ForUnit) else None
                listed = options(before, by, about, brief=about is None)
                assert any(offers(option, declaration, before) for option in listed), (declaration, by)
                return

    def referee_allows(self, guess):
        for _ in range(3):
            self.attempt(Guesser(self.random, self.match).by_a_referees_leave(), guess.author())

    def referee_rules(self, guess):
        self.attempt(guess.ruling(), guess.maybe(guess.author(), 0.1, "referee"))

    def mishap(self, guess):
        self.now += timedelta(seconds=guess.one([1, 60, 600]))
        if self.random.random() < 0.2:
            self.attempt(Resume(), "system")
        self.attempt(guess.dispute(), guess.author())
        self.referee_rules(guess)

    def move_on(self, guess=None):
        """No match gets stuck: until there is a result, something that takes it further is listed."""
        if self.match.ledger.paused:
            assert options(self.match, "referee") == []
            assert self.attempt(Ruling(reason="Play on.", pause=False), "referee")
        elif self.match.game.result is None:
            listed = [option.declaration for option in side_options(self.match, "referee")]
            assert self.attempt(next(each for each in listed if isinstance(each, ONWARD)), "referee")
        elif guess is not None:
            assert options(self.match, "referee") == []
            entries = [entry.seq for entry in self.match.entries()] or [2]
            self.attempt(Ruling(reason="Play it again.", rewind_to=guess.one(entries) - 1), "referee")

    def attempt(self, command, by):
        """Decide a command, with real dice rolled as they are asked for. Say whether it was accepted."""
        before, declared = encode(snapshot(self.match)), isinstance(command, say.Spoken)
        foreseen = self.previewed(command, by) if declared else None
        outcome = self.decided(command, by, dice := self.dice())
        while declared and isinstance(outcome, DiceNeeded):
            assert self.previewed(command, by).next_roll == outcome.roll
            faces = self.random.choices([1, 1, 2, 3, 4, 5, 6, 6], k=outcome.roll.count)
            command, by = replace(command, dice=(*command.dice, *faces)), "referee"
            outcome = self.decided(command, by, dice)
        if not isinstance(outcome, Refusal):
            assert not isinstance(foreseen, Refusal)
            self.keep(outcome, dice)
            return True
        assert (dice.drawn, encode(snapshot(self.match))) == (0, before)
        if declared:
            assert (foreseen.rule, foreseen.cause) == (outcome.rule, outcome.cause)
        assert all(explain_refusal(outcome, language, self.match) for language in Language)
        self.seen["refused"] += 1
        return False

    def decided(self, command, by, dice):
        try:
            return decide(self.match, command, by, timestamp(self.now), dice)
        except Refusal as refusal:
            return refusal

    def previewed(self, declaration, by):
        try:
            return preview(self.match, declaration, by, timestamp(self.now))
        except Refusal as refusal:
            return refusal

    def dice(self):
        return WatchedDice(self.seed, self.random.randbytes(32))

    def keep(self, commit, dice):
        """The state read back from the record's bytes is the live one."""
        self.match, self.last = commit.match, commit.events
        for line in commit.events:
            read = read_line(line.line)
            self.replayed = begin(read) if read.seq == 1 else apply(self.replayed, read)
            self.seed = dice.sealed.spare if isinstance(line.event, DiceCommitted) else self.seed
            self.record.append(line.line)
            self.seen[line.type] += 1
        assert snapshot(self.replayed) == snapshot(self.match)

    @invariant()
    def no_number_is_below_zero(self):
        for unit in self.match.game.units.values():
            rounds = [held.rounds or 0 for held in unit.weapons.values()]
            armor = [part.armor for part in unit.parts.values()]
            assert min(unit.hp or 0, unit.suit_hp, unit.sp, unit.missiles, *rounds, *armor) >= 0
        self.sound = True

    def teardown(self):
        if not self.sound:
            return
        for _ in range(200):
            self.move_on()
        assert self.match.game.result is not None
        report = verify(self.record)
        assert report.failures == []
        assert snapshot(report.match) == snapshot(self.match)
        for language in Language:
            assert all(line.text for line in Narrator(self.match, language).lines(report.events))
        self.all_damage_is_accounted_for(report.events)
        narrator = Narrator(self.match, Language.EN)
        moments = tell_summary(narrator, self.match, summary_of(self.match, report.events)).moments
        assert sum("result" in moment.kinds for moment in moments) == 1
        assert all(m.text and not narrator.line(report.events[m.seq - 1]).voided for m in moments), moments

    def all_damage_is_accounted_for(self, record):
        spans = voided_spans(self.match.ledger)
        harms = [r.event for r in record if isinstance(r.event, Damage) and not is_voided(r, spans)]
        dealt = sum(harm.damage for harm in harms if harm.source)
        assert sum(shot.damage for shot in shots_of(self.match, record)) == dealt
        assert minefield_rolls(record) or all(harm.source for harm in harms)


EVERY_KIND = list(product(map(str, SCENARIOS), ["map", "tape"], ["server", "table"]))
# Dice don't depend on the scenario, so a short run gives each of the later ones one kind for each board.
USUAL_KINDS = [
    (scenario, board, dice)
    for scenario, board, dice in EVERY_KIND
    if scenario in (MACHINES, DOLLS, HEXES) or (board == "map") == (dice == "server")
]


@pytest.mark.parametrize(("scenario", "board", "dice"), EVERY_KIND if HUNT else USUAL_KINDS)
def test_random_play_keeps_every_promise(scenario, board, dice):
    seen = Counter()
    run_state_machine_as_test(
        lambda: RandomPlay(scenario, board == "tape", dice, seen),
        settings=settings(
            max_examples=HUNT or 2,
            stateful_step_count=40 if HUNT else 18,
            derandomize=not HUNT,
            database=None,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        ),
    )
    assert all(seen[name] for name in ("refused", "dice_rolled", "unit_moved", "match_ended")), seen
