"""Amending an entry: rewind to it, and enter what followed again with its recorded faces (ruling.amend)."""

from contextlib import suppress
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from domain.model.causes import Cause
from domain.model.declarations import Counter, Decline, FireMissile, SetOrder, Spoken
from domain.model.events.combat import Reaction, ReactionKind
from domain.model.events.match import Redeclared, Rewound
from domain.model.refusal import Refusal
from domain.model.rule_ids import Rule
from domain.model.rulings import Amendment
from domain.model.setup.sheet import DiceKind
from domain.model.state import Entry
from domain.rules.declare import declare
from domain.rules.play import Play, RollReached
from domain.rules.referee.correct import correct
from domain.rules.referee.rejudge import rejudge


class Misfit(Struct, frozen=True):
    """A later entry that the rules refuse once the amendment is made."""

    entry: Entry
    refusal: Refusal


class NoLongerFits(Refusal):
    """The amendment must `drop` each of these `misfits`, or be made differently."""

    def __init__(self, misfits: list[Misfit]) -> None:
        super().__init__(
            Rule.RULING_AMEND, Cause.NO_LONGER_FITS, seq=misfits[0].entry.seq, count=len(misfits)
        )
        self.misfits = misfits


def amend(play: Play, amendment: Amendment) -> None:
    referee = play.by
    (amended, decline), *later = _with_declines(_entries_from(play, amendment), amendment.drop)
    play.emit(Rewound(amended.seq - 1))
    if amendment.declaration is not None:
        _enter_whole(play, replace(amended, author=referee, act=amendment.declaration), decline, referee)
    misfits = []
    for entry, decline in later:
        if entry.seq in amendment.drop or _declines_nothing(play, entry):
            continue
        match, events = play.match, len(play.events)
        try:
            _pass_up_counter_fire(play, entry, amended.seq, referee)
            _enter_whole(play, entry, decline, referee)
        except Refusal as refusal:
            play.match = match
            del play.events[events:]
            misfits.append(Misfit(entry, refusal))
    play.take_up(None, referee)
    if misfits:
        raise NoLongerFits(misfits)


def _entries_from(play: Play, amendment: Amendment) -> list[Entry]:
    """The amended entry and all that stand after it, in order."""
    if play.setup.dice is not DiceKind.TABLE:
        raise Refusal(Rule.RULING_AMEND, Cause.AMEND_NEEDS_REAL_DICE)
    entries = list(takewhile(lambda entry: entry.seq >= amendment.seq, play.match.entries()))[::-1]
    standing = [entry.seq for entry in entries]
    for seq in (amendment.seq, *amendment.drop):
        if seq not in standing:
            raise Refusal(Rule.RULING_AMEND, Cause.NOT_AN_ENTRY, seq=seq)
    return entries


def _with_declines(entries: list[Entry], drop: tuple[int, ...]) -> list[tuple[Entry, Entry | None]]:
    """A missile that nobody substituted for has its faces with the decline, so the two go together."""
    paired: list[tuple[Entry, Entry | None]] = []
    for entry in entries:
        has_faces = isinstance(entry.act, Decline) and entry.act.dice and entry.seq not in drop
        if has_faces and paired and isinstance(paired[-1][0].act, FireMissile):
            paired[-1] = (paired[-1][0], entry)
        else:
            paired.append((entry, None))
    return paired


def _enter_whole(play: Play, entry: Entry, decline: Entry | None, referee: str) -> None:
    """A missile's faces go with the shot, or with a decline if a substitute is now on offer."""
    if not isinstance(entry.act, FireMissile):
        _enter(play, entry)
        return
    declined = decline.act.dice if decline and isinstance(decline.act, Decline) else ()
    faces, shot = entry.act.dice or declined, replace(entry.act, dice=())
    offer = _offer_after(play, shot, entry.author)
    _enter(play, replace(entry, act=shot if offer else replace(shot, dice=faces)))
    if offer and faces:
        answer = decline or Entry(entry.seq, referee, Decline(side=offer.side), None)
        _enter(play, replace(answer, act=replace(answer.act, dice=faces)))


def _offer_after(play: Play, shot: FireMissile, author: str) -> Reaction | None:
    trial = play.aside()
    with suppress(RollReached):
        declare(trial, shot, author)
    return trial.game.reaction


def _declines_nothing(play: Play, entry: Entry) -> bool:
    """The chance to react has gone, and no dice go with it."""
    return isinstance(entry.act, Decline) and not entry.act.dice and play.game.reaction is None


def _pass_up_counter_fire(play: Play, entry: Entry, amended: int, referee: str) -> None:
    """Nobody took a chance that only the amendment has made, and it mustn't hold up all that followed."""
    reaction = play.game.reaction
    moves_on = isinstance(entry.act, Spoken) and not isinstance(entry.act, Counter | Decline | SetOrder)
    if moves_on and reaction is not None and reaction.kind is ReactionKind.COUNTER:
        _enter(play, Entry(amended, referee, Decline(side=reaction.side), None))


def _enter(play: Play, entry: Entry) -> None:
    if isinstance(entry.act, Spoken):
        play.emit(Redeclared(entry.seq, entry.author, entry.act))
        declare(play, entry.act, entry.author)
    else:
        play.take_up(None, entry.author)
        correct(play, entry.act)
        rejudge(play)
