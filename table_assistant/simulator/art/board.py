"""The board: six towers against the sky, the auction house beside them and a calendar in the street."""

from table_assistant.core.names import COMPANIES, bid_space, round_space
from table_assistant.core.reading import Point
from table_assistant.rules.tables import TRACKS
from table_assistant.simulator.art.canvas import BLACK, WHITE, Colour, Drawing, mix
from table_assistant.simulator.art.edition import Edition
from table_assistant.simulator.art.emblems import draw_emblem
from table_assistant.simulator.view import layout
from table_assistant.simulator.view.layout import BOARD, Area
from table_assistant.vision.lesson import Image

LEFT, TOP = BOARD.left, BOARD.top
STREET = TOP + 514
AUCTION_HOUSE = LEFT + 377


def _draw_sky(canvas: Drawing, edition: Edition) -> None:
    rng = edition.rng("sky")
    for line in range(0, int(BOARD.height), 3):
        canvas.box(
            LEFT, TOP + line, LEFT + BOARD.width, TOP + line + 3, mix(*edition.sky, line / BOARD.height)
        )
    for _ in range(130):
        canvas.disc((LEFT + rng.uniform(0, 380), TOP + rng.uniform(0, 300)), rng.uniform(0.4, 1.2), WHITE)
    x = LEFT
    while x < AUCTION_HOUSE:
        width, roof = rng.uniform(18, 40), STREET - rng.uniform(90, 290)
        canvas.box(x, roof, x + width, STREET, mix(edition.sky[0], BLACK, rng.uniform(0, 0.4)))
        for _ in range(26):
            across, down = x + 3 + 5 * rng.randrange(int(width / 5) - 1), roof + 5 + 8 * rng.randrange(30)
            canvas.box(across, down, across + 2.5, down + 4, edition.trim)
        x += width
    towards = BLACK if sum(edition.sky[0]) > sum(WHITE) / 2 else WHITE
    canvas.text("SKYLINE EXCHANGE", (LEFT + 192, TOP + 23), 25, mix(edition.trim, towards, 0.55))


def _draw_tower(canvas: Drawing, edition: Edition, side: str, company: str) -> None:
    colour, track = edition.company(company), TRACKS[side][company]
    floors = [layout.price_box(side, company, n, edition.design) for n in range(len(track.prices) + 1)]
    wall = mix(colour, BLACK, 0.25)
    for floor in floors:
        canvas.polygon(Area(floor.center, 52, 44, floor.angle).corners, wall)
    canvas.polygon(
        [floors[-1].at(x, y) for x, y in ((-26, -21), (-17, -33), (0, -42), (17, -33), (26, -21))], colour
    )
    canvas.text("$", floors[-1].at(0, -31), 15, WHITE)
    canvas.box(floors[0].left - 4, floors[0].top, floors[0].left + 48, STREET, wall)
    draw_emblem(canvas, company, floors[0].at(-12, 0), 10, WHITE, wall)
    draw_bin(canvas, floors[1].at(*layout.BIN), wall)
    canvas.text(company.upper(), (floors[0].center[0], STREET - 14), 7.5, WHITE, 47)
    window = mix(WHITE, colour, edition.tint)
    for space, floor in enumerate(floors[1:], 1):
        canvas.polygon(floor.corners, window)
        canvas.text(str(track.price(space)), floor.center, 17, mix(colour, BLACK, 0.5))
        if track.dividends and track.dividends[space - 1]:
            draw_emblem(canvas, "coin", floor.at(15, -11), 5.5, mix(edition.trim, BLACK, 0.25), window)
        if space == track.start:
            for edge in (-1, 1):
                canvas.polygon([floor.at(edge * x, y) for x, y in ((22, -6), (15, 0), (22, 6))], wall)


def _draw_bid_tracks(canvas: Drawing, edition: Edition, boxes: dict[str, Area]) -> None:
    wall = mix(edition.sky[0], BLACK, 0.45)
    canvas.box(AUCTION_HOUSE, TOP, LEFT + BOARD.width, TOP + BOARD.height, wall)
    for pile in range(1, layout.PILES + 1):
        y, panel = layout.pile_y(pile), mix(wall, edition.sky[1], 0.16 + 0.05 * pile)
        canvas.box(AUCTION_HOUSE + 5, y - 51, AUCTION_HOUSE + 158, y + 51, panel, 5)
        canvas.text(f"PILE {pile}", (AUCTION_HOUSE + 36, y - 39), 13, edition.trim)
        for step in range(pile):
            draw_emblem(canvas, "coin", (AUCTION_HOUSE + 146 - 14 * step, y - 40), 6.5, edition.trim, panel)
        for index, amount in enumerate(layout.BIDS):
            box = boxes[bid_space(pile, amount)]
            fill = mix(WHITE, edition.trim, 0.1 + 0.07 * index)
            canvas.box(box.left, box.top, box.left + box.width, box.top + box.height, fill, 5)
            canvas.text(str(amount), box.center, 16, wall)


def _draw_calendar(canvas: Drawing, edition: Edition, side: str, boxes: dict[str, Area]) -> None:
    canvas.box(LEFT, STREET, AUCTION_HOUSE, TOP + BOARD.height, mix(edition.sky[0], BLACK, 0.65))
    canvas.text("ROUND", (LEFT + 47, STREET + 24), 16, edition.trim)
    canvas.text(side.upper(), (LEFT + 47, STREET + 41), 10, WHITE)
    for day, players in enumerate(("3", "2 · 4", "5", "", "", "", "END"), 1):
        box = boxes[round_space(day)]
        canvas.polygon(box.corners, WHITE)
        canvas.box(box.left, box.top, box.left + box.width, box.top + 10, mix(edition.sky[1], BLACK, 0.2))
        canvas.text(str(day), box.at(0, 6), 17, mix(edition.sky[0], BLACK, 0.4))
        if players:
            canvas.text(players, box.at(0, -12.5), 8, WHITE)


def draw_board(edition: Edition, side: str) -> Image:
    canvas = Drawing((BOARD.width, BOARD.height), (LEFT, TOP))
    boxes = layout.spaces(side, edition.design)
    _draw_sky(canvas, edition)
    _draw_calendar(canvas, edition, side, boxes)
    for company in COMPANIES:
        (_draw_tower if edition.design.is_skyline else draw_track)(canvas, edition, side, company)
    _draw_bid_tracks(canvas, edition, boxes)
    canvas.line([*BOARD.corners, BOARD.corners[0]], 5, edition.trim)
    canvas.round_off(2)
    return canvas.image()


def draw_bin(canvas: Drawing, center: Point, ground: Colour) -> None:
    x, y = center
    canvas.polygon([(x - 6, y - 5), (x + 6, y - 5), (x + 4.5, y + 8), (x - 4.5, y + 8)], WHITE)
    canvas.box(x - 7.5, y - 8.5, x + 7.5, y - 6.2, WHITE)
    for rib in (-2, 2):
        canvas.line([(x + rib, y - 2.5), (x + rib, y + 5.5)], 1, ground)


def draw_track(canvas: Drawing, edition: Edition, side: str, company: str) -> None:
    design, track = edition.design, TRACKS[side][company]
    last = len(track.prices)
    emblem, bin_, *spaces, dollar = (layout.price_box(side, company, n, design) for n in range(-1, last + 2))
    plain, colour = mix(edition.sky[0], BLACK, 0.3), edition.company(company)
    band = colour if design.colouring == "band" else plain
    width = design.pitch * (1.08 if design.colouring == "band" else 0.35 + 0.3 * (edition.seed % 3))
    canvas.line([box.center for box in (emblem, bin_, *spaces, dollar)], width, band)
    badge = plain if design.colouring == "none" else colour
    canvas.disc(emblem.center, emblem.width / 2, badge)
    draw_emblem(canvas, company, emblem.center, 0.3 * emblem.width, WHITE, badge)
    draw_bin(canvas, bin_.center, band)
    if edition.seed % 2:
        _draw_space(canvas, edition, dollar, WHITE, mix(edition.trim, BLACK, 0.2))
    canvas.text("$", dollar.center, 0.6 * dollar.width, WHITE)
    tint = {"band": edition.tint, "spaces": 0.3 + edition.tint / 2}.get(design.colouring, 0)
    for number, box in enumerate(spaces, 1):
        is_dark = design.has_dark_spaces != (design.has_dark_start and number == track.start)
        ground = mix(colour if tint else (110, 110, 116), BLACK, 0.4) if is_dark else mix(WHITE, colour, tint)
        _draw_space(canvas, edition, box, WHITE if is_dark else mix(band, BLACK, 0.3), ground)
        lean = box.angle - design.heading if design.turns_figures else 0
        canvas.leaning_text(
            str(track.price(number)), box.center, 0.5 * box.width, WHITE if is_dark else BLACK, lean
        )
        if track.dividends and track.dividends[number - 1]:
            canvas.disc((box.center[0], box.center[1] + 0.34 * box.width), 0.08 * box.width, edition.trim)


def _draw_space(canvas: Drawing, edition: Edition, box: Area, rim: Colour, ground: Colour) -> None:
    for width, fill in ((box.width, rim), (box.width - 2, ground)):
        if edition.design.is_round:
            canvas.disc(box.center, width / 2, fill)
        else:
            canvas.polygon(Area(box.center, width, width, box.angle).corners, fill)
