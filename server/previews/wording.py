"""A link's title and description. They are plain text."""

import unicodedata
from collections.abc import Iterable
from typing import Final

from msgspec import Struct, structs

from domain.model.declarations import Decline
from domain.model.events.match import Declared, DiceRolled, MatchEnded, ModifierAdded
from domain.model.setup.units import Player
from domain.model.state import Match
from domain.model.vocabulary import Side
from domain.text.narration import Language, Narrator, Terms, terms
from domain.text.narration.prominence import is_prominent
from domain.tournament.ending import last_round
from server.matches.strength import strength_of
from server.matches.visibility import View
from server.previews.moments import Moment, moment_at
from server.tournaments.players import PlayerRecord
from server.tournaments.summaries import ShownStandings, standings_for
from server.tournaments.visibility import TournamentView

MOST_NAMES: Final = 3
LONGEST_STORY: Final = 200
_JAPANESE_SCRIPTS: Final = ("HIRAGANA", "KATAKANA", "CJK")


class Wording(Struct, frozen=True):
    language: Language
    title: str
    description: str


def match_wording(view: View, language: Language | None) -> Wording:
    """As far as the view goes."""
    match = view.match()
    words = _words_for(match, language)
    facts = {"scenario": match.setup.scenario, "date": view.events(limit=1)[0].at[:10]}
    sentences = [*_standing(match, words, match.game.turn), words.say("preview.facts", facts)]
    return Wording(words.language, _title(match, words), words.paragraph(sentences))


def moment_wording(view: View, seq: int, language: Language | None) -> Wording:
    """It tells of nothing after event `seq`, not even whether there is anything."""
    moment = moment_at(view, seq)
    match = moment.after
    words = _words_for(match, language)
    if seq <= view.end_of_commit(1):
        opening = words.say("preview.from_the_start", {"scenario": match.setup.scenario})
        return Wording(words.language, _title(match, words), opening)
    title = words.say("preview.moment", {"turn": words.turn(match.game.turn), "title": _title(match, words)})
    story = _story(moment, Narrator(view.match(), words.language))
    return Wording(words.language, title, words.paragraph(filter(None, [story, *_standing(match, words)])))


def tournament_wordings(view: TournamentView) -> list[Wording]:
    """In each language, with the likelier first."""
    tournament, sheet, table = view.tournament, view.tournament.sheet, standings_for(view)
    facts = {"scenario": sheet.setup.scenario, "teams": len(tournament.teams)}
    progress = {"round": len(tournament.rounds), "rounds": last_round(tournament)}
    stage = "finished" if table.finished else "" if tournament.rounds else "not_started"

    def wording(words: Terms) -> Wording:
        sentences = [
            words.say("preview.progress", progress, stage),
            _leaders(table, words),
            words.say(f"preview.system.{sheet.system}", facts),
        ]
        return Wording(words.language, sheet.title, words.paragraph(filter(None, sentences)))

    likelier = _language_of([sheet.title])
    return [wording(terms(language)) for language in sorted(Language, key=lambda each: each is not likelier)]


def player_wording(record: PlayerRecord, language: Language | None) -> Wording:
    words, total = terms(language or _language_of([record.name])), record.total
    figures = {"played": total.played, **structs.asdict(total)}
    tally = words.say("preview.record", figures, "" if total.played else "none")
    return Wording(words.language, record.name, words.paragraph([tally, words.say("preview.by_name")]))


def _words_for(match: Match, language: Language | None) -> Terms:
    names = [match.setup.title, *(player.name for player in match.game.players.values())]
    return terms(language or _language_of(filter(None, names)))


def _language_of(names: Iterable[str]) -> Language:
    """For a site that fetches a link and states no language, which is most of them."""
    letters = (unicodedata.name(letter, "") for name in names for letter in name)
    return Language.JA if any(letter.startswith(_JAPANESE_SCRIPTS) for letter in letters) else Language.EN


def _title(match: Match, words: Terms) -> str:
    players = match.game.players.values()
    sides = {str(side): _line_up([p for p in players if p.side is side], side, words) for side in Side}
    return words.say("preview.title", sides | {"title": match.setup.title or words.of(match.setup.scenario)})


def _line_up(players: list[Player], side: Side, words: Terms) -> str:
    """A stock set-up's players are only `red-1` and so on, which says no more than their side does."""
    if all(player.name is None and player.id.rstrip("-0123456789") == side for player in players):
        return words.of(side)
    return _few([words.name_of(player) for player in players], "players", words)


def _few(names: list[str], kind: str, words: Terms) -> str:
    if len(names) <= MOST_NAMES:
        return words.listed(names)
    shown = names[: MOST_NAMES - 1]
    more = len(names) - len(shown)
    return words.say(f"preview.and_more.{kind}", {"names": words.listed(shown), "more": more})


def _standing(match: Match, words: Terms, turn: int = 0) -> list[str]:
    game, kills = match.game, match.kills
    if game.phase is None and game.result is None:
        return [words.say("preview.not_started")]
    score = {
        **{str(side): strength_of(match, side).left for side in Side},
        **{f"{side}_kills": kills[side] for side in Side},
        "measure": words.say(
            "preview.measure", variant="carriers" if match.setup.at_sea else match.setup.combat
        ),
        "turn": turn or None,
    }
    sentences = [words.say("preview.score", score)]
    if game.result:
        verdict = {"result": words.result(game.result), "disputed": bool(match.ledger.open_disputes)}
        sentences.insert(0, words.say("preview.result", verdict))
    return sentences


def _story(moment: Moment, narrator: Narrator) -> str:
    """How the commit began and how it came out, as under the viewer's board. The result is told apart."""
    told = [
        recorded
        for recorded in moment.events
        if is_prominent(recorded.event)
        and not isinstance(recorded.event, DiceRolled | MatchEnded | ModifierAdded)
    ]
    if (
        len(told) > 1
        and isinstance(first := told[0].event, Declared)
        and isinstance(first.declaration, Decline)
    ):
        del told[0]  # The attack that it lets through is the news.
    lines = narrator.lines(told[:1] + told[1:][-2:])
    voided = [narrator.terms.say("heading.voided")] if any(line.voided for line in lines) else []
    story = " ".join(narrator.terms.paragraph([*voided, *(line.text for line in lines)]).split())
    return story if len(story) <= LONGEST_STORY else f"{story[: LONGEST_STORY - 1]}…"


def _leaders(table: ShownStandings, words: Terms) -> str:
    """A table that lacks private matches, or a knockout in progress, has no leader to speak of."""
    top = [row for row in table.rows if row.rank == 1 and row.played]
    if not top or table.hidden or (table.bracket and not table.finished):
        return ""
    names = _few([row.name or row.team for row in top], "teams", words)
    return words.say("preview.leaders", {"names": names}, "finished" if table.finished else "")
