import gc
import os
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
# As the package does, but a test may import numpy first. More threads only spin while the cores are busy.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("quick")


def pytest_collection_finish():
    # Games make many small objects and few cycles, so collecting at the usual pace only slows the tests.
    gc.freeze()
    gc.set_threshold(100_000)


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch):
    """No test sees the user's games, settings or language."""
    home = Path(tempfile.mkdtemp(dir=tmp_path_factory.getbasetemp()))  # mktemp would list all earlier ones
    monkeypatch.setenv("XDG_DATA_HOME", str(home / "data"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "config"))
    monkeypatch.setenv("LANGUAGE", "en")


@pytest.fixture(scope="session")
def photo_sets():
    """The folder of photographed tables, which may not be redistributed with the project."""
    beside = Path(__file__).resolve().parents[2] / "shared" / "tables"
    folder = Path(os.environ.get("TABLE_ASSISTANT_PHOTO_SETS", beside))
    if not folder.is_dir():
        pytest.skip("the photo sets are not here: set TABLE_ASSISTANT_PHOTO_SETS to their folder")
    return folder


@pytest.fixture(scope="session")
def filmed_games(photo_sets):
    folder = photo_sets.parent / "evenings"
    if not folder.is_dir():
        pytest.skip("the filmed games are not here: they belong in `evenings`, beside the photo sets")
    return folder
