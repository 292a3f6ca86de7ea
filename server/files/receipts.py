"""A file of receipts that somebody has kept."""

from pathlib import Path
from typing import Final

import msgspec

from domain.record.lines import count_values
from domain.record.receipt import Receipt
from server.command_error import UNREADABLE, CommandError
from server.files.disk import MEGABYTE, read_bounded
from server.files.encodings import decode

MOST_RECEIPT_BYTES: Final = 64 * MEGABYTE
MOST_VALUES: Final = 5_000_000


def read_receipts(path: Path) -> list[Receipt]:
    """JSON or JSON Lines: receipts, lists of them, answers that hold them, or an earlier export."""
    text = decode(read_bounded(path, MOST_RECEIPT_BYTES), str(path)).encode()
    if count_values(text) > MOST_VALUES:
        raise CommandError(f"{path}: not a receipt: it holds more than {MOST_VALUES:,} values", UNREADABLE)
    try:
        values = msgspec.json.Decoder().decode_lines(text)
        items = [item for value in values for item in (value if isinstance(value, list) else [value])]
        holders = [
            item for item in items if isinstance(item, dict) and item.keys() & {"receipt", "signature"}
        ]
        receipts = [msgspec.convert(holder.get("receipt", holder), Receipt) for holder in holders]
    except (msgspec.DecodeError, RecursionError) as error:
        raise CommandError(f"{path}: not a receipt: {error}", UNREADABLE) from error
    if not receipts:
        raise CommandError(f"{path}: there is no receipt in it.", UNREADABLE)
    return receipts
