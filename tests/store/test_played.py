"""Games of every kind, finished and not, that the release with logs of format 2 played in its simulator.

What is "expected" is what that release made of them. Never remake the sample.
"""

import gzip
import json
from pathlib import Path

import pytest

from tests.store.described import described, store_with

PLAYED = json.loads(gzip.decompress((Path(__file__).parents[1] / "samples/played-2.json.gz").read_bytes()))


def store_of(sample):
    return store_with(sample["entries"], finished=sample["finished"], result=sample["result"])


@pytest.mark.parametrize("name", PLAYED)
def test_a_game_of_format_2_opens_as_it_was_left(name):
    store = store_of(PLAYED[name])
    assert described(store, 1, with_doubts=True) == PLAYED[name]["expected"]
    assert store.games()[0].result == PLAYED[name]["result"]
