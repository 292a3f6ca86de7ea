"""docs/declarations.md describes the declarations as they are."""

import re
from pathlib import Path
from typing import get_args

import yaml
from msgspec.structs import fields

from domain.model.declarations import Declaration, Spoken
from domain.model.facts import Facts
from domain.model.rule_ids import WAIVABLE
from tests.support.table import parsed

PAGE = (Path(__file__).parents[2] / "docs" / "declarations.md").read_text(encoding="utf-8")


def section(title):
    return PAGE.split(f"\n## {title}\n")[1].split("\n## ")[0]


def rows(title):
    return dict(re.findall(r"^\| `(\w+)` \|([^|]*)\|", section(title), re.MULTILINE))


def quoted(text):
    return set(re.findall(r"`([^`]+)`", text))


def test_every_example_is_a_declaration():
    blocks = re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL)
    assert blocks
    assert all(parsed(yaml.safe_load(block), list[Declaration]) for block in blocks)


def test_every_type_is_there_with_its_required_and_optional_fields():
    actual = {
        kind.__struct_config__.tag: tuple(
            {field.name for field in fields(kind) if field.required is required} - {*Spoken.__struct_fields__}
            for required in (True, False)
        )
        for kind in get_args(Declaration)
    }
    told = {tag: tuple(map(quoted, cell.partition("[")[::2])) for tag, cell in rows("Types").items()}
    assert told == actual


def test_every_fact_and_every_waivable_rule_is_there():
    assert tuple(rows("Facts on the tape board")) == Facts.__struct_fields__
    assert quoted(section("What a referee can allow").split("These can:")[1].split("\n\n")[0]) == WAIVABLE
