"""docs/catalogue.md is the reference for set-ups, so it is held to the code."""

import re
from pathlib import Path

import msgspec
import pytest
import yaml
from msgspec import inspect

from domain.model.setup.sheet import SetupSheet
from domain.model.vocabulary import Translated
from domain.setup.catalogue import stock_catalogue
from domain.setup.resolve import resolve

MANUAL = (Path(__file__).parents[4] / "docs" / "catalogue.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```yaml\n(.*?)```", MANUAL, re.DOTALL)
QUOTED = set(re.findall(r"`([\w-]+)[`:]", MANUAL))


def words_of(shape):
    """Every field name and every fixed value that a type allows, at any depth."""
    match shape:
        case inspect.StructType(cls=cls, fields=fields) if cls is not Translated:
            return {word for field in fields for word in (field.encode_name, *words_of(field.type))}
        case inspect.UnionType(types=members):
            return {word for member in members for word in words_of(member)}
        case inspect.VarTupleType(item_type=item) | inspect.DictType(value_type=item):
            return words_of(item)
        case inspect.EnumType(cls=cls):
            return {member.value for member in cls}
        case inspect.LiteralType(values=values):
            return set(values)
    return set()


@pytest.mark.parametrize("example", EXAMPLES, ids=range(len(EXAMPLES)))
def test_every_example_is_a_setup_that_can_be_played(example):
    assert resolve(msgspec.convert(yaml.safe_load(example), SetupSheet)).units


def test_every_field_and_value_of_a_setup_is_explained():
    words = words_of(inspect.type_info(SetupSheet))

    assert {"suit_hp", "strip_armor", "overflow"} <= words
    assert words - QUOTED == set()


def test_every_stock_entry_is_listed():
    stock = stock_catalogue()

    assert {entry.id for entry in (*stock.weapons, *stock.abilities, *stock.models)} - QUOTED == set()
