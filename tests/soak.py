"""`make soak` runs the slow tests, and the others with many more seeds."""

import os

import pytest

SOAK = bool(os.environ.get("TABLE_ASSISTANT_SOAK"))
only_in_soak = pytest.mark.skipif(not SOAK, reason="slow: `make soak` runs it")
