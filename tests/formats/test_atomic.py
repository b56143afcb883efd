import errno
import os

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
