"""These tests show the wizard the same few photos again and again, so each is measured only once."""

from copy import deepcopy

import pytest

from table_assistant.app import teacher
from table_assistant.vision.four_photos import live, photos
from table_assistant.vision.memo import PictureMemo
from table_assistant.vision.teaching import aim, corners, printed


def once(measure):
    memo = PictureMemo(200)
    return lambda *arrays: deepcopy(memo.get(arrays, lambda: measure(*arrays)))


MEASURES = {
    "measure_aim": (once(aim.measure_aim), (teacher, live)),
    "propose_corners": (once(corners.propose_corners), (teacher, live, photos, aim)),
    "_common_shape": (once(printed._common_shape), (printed,)),
}


@pytest.fixture(autouse=True)
def measured_once(monkeypatch):
    for name, (measure, users) in MEASURES.items():
        for module in users:
            monkeypatch.setattr(module, name, measure)
