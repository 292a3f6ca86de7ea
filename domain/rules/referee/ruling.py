"""A ruling, part by part: the dispute, the rewind, the corrections, the clock, and last the result."""

from domain.model.causes import Cause
from domain.model.events import match as events
from domain.model.refusal import Refusal
from domain.model.rule_ids import Rule
from domain.model.rulings import RuledResult, Ruling
from domain.model.setup.sheet import MOST_REFEREES, DiceKind
from domain.model.setup.units import Referee
from domain.model.vocabulary import SYSTEM
from domain.rules.authorship import accept_key, enter
from domain.rules.play import Play
from domain.rules.referee.amend import amend
from domain.rules.referee.correct import correct
from domain.rules.referee.disputes import settle_dispute
from domain.rules.referee.rejudge import rejudge
from domain.rules.referee.rewind import rewind
from domain.rules.referee.roster import require_lawful_rosters
from domain.rules.referee.set_clock import set_clock
from domain.rules.referee.take_back import take_back
from domain.rules.turn.joint_dice import abandon_roll, gives_up_shares
from domain.rules.turn.permission import require_referee
from domain.rules.turn.victory import end_match


def rule_on(play: Play, ruling: Ruling) -> None:
    require_referee(play)
    _require_one_way_back(ruling)
    before = play.match
    enter(play, events.Ruled(ruling))
    settle_dispute(play, ruling)
    _see_to_people_and_dice(play, ruling)
    if ruling.rewind_to is not None:
        rewind(play, ruling.rewind_to, ruling)
    if ruling.amend is not None:
        amend(play, ruling.amend)
    if ruling.take_back is not None:
        take_back(play, before, ruling.take_back, ruling.drop)
    for correction in ruling.corrections:
        correct(play, correction)
    require_lawful_rosters(play, ruling.corrections)
    _set_limits(play, ruling)
    if ruling.pause is not None and ruling.pause != play.ledger.paused:
        play.emit(events.PlayPaused() if ruling.pause else events.PlayContinued())
    if ruling.result is not None:
        _award(play, ruling.result)
    elif ruling.corrections or ruling.extends:
        rejudge(play)


def _see_to_people_and_dice(play: Play, ruling: Ruling) -> None:
    if ruling.appoint is not None:
        _appoint(play, ruling.appoint)
    if ruling.accept_key is not None:
        accept_key(play, ruling.accept_key)
    if ruling.renew_dice and play.setup.dice is not DiceKind.JOINT:
        raise Refusal(Rule.DICE_JOINT, Cause.NOT_JOINT_DICE)
    if ruling.changes_the_game or gives_up_shares(play.match, ruling):
        abandon_roll(play)


def _require_one_way_back(ruling: Ruling) -> None:
    if ruling.rewind_to and ruling.amend:
        raise Refusal(Rule.RULING_AMEND, Cause.REWIND_AND_AMEND)
    if ruling.take_back and (ruling.rewind_to or ruling.amend):
        raise Refusal(Rule.RULING_TAKE_BACK, Cause.TAKE_BACK_AND_REWIND)
    if ruling.keep_roster and not ruling.rewind_to:
        raise Refusal(Rule.RULING_REWIND, Cause.KEEP_WITHOUT_REWIND)
    if ruling.drop and not (ruling.take_back or ruling.keep_roster):
        raise Refusal(Rule.RULING_TAKE_BACK, Cause.NOTHING_TO_DROP)


def _appoint(play: Play, referee: Referee) -> None:
    if referee.id in (SYSTEM, *play.ledger.people):
        raise Refusal(Rule.REFEREE_ONLY, Cause.ID_TAKEN, id=referee.id)
    if len(play.ledger.referees) >= MOST_REFEREES:
        raise Refusal(Rule.REFEREE_ONLY, Cause.TOO_MANY, most=MOST_REFEREES)
    heads = [each.id for each in play.ledger.referees.values() if each.head]
    if referee.head and heads and play.by not in heads:
        raise Refusal(Rule.DISPUTE_APPEAL, Cause.HEAD_APPOINTS_HEAD)
    play.emit(events.RefereeAppointed(referee))


def _set_limits(play: Play, ruling: Ruling) -> None:
    """ruling.clock"""
    if ruling.set_clock is not None:
        set_clock(play, ruling.set_clock)
    clock = play.ledger.clock
    if ruling.extends:
        turns, seconds = clock.turn_limit, clock.time_limit_s
        # Any extension takes back a call of time, so it has a use even where that limit isn't set.
        if clock.last_turn is None and (
            (ruling.extend_turns and not turns) or (ruling.extend_s and not seconds)
        ):
            raise Refusal(Rule.RULING_CLOCK, Cause.NO_SUCH_LIMIT)
        play.emit(
            events.LimitsExtended(
                turns and turns + ruling.extend_turns, seconds and seconds + ruling.extend_s
            )
        )
    if ruling.call_time:
        if play.game.phase is None:
            raise Refusal(Rule.TURN_FIRST, Cause.NOT_STARTED)
        play.emit(events.TimeCalled(play.game.turn))


def _award(play: Play, result: RuledResult) -> None:
    end_match(
        play, events.Result(result.winner, Rule.RULING_FORFEIT if result.forfeit else Rule.RULING_RESULT)
    )
