import pytest

from server.files.encodings import decode
from tests.support.saving import faults_in

RESAVE = "this is not UTF-8, UTF-16 or Shift_JIS text; save the file again as UTF-8"


@pytest.mark.parametrize("name", ["葵", "表", "ソ", "髙﨑", "①号機", "アリスMk2"])
def test_even_one_japanese_name_marks_a_file_as_shift_jis(name):
    assert decode(f"name: {name}\n".encode("cp932"), "f") == f"name: {name}\n"


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Renée", "cp1252"), ("O’Brien", "cp1252"), ("José", "cp1252"), ("ありす", "euc_jp")],
)
def test_another_encoding_is_refused_rather_than_taken_for_japanese(name, encoding):
    assert faults_in(decode, f"a\nname: {name}\n".encode(encoding)) == [f"f:2: {RESAVE}"]


def test_damaged_utf8_is_not_taken_for_shift_jis():
    assert faults_in(decode, "あいうえ\n".encode() + b"\x82\xa0") == [f"f:2: {RESAVE}"]


@pytest.mark.parametrize(
    "content", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"a long enough line of text\0 with a NUL"]
)
def test_binary_is_not_text(content):
    assert faults_in(decode, content) == ["f: this is not a text file"]
