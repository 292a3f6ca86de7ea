"""What one header says, however a form words it: its column, and which unit it is about."""

import re
from typing import Final, Literal, NamedTuple, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from server.files.columns import PLAIN_HEADERS, Column, column_of
from server.files.spelling import folded, narrowed

Half: TypeAlias = Literal["given", "family"]

_LONGEST: Final = 200
_ORDINALS: Final = "first second third fourth fifth sixth seventh eighth ninth tenth"
_CARDINALS: Final = "one two three four five six seven eight nine ten"
_NUMBERS: Final = {
    word: number
    for words in (_ORDINALS, _CARDINALS, "i ii iii iv", "a b c d", "一 二 三 四 五 六 七 八 九 十")
    for number, word in enumerate(words.split(), 1)
}
_BARE_NAMES: Final = ("name", "名前", "お名前", "なまえ")
_PEOPLE: Final = (
    "yourname fullname nickname handle handlename participant entrant member captain"
    " 氏名 ご氏名 姓名 ニックネーム ハンドルネーム メンバー 代表者 主将 あなたの名前 あなたのお名前"
)
_NOUNS: Final = {
    **PLAIN_HEADERS,
    **dict.fromkeys(_PEOPLE.split(), Column.PLAYER),
    **dict.fromkeys(("loadout", "装備品", "兵装"), Column.GEAR),
    **dict.fromkeys((*_BARE_NAMES, "名", "ネーム"), Column.NAME),
}
_LISTS: Final = {"teams": Column.TEAM} | dict.fromkeys(("players", "participants", "entrants"), Column.PLAYER)
_UNIT: Final = "unit|doll|machine|mecha?|ユニット|ドール|機体(?=名|.*(?:名|装|武|能力|サイズ|スケール|機種))"
_UNIT_AT_THE_END: Final = re.compile(rf"(?:{_UNIT}|機体|[体機]目)(?:'?s?name|の?名前?)?[0-9]*$")
_NUMERAL: Final = "[0-9]{1,3}|[一二三四五六七八九十]"
_FILLERS: Final = "what|which|is|are|please|enter|choose|select|the|your|of|for|and|optional|required|if any"
_WORD: Final = re.compile(
    "|".join(
        (
            rf"第?(?P<nth_unit>{_NUMERAL}) ?(?:[体機台]目|号機)",
            rf"(?P<ordinal>[0-9]{{1,3}}(?= ?(?:st|nd|rd|th|番目|[つ個人]目))|(?<=第)(?:{_NUMERAL})"
            rf"|[一二三四五六七八九](?=[番つ個人]目)|{_ORDINALS.replace(' ', '|')})"
            r"(?:st|nd|rd|th| ?[番つ個人]目)?",
            rf"(?:#|no\.?|number|その)? ?(?P<cardinal>{_NUMERAL}"
            rf"|(?<![a-z])(?:{_CARDINALS.replace(' ', '|')}|i{{1,3}}|iv|[a-d])(?![a-z]))",
            rf"(?P<unit>{_UNIT})",
            rf"(?P<noun>(?:your|full) name|{'|'.join(sorted(_NOUNS, key=len, reverse=True))})",
            rf"['’]s|(?:{_FILLERS})(?![a-z])|[ _:.*※?/&・()\[\]【】「」\-–—]",
            "あなた|使用|参加|出場|任意|必須|[の第とは]",
            "を(?:入力|記入|選択|教え|選ん)し?[てで](?:ください|下さい)。?",
        )
    )
)
_QUESTION_NUMBER: Final = re.compile(r"^(?:(?:q|問|質問) ?[0-9]{1,2}[.:)]?|[0-9]{1,2}[.)]) *")
_ASIDE: Final = re.compile(r"\([^()]*\)|【[^【】]*】|[※\n].*", re.DOTALL)
_HALVES: Final[dict[Half, re.Pattern[str]]] = {
    "given": re.compile(r"(?:first|given|fore)[ _-]?name|[(\[](?:first|名)[)\]]|^名(?![^ (*])|下の名前"),
    "family": re.compile(r"(?:last|family|sur|second)[ _-]?name|[(\[]last[)\]]|姓(?![ ・]?名)|[苗名]字"),
}
_NTH_PERSON: Final = re.compile(rf"(?:{_NUMERAL})人目(?:の?お?名前)?\*?(?:\(.*\))?")
_BOTH_HALVES: Final = re.compile("first (?:name )?(?:and|&) (?:last |sur)name")


class Heading(Struct, frozen=True):
    """A `number` counts units if `names_its_unit`, as in `Unit 2 gear`. In `Gear 2` it may count either.

    One that `is_plain` is among the listed headers, and comes before one that is only worded like them.
    One with a `half` holds just that half of a person's name.
    """

    column: Column
    is_plain: bool
    noun: str = ""
    number: int | None = None
    names_its_unit: bool = False
    half: Half | None = None

    @property
    def is_first(self) -> bool:
        return (self.number or 1) == 1

    @property
    def is_bare_name(self) -> bool:
        """It doesn't say whose name."""
        return self.noun in _BARE_NAMES and self.column is Column.NAME and not self.names_its_unit


class _Word(NamedTuple):
    kind: str
    text: str


def heading_of(header: str) -> Heading | None:
    plain = column_of(header)
    if lone := _LISTS.get(folded(header[:_LONGEST])):
        return Heading(lone, False, "list")
    text = _QUESTION_NUMBER.sub("", narrowed(header[:_LONGEST]).casefold())
    text = _BOTH_HALVES.sub("full name", text)
    halves = [half for half, wording in _HALVES.items() if wording.search(text)]
    if len(halves) == 1:
        whole = _worded(_HALVES[halves[0]].sub(" " if plain else " full name ", text), plain)
        if whole and (whole.column is Column.PLAYER or whole.is_bare_name):
            return replace(whole, half=halves[0])
    return _worded(text, plain)


def _worded(text: str, plain: Column | None) -> Heading | None:
    words = _words(_ASIDE.sub(lambda aside: aside[0] if _counts(aside[0]) else " ", text)) or []
    nouns = [word.text for word in words if word.kind == "noun"]
    numbers = [_number(word) for word in words if word.kind in ("ordinal", "cardinal")]
    is_of_a_unit = any(word.kind in ("unit", "nth_unit") for word in words)
    column = plain or _column(nouns, is_of_a_unit)
    if words and _NTH_PERSON.fullmatch(folded(text)):
        column = Column.PLAYER
    if column is None:
        return _of_a_player(nouns, numbers[0]) if len(numbers) == 1 and not _unit_number(words) else None
    noun = "unit" if column is Column.NAME and is_of_a_unit else "".join(nouns)
    if number := _unit_number(words):
        return Heading(column, bool(plain), noun, number, names_its_unit=True)
    return Heading(column, bool(plain), noun, numbers[0] if len(numbers) == 1 else None)


def _of_a_player(nouns: list[str], number: int) -> Heading | None:
    """`Player 2's gear` is that of the second unit."""
    rest = [noun for noun in nouns if _NOUNS[noun] is not Column.PLAYER]
    column = _column(rest, is_of_a_unit=True) if rest != nouns else None
    noun = "unit" if column is Column.NAME else "".join(rest)
    return Heading(column, False, noun, number, names_its_unit=True) if column else None


def ends_in_a_unit(header: str) -> bool:
    """As `Reserve unit` does, and `Unit cost` doesn't."""
    return bool(_UNIT_AT_THE_END.search(folded(header[:_LONGEST])))


def _words(text: str) -> list[_Word] | None:
    """Those that mean something. None if any is unknown."""
    words, at = [], 0
    while at < len(text):
        found = _WORD.match(text, at)
        if found is None:
            return None
        if found.lastgroup:
            words.append(_Word(found.lastgroup, found[found.lastgroup].replace(" ", "")))
        at = found.end()
    return words


def _counts(aside: str) -> bool:
    """`(2体目)` does, but not `(cm)` or `(up to 3)`."""
    kinds = [word.kind for word in _words(aside.replace("\n", " ")) or []]
    return 0 < len(kinds) <= 2 and "noun" not in kinds and kinds != ["unit"] and len(set(kinds)) == len(kinds)


def _column(nouns: list[str], is_of_a_unit: bool) -> Column | None:
    """`Team name` is the team's, and `Unit 2 model` the model's."""
    columns = {_NOUNS[noun] for noun in nouns}
    if not columns - {Column.NAME}:
        return Column.NAME if columns or is_of_a_unit else None
    if columns - {Column.NAME} == {Column.TEAM, Column.PLAYER}:  # a team's member
        columns.remove(Column.TEAM)
    column, *others = columns - {Column.NAME}
    is_a_persons = column in (Column.TEAM, Column.PLAYER, Column.SIDE)
    return None if others or (is_a_persons and is_of_a_unit) else column


def _unit_number(words: list[_Word]) -> int | None:
    for at, word in enumerate(words):
        if word.kind == "nth_unit":
            return _number(word)
        if word.kind == "unit" and at and words[at - 1].kind == "ordinal":
            return _number(words[at - 1])
        if word.kind == "unit" and words[at + 1 :] and words[at + 1].kind == "cardinal":
            return _number(words[at + 1])
    return None


def _number(word: _Word) -> int:
    return _NUMBERS.get(word.text) or int(word.text)
