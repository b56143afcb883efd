"""What comes and goes on the table, seen through frames by a camera that was taught no card."""

from functools import cache

import numpy as np
import pytest

from table_assistant.core.cards import COMPANY_BACK, FORECAST_BACK, MARKET_BACK, Card
from table_assistant.simulator.view import layout
from table_assistant.simulator.view.lesson import make_lesson
from table_assistant.simulator.view.render import Look
from table_assistant.simulator.view.scene import Hand, LaidCard, Mug, Piece, Placement
from table_assistant.vision.profile import teach
from table_assistant.vision.reader import Reader
from tests.vision.streams import Stream
from tests.vision.tables import SIZE, frame, rings

PLACES = [(900, 120), (930, 295), (900, 470)]


@cache
def board_reader():
    return Reader(teach(make_lesson(Look(), SIZE, cards=(), card_area=False)))


def pair(place, one=COMPANY_BACK, other=FORECAST_BACK, *, apart=70, angle=0):
    x, y = PLACES[place]
    return LaidCard(Card(one), (x, y), angle - 4), LaidCard(Card(other), (x + apart, y + 5), angle + 3)


def pile(number, count):
    return layout.pile_cards(number, [Card("share/epic"), MARKET_BACK, Card("fee/1")][:count], columns=1)


class Table:
    def __init__(self, tabletop="wood"):
        self.scene, self.shot = {"look": Look(tabletop=tabletop)}, 0
        self.stream = Stream(frame(**self.scene), reading_with=board_reader())
        self.things = self.stream.first.things

    def show(self, **scene):
        self.scene, self.shot = self.scene | scene, self.shot + 1
        readings = self.stream.rest(frame(**self.scene, shot=self.shot))
        self.things = readings[-1].things if readings else self.things
        return self.things.backs, self.things.piled, len(self.things.pairs), len(self.things.pieces)


@pytest.mark.parametrize("tabletop", ["gingham", "floral"])
def test_a_round_is_seen_on_a_patterned_cloth_beside_money_a_mug_and_a_lamp(tabletop):
    table, money = Table(tabletop), (LaidCard(Card("money/5"), (1080, 560), 20),)
    dealt = (*pair(0), *pair(1), *pair(2), *money)
    assert table.show(cards=dealt) == (6, 0, 0, 0)
    assert table.show(cards=(*dealt, *pile(1, 1), *pile(2, 1), *pile(3, 1))) == (6, 3, 0, 0)
    assert table.show(mugs=(Mug((780, 570)),), lamp=True) == (6, 3, 0, 0)
    assert table.show(cards=(*dealt, *pile(1, 2), *pile(2, 2), *pile(3, 1))) == (6, 5, 0, 0)
    assert table.show(pieces=(*rings(), Piece("bid/1/3", "red"), Piece("bid/2/0", "green"))) == (6, 5, 0, 2)
    assert table.show(cards=dealt, pieces=rings(epic=6)) == (6, 0, 0, 0)
    assert table.show(cards=(*pair(0, "company/epic", "forecast/+4"), *pair(2))) == (2, 0, 1, 0)
    assert table.show(cards=(), mugs=()) == (0, 0, 0, 0)


def test_a_bumped_board_and_a_resting_arm_change_nothing_and_hold_nothing_up():
    table, meeples = Table(), (*rings(), Piece("bid/1/3", "red"))
    assert table.show(cards=(*pair(0), *pair(2)), pieces=meeples) == (4, 0, 0, 1)
    assert table.show(pose=Placement(-8, 6, 1.2)) == (4, 0, 0, 1)
    assert table.show(hands=(Hand((930, 480), 0, "blue"),)) == (4, 0, 0, 1)
    assert table.show(cards=(*pair(2), *pile(1, 1)), pieces=rings()) == (2, 1, 0, 0)


def test_a_pair_that_a_hand_holds_is_not_looked_at():
    table = Table()
    table.show(cards=(*pair(0), *pair(1)))
    held = (*pair(0), *pair(1, "company/epic", "forecast/+4"))
    assert table.show(cards=held, hands=(Hand((PLACES[1][0] + 170, PLACES[1][1]), -90, "red"),)) == (
        4,
        0,
        0,
        0,
    )


def test_a_face_is_known_again_upside_down_or_half_covered_and_is_told_from_its_like():
    table, labels = Table(), []
    for place, forecast, how in ((0, "-2", {}), (1, "-3", {"angle": 180}), (2, "-2", {"apart": 42})):
        table.show(cards=pair(place, "company/leading", f"forecast/{forecast}", **how))
        (seen,) = table.things.pairs
        labels.append({look.colour == "leading": look.label for look in seen.looks})
    first, other, covered = labels
    assert (first[True], first[False] != other[False], first) == (other[True], True, covered)


def test_a_learned_card_keeps_none_of_the_table_and_none_of_the_card_that_lay_on_it():
    table = Table("felt")
    table.show(cards=pair(0, "company/american", "company/bottomline", apart=42))
    looks = table.stream.watcher.known_faces
    (label,) = (look.label for look in table.things.pairs[0].looks if look.colour == "american")
    assert looks.rename({label: Card("company/american")})
    (card,) = looks.learned
    blue, green, red = np.moveaxis(card.photo.image.astype(int), 2, 0)
    # The felt and the upper card are green, and nothing on this one is.
    assert card.name == "company/american"
    assert (len(card.hidden) >= 4, ((green > red + 15) & (green > blue)).mean() < 0.005) == (True, True)
