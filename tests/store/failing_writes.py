"""Counts, fails or watches every write of SQLite and of ours, through the hook of SQLite's own tests."""

import _sqlite3
import ctypes
import errno
import os
from contextlib import ExitStack, contextmanager
from unittest import mock

import pytest

_INT, _SIZE, _ADDRESS = ctypes.c_int, ctypes.c_ssize_t, ctypes.c_void_p
_SET_CALL = ctypes.CFUNCTYPE(_INT, _ADDRESS, ctypes.c_char_p, _ADDRESS)
_GET_CALL = ctypes.CFUNCTYPE(_ADDRESS, _ADDRESS, ctypes.c_char_p)
_WRITE_AT = ctypes.CFUNCTYPE(_SIZE, _INT, _ADDRESS, _SIZE, ctypes.c_int64, use_errno=True)
CALLS = {
    b"write": ctypes.CFUNCTYPE(_SIZE, _INT, _ADDRESS, _SIZE, use_errno=True),
    b"pwrite": _WRITE_AT,
    b"pwrite64": _WRITE_AT,
    b"ftruncate": ctypes.CFUNCTYPE(_INT, _INT, ctypes.c_int64, use_errno=True),
    b"unlink": ctypes.CFUNCTYPE(_INT, ctypes.c_char_p, use_errno=True),
}


class _Vfs(ctypes.Structure):
    """sqlite3_vfs, of version 3."""

    _fields_ = (
        ("numbers", _INT * 3),
        ("pointers", _ADDRESS * 16),
        ("set_call", _SET_CALL),
        ("get_call", _GET_CALL),
    )


@contextmanager
def each_write(must_fail):
    """Asks `must_fail()` before each write, truncation, rename and deletion, and if so fails it."""
    try:
        find = ctypes.CDLL(getattr(_sqlite3, "__file__", None)).sqlite3_vfs_find
    except (AttributeError, OSError):
        pytest.skip("this Python hides SQLite's own functions")
    find.restype, find.argtypes = ctypes.POINTER(_Vfs), [ctypes.c_char_p]
    if not (vfs := find(b"unix")):
        pytest.skip("this system has no unix VFS")
    is_asking, hooks = [], []

    def fails():
        if is_asking:  # the asker's own writes
            return False
        is_asking.append(True)
        try:
            return must_fail()
        finally:
            is_asking.clear()

    def of_sqlite(real):
        def call(*arguments):
            if not fails():
                return real(*arguments)
            ctypes.set_errno(errno.ENOSPC)
            return -1

        return call

    def of_ours(real):
        def call(*arguments, **named):
            if fails():
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            return real(*arguments, **named)

        return call

    with ExitStack() as undoing:
        for name, kind in CALLS.items():
            if real := vfs.contents.get_call(vfs, name):
                hooks.append(kind(of_sqlite(kind(real))))
                vfs.contents.set_call(vfs, name, ctypes.cast(hooks[-1], _ADDRESS))
                undoing.callback(vfs.contents.set_call, vfs, name, real)
        for name in ("rename", "replace", "unlink"):
            undoing.enter_context(mock.patch.object(os, name, of_ours(getattr(os, name))))
        yield
