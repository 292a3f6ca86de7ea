"""What can be wrong with a file, in English and in Japanese."""

from enum import Enum

from domain.vocabulary import Translated


class Slip(Enum):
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
    NO_EVENTS = ("the file holds no events", "イベントが一つもありません")
    NOT_AN_EVENT = ("this is not an event of a record: {detail}", "記録のイベントとして読めません: {detail}")

    def worded(self, **details: object) -> Translated:
        english, japanese = self.value
        return Translated(english.format(**details), japanese.format(**details))
