from dataclasses import replace

import numpy as np
import pygame
import pytest

from table_assistant.core.inputs import Press, Scroll, Tap
from table_assistant.core.names import COMPANIES
from table_assistant.display import sprites, theme
from table_assistant.display.canvas import Canvas
from table_assistant.display.figures.paths import legs
from table_assistant.display.figures.pictures import PICTURES
from table_assistant.display.icons import draw_emblem
from table_assistant.display.painter import Painter
from table_assistant.screens import screen as s
from tests.display.legibility import faults, layout_of, paint
from tests.display.samples import FIGURES, IN_GAME, LINES, NOTICE, ROWS, TEN, crowded_screens, plain_screens

SAMPLES = [*plain_screens(), *crowded_screens()]


def pixels(surface):
    return pygame.surfarray.array3d(surface)


def written(layout):
    return [text.text for text in layout.texts]


def place_of(layout, words):
    return next(text.rect.center for text in layout.texts if text.text == words)


@pytest.mark.parametrize("size", [(800, 480), (1920, 1080), (720, 1280), (1280, 400)], ids=str)
def test_no_text_is_clipped_or_overlaps(size):
    painter = Painter()
    found = {screen.name: faults(layout_of(screen, size, painter).texts, size) for screen in SAMPLES}
    assert {name: list_ for name, list_ in found.items() if list_} == {}


def test_a_clipped_paint_gives_the_same_layout():
    for screen in SAMPLES[::7]:
        assert layout_of(screen) == paint(screen)[1]


def test_the_check_itself_sees_each_fault():
    canvas = Canvas(pygame.Surface((800, 480)))
    for words in ("One", "Two \u0378"):
        canvas.text(words, canvas.box.moved(-10, 0), 20)
    report = "\n".join(faults(canvas.layout.texts, smallest=21))
    assert all(fault in report for fault in ("runs off", "overlaps", "no glyph", "shrank"))


@pytest.mark.parametrize("size", [(1, 1), (300, 20), (20, 300)], ids=str)
def test_a_window_dragged_tiny_still_paints(size):
    for screen in SAMPLES:
        assert paint(screen, size)[1].targets


@pytest.mark.parametrize(
    "figure",
    [
        s.Cards(()),
        s.Cards(("anything", "company/unknown", "commodity/")),
        s.Paths(()),
        s.Paths((s.Path("epic", TEN, 12, (0, 99), seen=40),)),
        s.Grid((), ()),
        s.Grid(("A",), (s.GridRow(()), s.GridRow(("1", "2", "3")))),
        s.Standings(()),
        s.Standings((s.Standing(s.Badge("Red", "mauve"), 0),), podium=True),
        s.Standings((s.Standing(s.Badge("Red", "red"), 0),)),
        s.Chart((), ()),
        s.Chart((s.Series((0,), "epic", splits=(7,)), s.Series((-40, 9000))), ()),
        s.Picture("unknown"),
        s.Entry("", (), 0),
    ],
    ids=lambda figure: type(figure).__name__,
)
def test_empty_and_odd_figures_leave_the_rest_readable(figure):
    layout = paint(replace(IN_GAME, figure=figure))[1]
    assert IN_GAME.title in written(layout)
    assert faults(layout.texts) == []


def test_the_top_shows_round_phase_first_player_and_six_prices():
    shown = written(paint(IN_GAME)[1])
    assert {"Round 2 of 6", "Movement", "Wilhelmina W"} <= set(shown)
    assert [words for words in shown if words[1:].isdigit() and words[0] == "$"] == [
        f"${quote.price}" for quote in IN_GAME.ticker
    ]


def test_the_title_is_the_largest_text():
    texts = paint(replace(IN_GAME, lines=LINES, notice=NOTICE))[1].texts
    assert max(texts, key=lambda text: text.size).text == IN_GAME.title


def test_a_television_gets_larger_letters_not_larger_pixels():
    small, large = (paint(IN_GAME, size)[1].texts for size in ((800, 480), (1920, 1080)))
    assert max(text.size for text in large) == round(max(text.size for text in small) * 1080 / 480)


def test_every_pixel_is_painted_so_nothing_of_the_last_screen_stays():
    for screen in (IN_GAME, s.Screen("bare", "")):
        surface = pygame.Surface((1001, 613), 0, 32)
        surface.fill((255, 0, 255))
        Painter().paint(surface, screen)
        assert not (pixels(surface) == (255, 0, 255)).all(axis=2).any()


def test_each_button_that_does_something_can_be_touched():
    layout = paint(IN_GAME)[1]
    meanings = {
        words: layout.input_at(place_of(layout, words)) for words in ("Undo", "Previous", "DOWN", "Menu")
    }
    assert meanings == {"Undo": Press.BACK, "Previous": Press.UP, "DOWN": None, "Menu": Press.MENU}
    assert layout.input_at(place_of(layout, "End the round")) is Press.NEXT
    assert layout.input_at(place_of(layout, IN_GAME.title)) is None


def test_a_row_is_touched_on_its_body_its_minus_or_its_plus():
    layout = paint(replace(IN_GAME, rows=ROWS[:3]))[1]
    y = place_of(layout, ROWS[1].label)[1]
    across = [layout.input_at((x, y)) for x in range(20, 780)]
    assert list(dict.fromkeys(across)) == [Tap(1), Tap(1, -1), Tap(1, 1)]
    assert Tap(2, 1) not in [meaning for _rect, meaning in layout.targets]


def test_a_long_list_follows_its_cursor_and_stays_put_under_a_touch():
    painter = Painter()

    def visible(cursor):
        layout = paint(replace(IN_GAME, rows=ROWS, cursor=cursor), painter=painter)[1]
        return [m.index for _rect, m in layout.targets if isinstance(m, Tap) and not m.step]

    assert all(cursor in visible(cursor) for cursor in (*range(len(ROWS)), 0, 9))
    rows = visible(9)
    assert visible(rows[0]) == rows


def test_touching_the_arrows_brings_every_row_into_view_and_back():
    painter, cursor, seen = Painter(), 0, []
    for way in (max, max, max, min, min, min):
        targets = [
            m for _rect, m in paint(replace(IN_GAME, rows=ROWS, cursor=cursor), painter=painter)[1].targets
        ]
        seen += [meaning.index for meaning in targets if isinstance(meaning, Tap)]
        cursor = way(meaning.index for meaning in targets if isinstance(meaning, Scroll))
    assert set(seen) == set(range(len(ROWS)))
    assert cursor < 2


def test_a_list_that_fits_in_two_columns_or_as_tiles_does_not_scroll():
    for rows in (ROWS[:9], tuple(s.Row(str(bid), f"${bid}") for bid in range(16))):
        layout = paint(replace(IN_GAME, rows=rows))[1]
        touched = {layout.input_at(text.rect.center) for text in layout.texts}
        assert {Tap(index) for index in range(len(rows))} <= touched


def test_a_picture_gives_way_to_many_lines():
    def shown(lines):
        return "Boom" in written(paint(replace(IN_GAME, figure=s.Picture("action"), lines=lines))[1])

    assert shown(LINES)
    assert not shown(LINES * 2)


def test_every_key_of_an_entry_can_be_touched():
    entry = FIGURES["letters"]
    layout = paint(replace(IN_GAME, figure=entry))[1]
    keys = layout.texts[-len(entry.keys) :]
    assert [(key.text, layout.input_at(key.rect.center)) for key in keys] == [
        (key, Tap(index)) for index, key in enumerate(entry.keys)
    ]


@pytest.mark.parametrize(
    ("prices", "start", "steps", "runs"),
    [
        (TEN, 5, (6, 7), [(5, 7)]),
        (TEN, 9, (10, 6, 7), [(9, 11), (6, 7)]),
        (TEN, 3, (2, 1, 5), [(3, 0), (5, 5)]),
        (TEN, 10, (9, 8), [(10, 8)]),
        ((1, 3, 5, 7, 9), 5, (3, 4, 5, 3), [(5, 6), (3, 6), (3, 3)]),
    ],
)
def test_a_path_leaves_the_track_at_a_split_or_a_bankruptcy(prices, start, steps, runs):
    assert legs(s.Path("cosmic", prices, start, steps)) == runs


@pytest.mark.parametrize(("leads", "places"), [((True, True), ["1", "1"]), ((False, True), ["2", "1"])])
def test_a_tie_shares_the_top_of_the_podium_unless_it_was_broken(leads, places):
    tied = tuple(
        s.Standing(s.Badge(name, "red"), 50, leads=won) for name, won in zip("AB", leads, strict=True)
    )
    words = written(paint(s.Screen("winner", "", figure=s.Standings(tied, podium=True)))[1])
    assert [words[words.index(name) + 2] for name in "AB"] == places


def test_six_equal_lines_of_a_chart_all_show():
    chart = s.Chart(tuple(s.Series((5, 5, 5), company) for company in COMPANIES), ("", "", ""))
    picture = pixels(paint(s.Screen("chart", "", figure=chart))[0])[150:350]
    inked = [(picture == theme.company_colour(company)).all(axis=2).any(axis=1) for company in COMPANIES]
    assert all(columns.any() for columns in inked)
    assert len({columns.tobytes() for columns in inked}) == len(COMPANIES)  # they differ without colour too


def test_companies_differ_in_outline_as_well_as_colour():
    outlines = []
    for company in COMPANIES:
        surface = pygame.Surface((64, 64), pygame.SRCALPHA, 32)
        draw_emblem(Canvas(surface, 1), company, (32, 32), 28)
        outlines.append(pygame.surfarray.array_alpha(surface) > 128)
    assert all((a != b).sum() > 100 for n, a in enumerate(outlines) for b in outlines[:n])


def test_each_picture_that_a_page_may_name_has_a_drawing_of_its_own():
    drawings = {pixels(paint(s.Screen("", "", figure=s.Picture(name)))[0]).tobytes() for name in PICTURES}
    assert len(drawings) == len(PICTURES)


def test_the_cameras_picture_shows_only_on_a_board_view():
    red = np.full((90, 160, 3), (0, 0, 255), np.uint8)

    def shows(screen):
        return (pixels(paint(screen, picture=red)[0]) == (255, 0, 0)).all(axis=2).any()

    assert shows(replace(IN_GAME, figure=s.BoardView()))
    assert not shows(IN_GAME)


def test_the_sprite_cache_drops_the_least_used_and_stays_in_bounds():
    cache, made = sprites.SpriteCache(100_000), []

    def fetch(key):
        cache.get(key, lambda: made.append(key) or pygame.Surface((50, 50), 0, 32))

    for key in range(100):
        fetch("kept")
        fetch(key)
    fetch(0)
    assert cache.bytes <= 100_000
    assert (made.count("kept"), made.count(0)) == (1, 2)


def test_a_painter_that_remembers_draws_what_a_new_one_would():
    painter, cheaper = Painter(), (replace(IN_GAME.ticker[0], price=2), *IN_GAME.ticker[1:])
    changes = (
        {},
        {},
        {"ticker": cheaper},
        {"camera": s.Mark.WRONG},
        {"header": None},
        {"buttons": s.Buttons()},
    )
    for screen in (replace(IN_GAME, **change) for change in changes):
        (kept, kept_layout), (fresh, fresh_layout) = paint(screen, painter=painter), paint(screen)
        assert (pixels(kept) == pixels(fresh)).all()
        assert kept_layout == fresh_layout
