"""Every kind of screen that the ledger has, as crowded as it gets."""

from dataclasses import replace

from table_assistant.core.names import COMPANIES
from table_assistant.rules.ledger.audit import findings
from table_assistant.rules.ledger.events import SHARES
from table_assistant.rules.ledger.portfolio import Clue, ClueKind, FindingKind
from table_assistant.rules.phases import Phase
from table_assistant.screens.ledger.results import finding_screen
from tests.ledger.evening import CROSSWISE, FACE_DOWN, SLANTED, LedgerEvening
from tests.screens.evening import BACK, DOWN, NEXT
from tests.screens.tour import MADE_UP, Seen
from tests.screens.tour import Tour as GuideTour

INVESTORS = ("Golden Graham", "Dividend Deborah", "Broker Bernie", "Variety earner", "Crazy Cramer")
RULES = replace(MADE_UP, investors=tuple(replace(one, cash=one.cash or 20) for one in MADE_UP.investors))
PILES = (
    [
        "share/bottomline",
        "share/bottomline",
        "share/american",
        "share/stanford",
        "commodity/platinum",
        "fee/3",
    ],
    ["share/cosmic", "fee/2", "action/bust", "commodity/cattle", FACE_DOWN],
    ["action/boom", "tax", FACE_DOWN],
    ["share/epic", "commodity/oil", FACE_DOWN, FACE_DOWN],
    ["commodity/gold", FACE_DOWN],
)


class Tour(GuideTour, LedgerEvening):
    def __init__(self, seen, **options):
        super().__init__(seen, rules=RULES, **options)


def _a_crowded_round(tour):
    tour.go_to(Phase.BONDS)
    tour.buy_bonds(2, 1)
    tour.go_to(Phase.SUPPLY).lay_in_lanes(*PILES[:4], [None])
    tour.press(NEXT, BACK)
    tour.lay_in_lanes(*PILES[:4], [*PILES[4], "tax"])
    tour.lay_in_lanes(*PILES)
    tour.peek("piles", "pile:1")
    tour.bid(red="1/25")
    tour.bid(red="1/3", yellow="2/1", green="3/0", blue="4/0", orange="5/0")
    tour.press(NEXT)
    tour.lay_in_lanes(["fee/3"], ["fee/2", "fee/1"], ["fee/1"], [None], [])
    tour.press(NEXT)
    tour.clear()
    tour.lay_in_lanes([], ["share/cosmic"])
    tour.lay()
    for space in (7, 9, 0, 6):
        tour.move(bottomline=space)
    tour.bankrupt("american").lay_in_lanes(["share/bottomline"] * 2, ["action/bust"], ["action/boom"])
    tour.press(NEXT)
    tour.clear()
    sales = [("share/bottomline", CROSSWISE), ("share/bottomline", SLANTED), "share/stanford"]
    tour.lay_in_lanes(sales, ["share/cosmic"], [], ["share/epic", "share/leading"])
    tour.press(DOWN)
    tour.choose("player:0", "half/epic", "done", "done")
    tour.through_markers(leading="+4", cosmic="-3").lay_in_lanes([], [], [], ["share/epic"])
    tour.press(NEXT)
    tour.clear()
    tour.press(DOWN)
    tour.choose("stanford")
    tour.press(DOWN)
    tour.choose("done")
    tour.press(NEXT, BACK)
    tour.lay_in_lanes([], [], [], SHARES[:2])


def _menus(tour):
    tour.menu("adjust_books", "player:0", "cash", "less")
    tour.type(12)
    tour.type("A note as long as the keypad lets anybody make it, or nearly")
    tour.menu("adjust_books", "player:1", "split/bottomline", "+1")
    tour.press(NEXT)
    for keys in (["adjustments"], ["close_ledger"], ["books", "yes", "player:0"]):
        tour.peek(*keys)


def _the_end(tour):
    tour.clear()
    tour.to_count()
    tour.lay_in_lanes(["share/american", *SHARES])
    tour.press(NEXT)
    tour.clear()
    tour.to_winner().next_until("afterwards").choose("finding:0", "events")
    finding = findings(tour.game)[0]
    clues = tuple(Clue(number, step, 2, COMPANIES[1]) for step in ClueKind for number in range(1, 8))
    for kind in FindingKind:
        crowded = replace(finding, kind=kind, company=COMPANIES[1], clues=clues)
        screen = replace(
            finding_screen(tour.game, crowded), header=tour.screen.header, ticker=tour.screen.ticker
        )
        tour.seen[screen] = screen


def _without_a_camera(seen):
    tour = Tour(seen, camera=False)
    tour.go_to(Phase.SUPPLY).press(NEXT)
    tour.choose("pile:1", "share/epic", FACE_DOWN, "done", "done")
    tour.press(NEXT, NEXT, NEXT, NEXT, DOWN)
    tour.go_to(Phase.SELLING).choose("player:0", "share/epic", "done", "skip")
    tour.to_winner().next_until("afterwards")


def _without_bid_tracks(seen):
    tour = Tour(seen, lanes=False)
    tour.menu("jump", "selling")
    tour.lay_in_lanes(["share/epic"])
    tour.choose("player:1", "done", "player:2", "done")
    tour.menu("close_ledger", "yes")
    tour.to_winner().next_until("afterwards")


def every_screen(language="en"):
    seen = Seen(language)
    tour = Tour(seen, bonds=True, commodities=True, investors="dealt", kept=INVESTORS)
    for part in (_a_crowded_round, _menus, _the_end):
        part(tour)
    _without_a_camera(seen)
    _without_bid_tracks(seen)
    yield from seen.values()
