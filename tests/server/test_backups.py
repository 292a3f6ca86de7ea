import pytest

from server.backups import open_backup
from server.command_error import CommandError


@pytest.mark.parametrize("name", ["missing.zip", "."])
def test_a_backup_that_cannot_be_opened_is_an_unreadable_file(tmp_path, name):
    with pytest.raises(CommandError, match="can't be opened") as raised, open_backup(tmp_path / name):
        pass
    assert raised.value.exit_code == 2
