"""Price tracks of any design but the demo's towers."""

from table_assistant.core.reading import Point
from table_assistant.rules.tables import TRACKS
from table_assistant.simulator.art.canvas import BLACK, WHITE, Colour, Drawing, mix
from table_assistant.simulator.art.edition import Edition
from table_assistant.simulator.art.emblems import draw_emblem
from table_assistant.simulator.view import layout
from table_assistant.simulator.view.layout import Area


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
