"""A catalogue from a spreadsheet."""

from io import BytesIO

import msgspec
import pytest
from msgspec.structs import replace
from openpyxl import Workbook

from domain.model.setup.gear import Weapon
from domain.model.setup.units import Catalogue
from domain.setup.catalogue import stock_catalogue
from domain.text.narration import Language
from server.files.catalogue.entries import parse_catalogue
from server.files.catalogue.template import catalogue_csv, catalogue_xlsx
from server.files.faults import FileError
from server.files.rosters import parse_roster
from server.files.sheets import whole_setup

GUNS = "weapon,rating,effective range (mm),maximum range (mm)"


def workbook(**sheets):
    book, saved = Workbook(), BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


def read(content, **options):
    file = parse_catalogue(content.encode() if isinstance(content, str) else content, "gear", **options)
    return msgspec.json.decode(msgspec.json.encode(file.catalogue)), [
        one.told("", "en") for one in file.notes
    ]


def faults(content, language="en"):
    with pytest.raises(FileError) as raised:
        read(content)
    return raised.value.told(language).splitlines()


@pytest.mark.parametrize("template", [catalogue_csv, catalogue_xlsx])
@pytest.mark.parametrize("language", Language)
def test_the_template_reads_back_as_the_stock_catalogue(template, language):
    file = parse_catalogue(template(language), "template")
    assert (file.catalogue, file.notes) == (replace(stock_catalogue(), bodies=()), [])


@pytest.mark.parametrize(
    "text",
    [
        "Weapon,MP,Rating,Bonus,Range (mm),Traits,Owner,Japanese\nHarpoon,15,3,2,450/1200,counter,Aoi,-",
        "Guns\n\nName;Cost;Rating;Bonus;Range;Counter;Ammo\nHarpoon;15 MP;3.0;+2;45/120 cm;yes;∞\nTotal;15",
        'kind,name,MP,rating,bonus,effective,max,counter,anti-air\nweapon,Harpoon,15,3,2,450,"1,200",✓,-',
        "武器名,ＭＰ,攻撃判定,追加ダメージ,有効射程（cm）,最大射程,反撃,対空\nHarpoon,１５,３,＋２,４５,1.2m,○,×",
    ],
)
def test_a_weapon_reads_the_same_however_it_is_written(text):
    numbers = {"cost": 15, "rating": 3, "bonus": 2, "range_mm": [450, 1200], "counter": True}
    assert read(text)[0] == {"weapons": [{"id": "harpoon", "name": "Harpoon", **numbers}]}


@pytest.mark.parametrize(
    "text",
    [
        "weapon;rating;effective (cm);maximum (cm)\nBow;3;22,5;4,5E+01",
        "weapon,rating,effective (mm),maximum (cm)\nBow,3,2.25E+02,4.5E+01",
        "weapon;rating;range\nBow;3;22,5/45 cm",
    ],
)
def test_a_length_may_have_a_decimal_comma_or_an_exponent(text):
    assert read(text)[0]["weapons"][0]["range_mm"] == [225, 450]


def test_a_workbook_has_a_sheet_for_each_kind_and_its_models_carry_its_gear():
    catalogue, notes = read(
        workbook(
            Notes=[["Bring a tape measure"]],
            機種=[
                [
                    "名前",
                    "体型",
                    "武器1",
                    "武器2",
                    "搭載部位",
                    "胴体 装甲値",
                    "胴体 防護点",
                    "胴体 中枢耐久力",
                    "左腕",
                ],
                ["Heron", "二足型", "銛", "Kit", "銛：左腕", 6, 1, 10, "3/0/8"],
            ],
            Weapons=[
                ["name", "Japanese", "power", "range", "effects", "maker"],
                ["Harpoon", "銛", 5, "1 2 4", "throw 2、転倒", "Acme"],
                ["blade", None, 9, "melee"],
            ],
            Abilities=[["name", "aid", "traits"], ["Kit", "heal 1D6", "gear, 飛行"], ["Charm"]],
        )
    )
    effects = [{"kind": "throw", "amount": 2}, {"kind": "trip"}]
    assert catalogue["weapons"] == [
        {"id": "harpoon", "name": {"en": "Harpoon", "ja": "銛"}, "power": 5, "range": [1, 2, 4]}
        | {"effects": effects},
        {"id": "blade", "name": "blade", "power": 9, "melee": True},
    ]
    kit = {"id": "kit", "name": "Kit", "gear": True, "traits": ["flight"], "aid": [{"kind": "heal"}]}
    assert catalogue["abilities"][0] == kit
    torso, arm = {"armor": 6, "protection": 1, "core": 10}, {"armor": 3, "protection": 0, "core": 8}
    assert catalogue["models"] == [
        {"id": "heron", "name": "Heron", "body": "biped", "parts": {"torso": torso, "left_arm": arm}}
        | {"carried_on": {"harpoon": "left_arm"}, "weapons": ["harpoon"], "abilities": ["kit"]}
    ]
    wanted = ("`Notes`: no list", "column F: the column `maker`", "`blade` replaces", "`Charm` does nothing")
    assert [words in note for words, note in zip(wanted, notes, strict=True)] == [True] * 4


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (f"{GUNS}\nBow,three,1,2", ":2: column B: `rating` must be a whole number"),
        (f"{GUNS}\nBow,3,450,", ":2: `maximum range` is needed along with `effective range`"),
        (f"{GUNS}\nBow,3,900,450", "Bow"),
        (f"{GUNS}\nBow,,450,900", "Bow"),
        (f"{GUNS}\n,3,450,900", ":2: `name`"),
        (f"{GUNS}\nBow,3,1,2\nBOW,3,1,2", ":3: `BOW` is listed already (line 2)"),
        (f"{GUNS}\nBow,3,1,2\nAxe,〃,1,2", ":3: column B: `〃` is not read as the cell above"),
        (f"{GUNS}\nBow,3,1,200,900", ":2: column E: `900` is under no header"),
        (f"{GUNS}\nBow,3,1,2\nability,cost,move", ":3: this header's columns differ"),
        (f"{GUNS},bouns\nBow,3,1,2,1", ":1: column E: `bouns` is not a column; did you mean `bonus`?"),
        (f"{GUNS},damage\nBow,3,1,2,1", ":1: column E: `damage` may mean two things"),
        (f"{GUNS},Rating\nBow,3,1,2,1", ":1: column E: there are two"),
        (f"{GUNS},counter\nBow,3,1,2,x", ":2: column E: `counter`"),
        (f"{GUNS},counter,traits\nBow,3,1,2,no,counter", ":2: column F: `traits` contradicts"),
        (f"{GUNS},traits\nBow,3,1,2,peircing", "did you mean `piercing`?"),
        (f"{GUNS},effects\nBow,3,1,2,stun 2", "only `throw` and `heal` take one"),
        ("ability,aid\nDrain,heal -2", ":2: column B: `aid`"),
        (f"{GUNS},area (cm)\nBow,3,1,2,15", "is counted in steps"),
        ('weapon,rating,range (mm)\nBow,3,"1,200"', ":2: column C: `range (mm)`"),
        ("weapon,rating,effective (in),max (in)\nBow,3,18,36", "must be in mm, cm or m"),
        (f"{GUNS}\nBow,3,22.5,450", "column C: `effective range (mm)` must be a length that comes to whole"),
        ("weapon;rating;effective (m);max (m)\nBow;3;1;1,200", "column D: `max (m)` must be a length"),
        ("name,cost\nBow,3", ":1: there is no telling what this lists"),
        ("kind,name,hp,manual\nmodel,Doll,5,\nability,Luck,5,yes", ":3: column C: Abilities have no `hp`"),
        ("kind,name,hp\nmodel,Doll,5\n,Maid,5", ":3: column A: the kind must be"),
        ("model,weapons\nDoll,pistl", ":2: column B: `pistl` is not in the catalogue; did you mean"),
        ('model,body,left wing\nDoll,biped,"1,1,1"', "left_wing"),
        ("player,side,name,gear\nAoi,red,Alice,pistol", "no weapons, abilities or models were found"),
    ],
)
def test_what_could_be_misread_is_refused(text, fault):
    assert fault in faults(text)[0]


def test_a_workbooks_faults_name_their_sheets_in_order_and_a_model_is_not_blamed_for_its_gear():
    weapons = [["名前", "威力", "射程"], ["斧", 3, "格闘"], ["銛", 1000, "1/2/3"]]
    content = workbook(武器=weapons, 機種=[["名前", "武器", "HP"], ["鷺", "銛", "多い"]])
    first, second = faults(content, "ja")
    assert first.startswith("gear:3: シート `武器`：B 列：`威力`")
    assert second.startswith("gear:2: シート `機種`：C 列：`HP` は整数")


def test_a_model_may_carry_the_set_ups_own_gear():
    own = Catalogue((Weapon(id="oar", name="櫂", rating=2, melee=True),))
    assert read("model,gear\nRower,櫂 x2", own=own)[0]["models"][0]["weapons"] == ["oar", "oar"]


def test_a_roster_names_the_catalogues_entries_and_the_set_ups_own_count_first():
    sheet = b"scenario: doll-carrier-battle\ncatalogue: {weapons: [{id: axe, rating: 5, melee: true}]}"
    gear = f"{GUNS}\nBow,3,450,900\nAxe,1,1,2".encode()
    roster = "player,unit,gear,ＨＰ,移動力\nAoi,Alice,Bow,8,5\nRen,Bea,axe,-,".encode()
    setup, (file, _) = whole_setup(
        sheet,
        "sheet",
        lambda own: parse_roster(roster, "roster", own),
        lambda own: parse_catalogue(gear, "gear", own),
    )
    assert [(unit.weapons[0].rating, unit.hp, unit.move) for unit in setup.units] == [(3, 8, 5), (5, 6, 4)]
    assert "`Axe` was not used" in file.notes[0].said_in("en")


def test_a_missing_number_is_told_with_the_column_that_was_not_read():
    unread, *lacking = faults("weapon,MP,Roll under,traits\nPan,5,4,melee\nMop,5,3,melee")
    assert unread == "gear:1: column C: the column `Roll under` was not read"
    assert len(lacking) == 2
