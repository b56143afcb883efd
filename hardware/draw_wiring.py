"""Prints wiring.svg from the default pins:  python hardware/draw_wiring.py > hardware/wiring.svg"""

from table_assistant.devices.pi import HEADER
from table_assistant.formats.settings import Settings

BUZZER_PIN = 24
# Each part has a ground pin of its own, so that no wires need joining.
GROUNDS = {"NEXT": 25, "BACK": 30, "UP": 34, "DOWN": 39, "BUZZER": 20}
ROWS = {"NEXT": 536, "BACK": 540, "UP": 680, "DOWN": 712, "BUZZER": 392}  # where each part is drawn
WIDTH, HEIGHT = 940, 800
MIDDLE, TOP, PITCH, COLUMN = WIDTH // 2, 120, 32, 20
PART_REACH, LEG_GAP = 300, 22
COLOURS = {"NEXT": "#15803d", "BACK": "#c2410c", "UP": "#1d4ed8", "DOWN": "#7e22ce", "BUZZER": "#a16207"}
INK = "#1f2937"


def text(x: float, y: float, words: str, size: int = 15, colour: str = INK, anchor: str = "middle") -> str:
    return f'<text x="{x}" y="{y}" font-size="{size}" fill="{colour}" text-anchor="{anchor}">{words}</text>'


def wire(path: str, colour: str) -> str:
    return f'<path d="{path}" stroke="{colour}" stroke-width="4" fill="none" stroke-linejoin="round"/>'


def side_of(place: int) -> int:
    return -1 if place % 2 else 1


def spot(place: int) -> tuple[int, int]:
    return MIDDLE + side_of(place) * COLUMN, TOP + (place - 1) // 2 * PITCH


def pin(place: int, colour: str | None) -> str:
    x, y = spot(place)
    fill = colour or ("#fecaca" if HEADER[place - 1] in ("3V3", "5V") else "#f3f4f6")
    corner = 2 if place == 1 else 13  # pin 1 has a square pad under the board
    shape = f'<rect x="{x - 13}" y="{y - 13}" width="26" height="26" rx="{corner}" fill="{fill}"/>'
    return shape + text(x, y + 5, str(place), 13, "white" if colour else INK)


def lead(place: int, side: int, end_y: int, label: str, colour: str) -> str:
    """A wire from the header out to one side. From the far column it passes between two pins."""
    x, y = spot(place)
    out_y = y if side_of(place) == side else y - PITCH // 2
    path = f"M{x} {y} L{MIDDLE} {out_y}" if out_y != y else f"M{x} {y}"
    path += f" H{MIDDLE + side * 60} L{MIDDLE + side * 105} {end_y} H{MIDDLE + side * PART_REACH}"
    return wire(path, colour) + text(MIDDLE + side * 185, end_y - 8, f"pin {place} ({label})", 15, colour)


def part(name: str, gpio: int) -> str:
    """A button or the buzzer, with its two wires, on the side of its ground pin."""
    place, ground, colour, y = HEADER.index(gpio) + 1, GROUNDS[name], COLOURS[name], ROWS[name]
    side, gap = side_of(ground), LEG_GAP if place > ground else -LEG_GAP
    x = MIDDLE + side * PART_REACH
    radius, fill = (6, "#d1d5db") if name == "BUZZER" else (24, colour)
    return "".join(
        [
            lead(ground, side, y - gap, "ground", INK),
            lead(place, side, y + gap, f"GPIO {gpio}", colour),
            f'<circle cx="{x}" cy="{y}" r="32" fill="{INK}"/>',
            f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}"/>',
            text(x + side * 85, y + 7, name, 20, colour),
            text(x + side * 85, y + 28, "optional") if name == "BUZZER" else "",
        ]
    )


def note(x: int, *lines: str) -> list[str]:
    return [text(x, 130 + 26 * row, line, 18, anchor="start") for row, line in enumerate(lines)]


def diagram() -> str:
    gpios = {press.name: gpio for press, gpio in Settings().pins.items()} | {"BUZZER": BUZZER_PIN}
    used = {HEADER.index(gpio) + 1: COLOURS[name] for name, gpio in gpios.items()}
    used |= dict.fromkeys(GROUNDS.values(), INK)
    drawn = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" font-family="sans-serif">',
        f'<rect width="{WIDTH}" height="{HEIGHT}" fill="white"/>',
        text(MIDDLE, 40, "Table Assistant: buttons and buzzer", 24),
        text(MIDDLE, TOP - 32, "SD card end"),
        text(MIDDLE, HEIGHT - 26, "USB end"),
        *note(
            40, "Seen from above, with the USB", "sockets towards you and the", "header along the right edge."
        ),
        *note(580, "Unplug the Pi first.", "Keep every wire off the pink pins,", "which carry power."),
        f'<rect x="{MIDDLE - 42}" y="{TOP - 22}" width="84" height="{19 * PITCH + 44}" fill="#b6bcc6"/>',
        *(part(name, gpio) for name, gpio in gpios.items()),
        *(pin(place, used.get(place)) for place in range(1, len(HEADER) + 1)),
        "</svg>",
    ]
    return "\n".join(drawn)


if __name__ == "__main__":
    print(diagram())
