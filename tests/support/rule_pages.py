"""Rewrites the manual's pages of rules from the rulebook."""

from pathlib import Path

from domain.text.narration import Language
from domain.text.rulebook.manual import manual_page

DOCS = Path(__file__).parents[2] / "docs"
PAGES = {Language.EN: DOCS / "rules.md", Language.JA: DOCS / "rules.ja.md"}

if __name__ == "__main__":
    for language, page in PAGES.items():
        page.write_text(manual_page(language), encoding="utf-8", newline="\n")
