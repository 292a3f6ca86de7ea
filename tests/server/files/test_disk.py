import os
from pathlib import Path

import pytest

from server.command_error import CommandError
from server.files.disk import MEGABYTE, read_bounded, whole_file


def write(path, then=lambda: None, **options):
    with whole_file(path, **options) as file:
        file.write(b"new")
        then()


def test_a_write_that_fails_leaves_the_old_file_and_nothing_else(tmp_path):
    out = tmp_path / "out"
    out.write_bytes(b"old")
    with pytest.raises(ZeroDivisionError):
        write(out, lambda: 1 / 0)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


def test_a_replaced_file_keeps_its_permissions(tmp_path):
    out = tmp_path / "out"
    out.touch(0o600)
    write(out)
    assert (out.read_bytes(), out.stat().st_mode & 0o777) == (b"new", 0o600)


def test_an_input_is_never_replaced_even_under_another_name(tmp_path):
    sheet, link = tmp_path / "sheet", tmp_path / "link"
    sheet.write_bytes(b"old")
    link.symlink_to(sheet)
    with pytest.raises(CommandError, match="is being read"):
        write(link, inputs=[sheet])
    assert sheet.read_bytes() == b"old"


def test_standard_output_is_added_to_even_when_it_is_a_file(capfd):
    os.write(1, b"old ")
    write(Path("/dev/stdout"))
    assert capfd.readouterr().out == "old new"


def test_a_missing_folder_is_reported_under_the_name_that_was_asked_for(tmp_path):
    with pytest.raises(CommandError, match="nowhere/out can't be written: No such file"):
        write(tmp_path / "nowhere" / "out")


def test_a_file_is_read_only_up_to_its_limit(tmp_path):
    path = tmp_path / "large"
    path.write_bytes(bytes(MEGABYTE))
    assert len(read_bounded(path, MEGABYTE)) == MEGABYTE
    path.write_bytes(bytes(MEGABYTE + 1))
    with pytest.raises(CommandError, match="larger than the limit of 1 MB"):
        read_bounded(path, MEGABYTE)
