"""The `--lang` that the commands share."""

import argparse

from domain.text.narration import Language


def add_language_argument(parser: argparse.ArgumentParser, of: str) -> None:
    parser.add_argument(
        "--lang",
        type=Language,
        choices=list(Language),
        default=Language.EN,
        help=f"the language of {of} (default: %(default)s)",
    )
