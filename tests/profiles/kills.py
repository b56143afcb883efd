"""What a kill would leave on the disk."""

import itertools
import os
import shutil
from contextlib import contextmanager

import pytest


@contextmanager
def copied_before_each_change(folder, into):
    """Each copy is `killed-N`."""
    numbers = itertools.count()

    def copying_first(change):
        def changed(*arguments, **options):
            shutil.copytree(folder, into / f"killed-{next(numbers)}")
            return change(*arguments, **options)

        return changed

    with pytest.MonkeyPatch.context() as patch:
        for name in ("replace", "rename", "unlink", "fsync"):
            patch.setattr(os, name, copying_first(getattr(os, name)))
        yield
