"""The match report: who played, a summary, what happened turn by turn, and each dispute and ruling."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from msgspec.structs import asdict

from domain.audit.summary import summary_of
from domain.model.vocabulary import Side
from domain.projection.lineage import Lineage
from domain.text.narration import Language, Narrator, terms
from domain.text.narration.summary import tell_summary
from server.exports.histories import MatchHistory, TournamentHistory
from server.exports.summary_rows import players_of
from server.exports.writer import Exported, Writer
from server.replay.steps import in_steps
from server.replay.story import numbered, story
from server.terminal import one_line


class ReportWriter(Writer):
    def __init__(self, language: Language) -> None:
        self._language = language
        self._gap = b""

    def add(self, history: MatchHistory) -> Iterator[bytes]:
        narrator = Narrator(history.match, self._language)
        parts = (_heading, _summary, _story, _disputes, _rulings, _closing)
        lines = (line for part in parts for line in part(history, narrator))
        yield from self._section(narrator.names.title, lines)

    def finish(self, tournaments: Sequence[TournamentHistory], exported: Exported) -> Iterator[bytes]:
        say = terms(self._language).say
        for history in tournaments:
            rows = exported.standings(history.tournament)
            title = say("report.standings", {"title": history.tournament.sheet.title})
            yield from self._section(title, (say("report.standing", asdict(row)) for row in rows))

    def _section(self, title: str, lines: Iterable[str]) -> Iterator[bytes]:
        for step in in_steps(chain([title, "=" * 72], lines)):
            gap, self._gap = self._gap, b""
            yield gap + "".join(f"{one_line(line)}\n" for line in step).encode()
        self._gap = b"\n\n"


def _heading(history: MatchHistory, narrator: Narrator) -> Iterator[str]:
    match, words = history.match, narrator.terms
    created = history.events[0].at[:16].replace("T", " ")
    yield words.say("report.match", {"scenario": match.setup.scenario, "at": created, "round": history.round})
    for side in Side:
        yield words.say("report.side", {"side": side, "players": players_of(history, narrator, side)})
    yield words.say(
        "report.referees", {"names": words.listed(map(narrator.names.person, match.ledger.referees))}
    )
    if (result := match.game.result) is None:
        yield words.say("report.unfinished")
    else:
        disputed = bool(match.ledger.open_disputes)
        yield words.say("report.result", {"result": narrator.result(result), "disputed": disputed})
    if history.origin:
        yield words.say("report.origin", {"origin": history.origin})


def _summary(history: MatchHistory, narrator: Narrator) -> Iterator[str]:
    words, match = narrator.terms, history.match
    summary = tell_summary(narrator, match, summary_of(match, history.events))
    yield from ("", words.say("summary.heading"))
    for side in summary.sides:
        best = {"best": side.best_unit.name, "deeds": side.best_unit.text} if side.best_unit else {}
        yield words.say("summary.side", asdict(side) | best | {"expected": f"{side.expected:.1f}"})
    for moment in summary.moments:
        told = words.say("summary.moment", asdict(moment) | {"turn": words.turn(moment.turn)})
        yield numbered(history.events, moment.seq, told)


def _story(history: MatchHistory, narrator: Narrator) -> Iterator[str]:
    return story(narrator, history.events)


def _disputes(history: MatchHistory, narrator: Narrator) -> Iterator[str]:
    words, cases = narrator.terms, history.match.ledger.disputes
    yield from ("", words.say("report.disputes" if cases else "report.no_disputes"))
    for case in cases:
        fate = words.say(
            "report.dispute", {"verdict": case.verdict, "ruling": case.ruling}, case.verdict or ""
        )
        raised = narrator.line(history.events[case.seq - 1]).text
        yield numbered(history.events, case.seq, words.paragraph([raised, fate]))
        for note in history.match.ledger.statements:
            if note.statement.dispute == case.seq:
                yield numbered(history.events, note.seq, narrator.line(history.events[note.seq - 1]).text)


def _rulings(history: MatchHistory, narrator: Narrator) -> Iterator[str]:
    rulings = history.match.ledger.rulings
    yield from ("", narrator.terms.say("report.rulings" if rulings else "report.no_rulings"))
    voided = Lineage(history.match).voided_rulings if rulings else set()
    for ruling in rulings:
        mark = f"{narrator.terms.say('heading.voided')} " if ruling.seq in voided else ""
        yield numbered(history.events, ruling.seq, mark + narrator.line(history.events[ruling.seq - 1]).text)


def _closing(history: MatchHistory, narrator: Narrator) -> Iterator[str]:
    match = history.match
    yield from (
        "",
        narrator.terms.say("report.record", {"id": match.id, "seq": match.seq, "hash": match.hash}),
    )
