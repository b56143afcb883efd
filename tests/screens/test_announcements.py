"""What the table is told: by voice, by badge, in rows, and in a first game."""

import pytest

from table_assistant.core.names import COMPANIES
from table_assistant.rules.events import Moved, PairRevealed
from table_assistant.rules.phases import Phase
from table_assistant.screens.requests import Headline, Interlude, Topic
from tests.screens.evening import BACK, NEXT, PAIRS, Evening
from tests.screens.test_end import finish


def test_a_round_is_told_in_headlines():
    evening = Evening(bonds=False)
    evening.heard()
    evening.deal(leading="+1")
    assert evening.heard()[-1] == "Round 1. Supply. Red draws first."
    evening.bid(red="1/3")
    evening.bid(red="1/3", yellow="2/1")
    assert evening.heard()[-1] == "Green to bid."
    evening.auction().heard()
    evening.move(epic=7)
    assert evening.heard() == ["Boom: Epic goes to $7."]
    evening.reveal(**{**PAIRS, "epic": "+4", "cosmic": "$$", "leading": "+1"})
    told = " ".join(evening.heard())
    assert "Epic splits: take $10 a card already split" in told
    assert "Cosmic pays $2 for each share shown" in told


def test_a_wrong_marker_is_told_where_it_belongs_and_withdrawn_once_mended():
    evening = Evening().go_to(Phase.MOVEMENT)
    evening.reveal(**PAIRS)
    evening.move(cosmic=8)
    assert "Move Cosmic to $9" in evening.heard()
    evening.move(cosmic=9)
    assert Headline(Topic.ALARM) in evening.controller.take_requests()


def test_the_winner_is_told_only_at_the_end():
    *earlier, last = finish(Evening(2).to_count(), 10, 40).heard()
    assert last == "All is counted. The richest, with $40: Yellow wins!"
    assert "Epic Electric. Red takes the majority." in earlier
    assert not any("$40" in line for line in earlier)


def test_nothing_that_is_said_depends_on_a_secret_pair():
    def heard(**lifted):
        evening = Evening().deal(leading="+1")
        evening.reveal(**lifted)
        evening.pairs = {"leading": "+1"}
        evening.auction().move(epic=7)
        return evening.heard()

    assert heard(epic="+4") == heard(cosmic="-3") == heard()


@pytest.mark.parametrize(("steps", "event"), [((2, 2, 1, 1), "split"), ((-2, -2, -2), "bankruptcy")])
def test_a_split_and_a_bankruptcy_have_a_badge_and_one_interlude(steps, event):
    evening = Evening(camera=False).go_to(Phase.ACTION)
    evening.controller.session.do(*(Moved("epic", step) for step in steps))
    evening.look()
    evening.press(NEXT, BACK)
    assert [quote.event for quote in evening.screen.ticker] == [""] * 5 + [event]
    (interlude,) = [one for one in evening.controller.take_requests() if isinstance(one, Interlude)]
    assert (interlude.screen.name, len(interlude.screen.lines)) == (event, 1)
    evening.power_cut()
    assert not any(isinstance(one, Interlude) for one in evening.controller.take_requests())


def test_each_payout_of_a_round_has_a_row_in_plain_words():
    evening = Evening(camera=False, side="advanced", forecasts="drawn").go_to(Phase.MOVEMENT)
    pairs = dict(zip(COMPANIES, ("+1", "-2", "+1", "-4", "+2", "$$"), strict=True))
    evening.controller.session.do(*(PairRevealed(*pair) for pair in pairs.items()))
    evening.look()
    evening.press(NEXT)
    assert [row.cells[0].split(":")[0].split(" for ")[0] for row in evening.screen.figure.rows] == [
        "American is bankrupt",
        "Stanford pays $2",
        "Stanford splits",
        "Epic pays $2",
    ]


def test_a_first_game_begins_with_the_goal_and_warns_in_the_last_round():
    evening, pages = Evening(begin=False, camera=False), []
    evening.choose("learn", "3", "commodities", "forecasts", "forecasts", "start")
    evening.next_until("help")  # the figures from the box are put off
    while evening.game.phase is not Phase.COUNT:
        screen = evening.screen
        if screen.name == "help":
            pages.append((evening.game.round_number, screen.title, " ".join(screen.lines)))
        evening.press(NEXT)
    titles = [title for _round, title, _lines in pages]
    assert titles[:6] == [
        "How to win",
        "Shares that you keep count too",
        "What is on the table",
        "The market deck",
        "The six forecasts",
        "A sample auction",
    ]
    assert len(set(titles)) == len(titles)
    assert [(number, title) for number, title, _lines in pages if number > 1] == [(7, "The last round")]
    said = " ".join(lines for _round, _title, lines in pages)
    facts = (
        "$25 cannot be beaten",
        "Spare pairs",
        "after the split are ordinary",
        "7 taxes",
        "stay face up",
        "need not enter",
        "first-player token",
    )
    assert [fact for fact in facts if fact not in said] == []
