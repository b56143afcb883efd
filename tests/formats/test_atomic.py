import errno
import os
import subprocess
import sys

import pytest

from table_assistant.formats.atomic import unused_path, write_atomically


def test_a_write_that_fails_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    path = tmp_path / "new folder" / "file"
    write_atomically(path, b"old")

    def no_room(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", no_room)
    with pytest.raises(OSError, match="No space"):
        write_atomically(path, b"new")
    assert [(file.name, file.read_bytes()) for file in path.parent.iterdir()] == [("file", b"old")]


def test_an_unused_name_counts_up(tmp_path):
    for expected in ("a.csv", "a-2.csv", "a-3.csv"):
        assert unused_path(tmp_path / "a.csv").name == expected
        (tmp_path / expected).touch()


KILLED = """
import os, sys
from pathlib import Path
from table_assistant.formats.atomic import write_atomically
if sys.argv[2]:
    del os.O_TMPFILE
os.fsync = lambda _descriptor: os._exit(9)
write_atomically(Path(sys.argv[1]), b"half")
"""


@pytest.mark.skipif(not hasattr(os, "O_TMPFILE"), reason="needs Linux")
@pytest.mark.parametrize("elsewhere", ["", "yes"])
def test_a_killed_write_leaves_nothing_on_linux_and_elsewhere_only_until_the_next(tmp_path, elsewhere):
    assert subprocess.run([sys.executable, "-c", KILLED, tmp_path / "copy.zip", elsewhere]).returncode == 9
    assert len(list(tmp_path.iterdir())) == bool(elsewhere)
    write_atomically(tmp_path / "copy.zip", b"whole")
    assert [file.name for file in tmp_path.iterdir()] == ["copy.zip"]
