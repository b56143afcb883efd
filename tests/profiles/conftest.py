import shutil
from dataclasses import replace

import pytest

from table_assistant.store.profiles import save_profile
from tests.teaching.tables import true_lesson


@pytest.fixture(scope="session")
def lesson():
    whole = true_lesson(batches=("forecasts",))
    return replace(whole, cards=whole.cards[:2])


@pytest.fixture(scope="session")
def first_profile(lesson, tmp_path_factory):
    folder = tmp_path_factory.mktemp("taught") / "profile"
    save_profile(lesson, folder)
    return folder


@pytest.fixture
def folder(first_profile, tmp_path):
    """A profile of the simulated table's standard side, with the forecasts +4 and +2."""
    return shutil.copytree(first_profile, tmp_path / "profile")
