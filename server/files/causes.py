"""What can be wrong with a file, in English and in Japanese."""

from enum import Enum
from typing import Final

from domain.model.vocabulary import Translated

_LONGEST_QUOTED: Final = 200


class FileCause(Enum):
    # Any file
    TOO_LARGE = (
        "the file is larger than the limit of {most} MB",
        "ファイルが上限の {most} MB を超えています",
    )
    CANNOT_OPEN = ("{detail}", "開けません: {detail}")
    EMPTY = ("the file is empty", "ファイルが空です")
    NOT_TEXT = ("this is not a text file", "テキストファイルではありません")
    UNKNOWN_ENCODING = (
        "this is not UTF-8, UTF-16 or Shift_JIS text; save the file again as UTF-8",
        "UTF-8、UTF-16、Shift_JIS のどれでもありません。UTF-8 で保存し直してください",
    )
    MORE_MISTAKES = ("and {count} more", "ほか {count} 件")
    LIKELY = ("; did you mean `{likely}`?", "。`{likely}` の誤りではありませんか")
    CHOICES = ("; choose from {choices}", "。使えるのは {choices} です")

    # Records
    NO_EVENTS = ("the file holds no events", "イベントが一つもありません")
    NOT_AN_EVENT = ("this is not an event of a record: {detail}", "記録のイベントとして読めません: {detail}")
    TOURNAMENT_ALONE = (
        "this is a tournament's record, which needs its matches; give the whole archive",
        "これは大会の記録で、各試合の記録も必要です。アーカイブ全体を指定してください",
    )

    # YAML and JSON
    SYNTAX = ("this is not valid {format}: {detail}", "{format} として読めません: {detail}")
    BEGUN_ON = (", in what begins on line {line}", "（{line} 行目から始まる部分）")
    TAB = ("; indent with spaces, not tabs", "。字下げにはタブではなく半角スペースを使ってください")
    FENCE = ("; remove the lines of backticks", "。バッククォートの行を削除してください")
    WIDE_PUNCTUATION = (
        "; spaces, colons, commas and brackets must be plain, half-width ones",
        "。スペース、コロン、カンマ、括弧は半角にしてください",
    )
    QUOTE_IT = (
        "; text that has `: ` or ` #` in it, or starts with a symbol, needs quotes",
        "。`: ` や ` #` を含む文字列や記号で始まる文字列は、引用符で囲んでください",
    )
    TAG = (
        "`{tag}` is read as a YAML tag; put it in quotes",
        "`{tag}` は YAML のタグになります。引用符で囲んでください",
    )
    UNUSED_ANCHOR = (
        "`&{name}` is read as a YAML anchor, which nothing repeats; if it is text, put it in quotes",
        "`&{name}` は YAML のアンカーになりますが、使われていません。文字列なら引用符で囲んでください",
    )
    CUT_BY_A_COMMENT = (
        "`{comment}` is read as a comment; put quotes around all of `{key}`, with it or without",
        "`{comment}` はコメントになります。`{key}` の値にする部分を引用符で囲んでください",
    )
    UNKNOWN_ALIAS = (
        "`*{name}` repeats no `&{name}` above it; if it is text, put it in quotes",
        "`*{name}` に対応する `&{name}` が前にありません。文字列なら引用符で囲んでください",
    )
    SECOND_DOCUMENT = (
        "a second document starts here; a file holds one",
        "二つ目の文書が始まっています。文書は一つだけにしてください",
    )
    KEY_NOT_TEXT = ("a key must be plain text", "キーは文字列にしてください")
    TOO_DEEP = ("this is nested more than {most} deep", "入れ子が上限の {most} 段を超えています")
    TOO_MANY_VALUES = (
        "the file has more than {most} values, with its aliases written out",
        "エイリアスを展開すると、値の数が上限の {most} を超えます",
    )

    # Values
    UNKNOWN_KEY = ("`{key}` is not a key here", "`{key}` というキーはここでは使えません")
    STRAY_TEXT = (
        "`{key}` is not a key; put a space after a colon, and quotes around text that has a comma",
        "`{key}` はキーではありません。コロンの後にスペースを入れ、カンマを含む値は引用符で囲んでください",
    )
    DUPLICATE_KEY = (
        "`{key}` is given twice, first on line {first}",
        "`{key}` が重複しています（最初は {first} 行目）",
    )
    MISSING_KEY = ("`{key}` is missing", "`{key}` がありません")
    NO_VALUE = ("`{key}` has no value", "`{key}` に値がありません")
    WANTS_KEYS = ("`{key}` must hold keys and values", "`{key}` にはキーと値の組を書いてください")
    WANTS_LIST = ("`{key}` must be a list", "`{key}` はリストにしてください")
    WANTS_ONE = ("`{key}` must be a single value", "`{key}` には値を一つだけ書いてください")
    WANTS_NUMBER = (
        "`{key}` must be a whole number, not `{value}`",
        "`{key}` は整数にしてください（`{value}` は使えません）",
    )
    WANTS_TRUTH = (
        "`{key}` must be true or false, not `{value}`",
        "`{key}` は true か false にしてください（`{value}` は使えません）",
    )
    WANTS_ID = (
        "`{key}` must be an id, of up to 40 Latin letters, digits, `-` and `_`, not `{value}`",
        "`{key}` は ID（40 字までの英数字、`-`、`_`）にしてください（`{value}` は使えません）",
    )
    NOT_A_CHOICE = ("`{key}` can't be `{value}`", "`{key}` に `{value}` は使えません")
    CONTROL_CHARACTER = (
        "`{key}` can't hold a line break or a control character",
        "`{key}` に改行や制御文字は使えません",
    )
    OUT_OF_RANGE = (
        "`{key}` must be from {least} to {most}, not {value}",
        "`{key}` は {least} から {most} までです（{value} は使えません）",
    )
    NOT_A_FACE = ("a die shows 1 to 6, not {value}", "ダイスの目は 1 から 6 までです（{value} は使えません）")
    NOT_A_MULTIPLE = (
        "`{key}` must be a multiple of {step}, not {value}",
        "`{key}` は {step} の倍数にしてください（{value} は使えません）",
    )
    TOO_LONG = ("`{key}` may have at most {most} characters", "`{key}` は {most} 字までです")
    WRONG_COUNT = (
        "`{key}` takes {wanted} values, not {count}",
        "`{key}` の値は {wanted} 個です（{count} 個あります）",
    )

    # Score sheets
    NOT_AN_ENTRY = (
        "an entry must hold keys and values, as in `{{type: end_phase}}`",
        "項目には `{{type: end_phase}}` のようにキーと値の組を書いてください",
    )
    UNKNOWN_MARK = (
        "no earlier entry has `mark: {mark}`",
        "`mark: {mark}` の付いた項目がこれより前にありません",
    )
    DUPLICATE_MARK = ("an earlier entry has `mark: {mark}` too", "`mark: {mark}` はすでに使われています")
    NUMBER_AS_MARK = (
        "a mark can't be a number, which would be taken for a `seq`",
        "数字だけの mark は `seq` と区別できないため使えません",
    )
    UNKNOWN_NAME = ("nothing in the match is called `{name}`", "`{name}` という名前はこの試合にありません")
    SHARED_NAME = (
        "`{name}` is the name of more than one; give one of the ids {ids}",
        "`{name}` という名前は複数あります。ID（{ids}）で指定してください",
    )
    NEEDS_TABLE_DICE = (
        " If the dice were real ones, add `dice: table` to the set-up.",
        " 実物のダイスを使った場合は、setup に `dice: table` を加えてください。",
    )
    LIKELY_AFTER_SENTENCE = (" Did you mean `{likely}`?", " `{likely}` の誤りではありませんか。")
    NOT_A_SHEET = (
        "this is not a score sheet, which has the keys `setup` and `declarations`, nor a set-up",
        "スコアシート（キーは `setup` と `declarations`）でもセットアップでもありません",
    )

    # Rosters
    NOT_A_WORKBOOK = (
        "this can't be read as a workbook; save it again as .xlsx with no password, or as CSV",
        "ブックとして読めません。パスワードなしの .xlsx か CSV で保存し直してください",
    )
    UNPACKS_TOO_LARGE = (
        "the workbook unpacks to more than the limit of {most} MB",
        "ブックを展開すると上限の {most} MB を超えます",
    )
    TOO_MANY_CELLS = (
        "the workbook holds too much (over {most} XML tags); copy the roster into a new one",
        "ブックの内容が多すぎます（XML タグ {most} 個超）。名簿だけを新しいブックに写してください",
    )
    TOO_MANY_ROWS = ("there are more than {most} rows", "行数が上限の {most} を超えています")
    TOO_MANY_SHEETS = ("the workbook has more than {most} sheets", "シートの数が上限の {most} を超えています")
    OPEN_QUOTE = (
        "a quotation mark opens a cell here, and is not closed at its end",
        "セルの先頭の引用符が、セルの末尾で閉じられていません",
    )
    NO_HEADER = (
        "no header row was found: it needs at least the columns `player` and `name`",
        "見出しの行が見つかりません。少なくとも「プレイヤー」と「名前」の列が必要です",
    )
    SEVERAL_ROSTERS = (
        "the sheets {sheets} each hold a roster; put all the rows on one",
        "名簿が複数のシート（{sheets}）にあります。一つのシートにまとめてください",
    )
    UNKNOWN_COLUMN = ("`{header}` is not a column", "`{header}` という列はありません")
    MISSING_COLUMN = ("the column `{column}` is missing", "「{japanese}」の列がありません")
    DUPLICATE_COLUMN = ("there are two `{column}` columns", "「{column}」の列が二つあります")
    IGNORED_COLUMN = ("the column `{header}` was not read", "`{header}` の列は読み込んでいません")
    TOO_MANY_FOR_A_MATCH = (
        "a match takes at most {players} players and {units} units",
        "一つの試合に出せるのは {players} 人、{units} ユニットまでです",
    )
    SIDES_ASSUMED = (
        "no sides are given: outside a tournament, the teams take red and blue in turn",
        "陣営の指定がありません。大会以外の試合では、チーム順に赤と青を割り当てます",
    )
    ALMOST_THE_SAME = (
        "`{name}` was taken to be different from `{earlier}` on line {first}",
        "`{name}` は {first} 行目の `{earlier}` とは別のものとして読み込みました",
    )
    OTHER_HEADER = (
        "this header's columns differ from those on line {first}; use one header for all the rows",
        "この見出しは {first} 行目と列が違います。すべての行で同じ見出しを使ってください",
    )
    DITTO = (
        "`{value}` is not read as the cell above; write `{key}` out on every row",
        "`{value}` は上のセルの代わりになりません。`{key}` はすべての行に書いてください",
    )
    NO_UNITS = ("there are no units under the header", "見出しの下にユニットがありません")
    CELL_WITHOUT_COLUMN = (
        "`{value}` is under no header; in CSV, put quotes around a cell that has a comma in it",
        "`{value}` の列に見出しがありません。CSV では、カンマを含むセルを引用符で囲んでください",
    )
    SPILT_GEAR = (
        "`{value}` looks like gear, but is under `{header}`; keep all the gear in one cell, quoted in CSV",
        "`{value}` は装備のようですが `{header}` の列にあります。CSV では装備全体を引用符で囲んでください",
    )
    TOTAL_SKIPPED = (
        "this row was taken for a total, and not read",
        "この行は合計とみなし、読み込んでいません",
    )
    CELL_NOT_TEXT = (
        "`{key}` is a date, an error or a formula with no result; format the cell as text and type it again",
        "`{key}` が日付、エラー値、または未計算の数式です。セルの書式を文字列にして入力し直してください",
    )
    UNKNOWN_MODEL = ("`{name}` is not a model in the catalogue", "`{name}` という機種はカタログにありません")
    UNKNOWN_GEAR = ("`{name}` is not in the catalogue", "`{name}` はカタログにありません")
    MARK_IT_MANUAL = (
        "; to leave it to the referee, write `{name} (manual)`",
        "。審判の裁定に任せるなら `{name}（手動）` と書いてください",
    )
    TOO_MUCH_GEAR = (
        "a unit has at most {weapons} weapons and {abilities} abilities",
        "一つのユニットが持てるのは武器 {weapons} 個、能力 {abilities} 個までです",
    )
    TWO_SIDES = (
        "`{name}` is on the other side on line {first}",
        "`{name}` は {first} 行目では反対の陣営です",
    )
    SAME_UNIT_TWICE = (
        "`{player}` has a `{name}` on line {first} already; give each unit its own name",
        "`{player}` の `{name}` は {first} 行目にもあります。ユニットごとに別の名前を付けてください",
    )

    def worded(self, **details: object) -> Translated:
        english, japanese = self.value
        quoted = {key: _printable(str(detail)) for key, detail in details.items()}
        return Translated(english.format(**quoted), japanese.format(**quoted))


def joined(*parts: Translated | None) -> Translated:
    given = [part for part in parts if part is not None]
    return Translated("".join(part.en for part in given), "".join(part.ja for part in given))


def _printable(text: str) -> str:
    """What a file says is quoted on one line, and can't steer a terminal."""
    shown = "".join(char if char.isprintable() else " " for char in text[:_LONGEST_QUOTED])
    return shown + "…" * (len(text) > _LONGEST_QUOTED)
