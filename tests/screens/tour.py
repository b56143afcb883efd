"""Every kind of screen that a game has, as crowded as it gets."""

from dataclasses import replace
from functools import cache
from unittest import mock

from table_assistant.app.phones.seats import QUESTIONS
from table_assistant.core.inputs import Tap, Typed
from table_assistant.core.language import _
from table_assistant.core.names import COLOURS, COMPANIES
from table_assistant.core.reading import FacePair, Reading
from table_assistant.rules import events
from table_assistant.rules.ledger.audit import findings
from table_assistant.rules.ledger.events import FACE_DOWN
from table_assistant.rules.ledger.notes import StartNoted
from table_assistant.rules.ledger.portfolio import Clue, ClueKind, FindingKind
from table_assistant.rules.phases import Phase
from table_assistant.rules.scoring import Holding
from table_assistant.rules.setup import GameKind, Player
from table_assistant.rules.tables import Rules
from table_assistant.screens.ledger.results import finding_screen
from table_assistant.screens.menus.phones import ConsentPage
from table_assistant.screens.requests import Interlude
from table_assistant.tracking.count import steps
from table_assistant.tracking.statements import Stepped
from tests.screens.evening import BACK, DOWN, MENU, NEXT, PAIRS, UP, Evening, laid

LONG_NAMES = {
    "en": ("Wwwwwwwwwwww", "Mmmmmmmmmmmm", "Longest Name", "Player Fourr", "PLAYER FIVEE"),
    "ko": tuple(f"아주아주이름이긴참가자{last}" for last in "일이삼사오"),
}
CROWD = ("Maverick Mark", "Secretive Stuart", "Wise Warren", "Crazy Cramer", "Golden Graham")
MADE_UP = replace(Rules(), commodity_sets=(3, 8, 15, 24, 35, 48), tax_totals=(1, 3, 6, 10, 15, 21, 28))

BOOKED_INVESTORS = ("Golden Graham", "Dividend Deborah", "Broker Bernie", "Variety earner", "Crazy Cramer")
PRICED = replace(MADE_UP, investors=tuple(replace(one, cash=one.cash or 20) for one in MADE_UP.investors))
FULL_PILES = (
    [*["share/bottomline"] * 2, "share/american", "share/stanford", "commodity/platinum", "fee/3"],
    ["share/cosmic", "fee/2", "action/bust", "commodity/cattle", FACE_DOWN],
    ["action/boom", "tax", FACE_DOWN],
    ["share/epic", "commodity/oil", FACE_DOWN, FACE_DOWN],
    ["commodity/gold", FACE_DOWN],
)


class Seen(dict):
    def __init__(self, language):
        self.language = language


class Tour(Evening):
    """Keeps each screen that comes up."""

    def __init__(self, seen, count=5, **options):
        self.seen = seen
        names = LONG_NAMES[seen.language][:count]
        players = tuple(map(Player, names, COLOURS))
        super().__init__(language=seen.language, players=players, **options)

    def note(self):
        screen = self.screen
        # Moving the cursor or typing makes no new kind of screen.
        kind = replace(screen, cursor=0, figure=None if hasattr(screen.figure, "keys") else screen.figure)
        self.seen.setdefault(replace(kind, buttons=None), screen)

    def look(self):
        super().look()
        self.note()

    def say(self, *happened):
        super().say(*happened).note()
        return self

    def press(self, *presses):
        for pressed in presses:
            super().press(pressed)
            self.note()

    def peek(self, *keys):
        """Opens something from the menu, and closes it again."""
        self.menu(*keys)
        self.controller.session.stack.clear()


def _start_and_house_rules(seen):
    tour = Tour(seen, begin=False)
    tour.choose("new", "5", "player:0", "name")
    tour.type(LONG_NAMES[seen.language][0])
    tour.choose(
        "player:0", "colour", "blue", "done", "house_rules", "half_sales", "tie_break", "bonds_after_deal"
    )
    tour.controller.session.change_house_rules(two_player_afford_both=False, fee_order="partly")
    tour.choose("box_tables")
    for figure in (3, 8, 16, 24, 35, 148):
        tour.type(figure)
    tour.press(NEXT)
    tour.choose("reset", "no", "investors", "Bid blocker", "name")
    tour.press(BACK)
    tour.choose("cash_two")
    tour.type(9)
    tour.choose("reminder", "demand")
    tour.type("May do something")
    tour.press(BACK, BACK, BACK)
    tour.controller.session.can_shut_down = True
    tour.press(MENU)
    with mock.patch.object(type(tour.store), "has_unsaved", True):
        tour.choose("quit", "no")
    tour.choose("shut_down", "no", "camera")
    tour.controller.see(Reading())
    tour.note()
    tour.controller.camera_lost(True)
    tour.note()


def _a_round_with_slips(seen):
    tour = Tour(seen)
    tour.press(BACK, NEXT)
    tour.move(epic=4)
    tour.move(epic=5)
    tour.press(NEXT)
    tour.move(epic=4)
    tour.press(DOWN, BACK)
    tour.move(epic=5)
    tour.buy_bonds(3, 0, 0, 1)
    for keys in (["first"], ["retire"], ["player", "player:1"]):
        tour.peek("correct", *keys)
    tour.reveal(epic="+4", cosmic=None)
    tour.pairs = {}
    tour.deal(cosmic="+4")
    tour.move(epic=6)
    tour.press(DOWN, BACK)
    tour.move(epic=5, cosmic=9)
    tour.move(cosmic=5)
    tour.bid(red="1/3")
    tour.bid(red="1/3", yellow="1/1")
    tour.bid(red="1/3", yellow="2/25")
    tour.press(DOWN, NEXT, NEXT)
    tour.controller.session.stack.clear()
    tour.bid(red="1/3", yellow="2/25", green="3/0", blue="4/10", orange="5/15")
    tour.press(NEXT, DOWN, NEXT, BACK, BACK)
    for space in (7, 9, 6):
        tour.move(epic=space)
    for space in (3, 1, 5):
        tour.move(leading=space)
    tour.press(DOWN)
    tour.choose("move:0")
    tour.press(BACK, BACK)
    tour.go_to(Phase.SELLING).press(NEXT)
    tour.move(american=7)
    tour.press(DOWN)
    tour.controller.session.stack.clear()
    tour.reveal(american="+2", epic="$$", leading="-3")
    tour.move(leading=3)
    tour.reveal(bottomline="+1", stanford="-2")
    tour.press(DOWN)
    tour.choose("misread", "no")
    tour.peek("correct", "price", "epic", "3")
    tour.peek("correct", "score", "player:0", "add")
    tour.peek("jump")
    tour.peek("teach")
    tour.peek("end")
    tour.move(**tour.game.spaces)
    tour.clear()
    tour.lay(laid("back/company", "back/forecast"))
    tour.deal(epic="-2")
    tour.peek("correct", "bonds", "1")
    tour.peek("correct", "other_card", "epic")
    tour.press(UP, *[DOWN] * 20)
    tour.press(BACK)
    _the_end(tour)


def _the_end(tour):
    tour.clear()
    tour.to_count()
    tour.lay(laid("share/epic", "share/epic", "share/cosmic", None))
    tour.press(DOWN)
    tour.choose("name_card", "share/epic", "no")
    tour.press(DOWN)
    tour.choose("by_hand")
    tour.press(BACK, BACK, NEXT, NEXT, NEXT)
    tour.type(123)
    tour.touch("cell/1/split/bottomline", "key/1", "key/0", "key/11", "price/epic", "space/epic/10")
    tour.clear()
    session = tour.controller.session
    for seat, player in enumerate(tour.game.setup.players):
        goods = {"gold": 1, "oil": seat % 2} if tour.game.setup.commodities else {}
        holding = Holding(
            player.name, 100 + 7 * seat, dict.fromkeys(COMPANIES[:5], 1), {COMPANIES[seat]: seat % 2}
        )
        extras = {"commodities": goods, "tax_cards": len(goods) // 2, "fees_owed": seat}
        session.do(events.Counted(seat, replace(holding, **extras), by_hand=True))
    session.do(events.ScoreAdjusted(1, -4, "Another card"), Stepped(len(steps(tour.game))))
    tour.look()
    while tour.screen.name != "afterwards":
        if tour.screen.name == "box_tables":
            tour.type(5)
        else:
            tour.press(NEXT)
    tour.choose("correct")
    tour.press(BACK)
    tour.say(events.ScoreAdjusted(0, 1)).choose("yes")
    tour.menu("jump", "count")
    tour.choose("no")
    tour.next_until("afterwards")
    name = tour.game.setup.players[0].name
    tour.choose("save", "png", "save", "bg_stats")
    tour.press(BACK, BACK)
    tour.choose("league", "records")
    tour.press(BACK)
    tour.choose("new_season", "new_season", "season", f"name:{name}", "meetings")
    tour.press(BACK)
    tour.choose("merge")
    tour.press(BACK)
    tour.choose("rename")
    tour.controller.press(Typed("C"), is_remote=True)
    tour.controller.press(NEXT, is_remote=True)
    tour.note()
    tour.press(BACK)
    tour.store.mark(
        tour.store.start({}), finished=True, result={"winners": ["B"], "players": [{"name": "B", "total": 1}]}
    )
    tour.choose("rename")
    tour.type("B")
    tour.controller.session.stack.clear()
    tour.press(NEXT)
    tour.choose("start", "past", "game:1", "steps")
    tour.press(NEXT, NEXT, NEXT, DOWN, UP, BACK, BACK)
    tour.store.mark(tour.store.start({}), finished=True, result=tour.store.games()[0].result)  # with no log
    tour.choose("past", f"game:{tour.store.games()[-1].id}")
    tour.controller.press(Tap(tour.keys.index("remove")), is_remote=True)
    tour.note()
    tour.press(BACK, BACK, BACK)
    with mock.patch.object(type(tour.store), "has_unsaved", True):
        tour.menu("quit", "no")
    tour.press(MENU)
    tour.choose("new", "5", "player:0")


def _every_module(seen):
    options = {"side": "advanced", "forecasts": "dice", "commodities": True, "investors": "auction"}
    tour = Tour(seen, rules=MADE_UP, **options)
    for name in CROWD:
        tour.choose(name, "3")
    tour.press(NEXT, NEXT, DOWN)
    tour.choose(*PAIRS.values())
    tour.deal(cosmic="+4")
    tour.peek("correct", "dice", "die:1")
    tour.peek("correct", "investor", "player:0:0")
    tour.go_to(Phase.ACTION).move(american=5)
    tour.move(american=7)
    tour.move(epic=7)
    tour.move(american=5)
    tour.press(DOWN, NEXT, NEXT)
    tour.reveal(**{**PAIRS, "stanford": "+2", "bottomline": "-3"})
    tour.move(**tour.game.spaces)
    tour.to_count()
    tour.press(NEXT, NEXT)
    tour.lay(laid("commodity/gold", "tax"))
    tour.press(DOWN, BACK)


def _without_a_camera(seen):
    tour = Tour(
        seen, 2, camera=False, commodities=True, investors="dealt", forecasts="drawn", first_game=True
    )
    tour.choose("Bid blocker")
    tour.type("")
    tour.type(20)
    tour.choose("Broker Bernie", "Discount Donald", "Dividend Deborah")
    tour.press(*[NEXT] * 8)
    tour.next_until("movement").press(DOWN, DOWN, NEXT, BACK, BACK)
    tour.touch("pair/bottomline/-4", "pair/epic/$$$")
    tour.peek("camera")


def _score_only(seen):
    tour = Tour(seen, camera=False, kind=GameKind.SCORE_ONLY, commodities=True)
    tour.press(*[NEXT] * 7, *[UP] * 11, *[NEXT] * 15, UP)
    tour.touch("key/11")
    tour.controller.session.do(events.Advanced())
    tour.look()


def _with_little_entered(seen):
    """No camera: one round with moves and all its pairs, one with some, and the rest with none."""
    tour = Tour(seen, camera=False, commodities=True).go_to(Phase.BONDS)
    tour.press(DOWN, UP, BACK, NEXT)
    for company, card in (("bottomline", "+2"),) * 3 + (("american", "-2"),) * 2:
        tour.touch(f"price/{company}")
        tour.choose(card)
    tour.press(NEXT, DOWN, BACK)
    tour.touch(*(f"pair/{company}/{forecast}" for company, forecast in PAIRS.items()))
    tour.next_until("deal").next_until("movement").touch("pair/cosmic/+4", "pair/epic/$$")
    tour.next_until("prices_tally")
    tour = Tour(seen, camera=False, commodities=True, forecasts="dice", first_game=True)
    tour.next_until("prices")


def _two_meeples_each(seen):
    tour = Tour(seen, 2).go_to(Phase.DEMAND)
    for pile in "123":
        tour.press(DOWN)
        tour.choose("player:0", pile, "0")


def _payouts_and_the_check(seen):
    tour = Tour(seen, camera=False, side="advanced", forecasts="drawn").go_to(Phase.BONDS)
    tour.buy_bonds(3, 3, 3, 3, 3)
    pairs = {
        "cosmic": "+4",
        "american": "-4",
        "stanford": "+4",
        "epic": "$$",
        "leading": "+1",
        "bottomline": "-2",
    }
    tour.go_to(Phase.MOVEMENT).controller.session.do(*(events.PairRevealed(*pair) for pair in pairs.items()))
    tour.look()
    for request in tour.controller.take_requests():
        if isinstance(request, Interlude):
            seen[request.screen] = request.screen
    tour.press(NEXT)
    tour.to_count().controller.session.do(Stepped(len(steps(tour.game))))
    tour.look()


def _four_photos(seen):
    Tour(seen, camera="board", forecasts="dice", commodities=True).go_to(Phase.DICE).press(NEXT)
    tour = (
        Tour(seen, camera="photos", bonds=False).put(backs=10).put(piled=15).put(pieces=(1, 2)).put(piled=0)
    )
    tour.put(backs=0, pairs=(FacePair(),) * 6)
    for company, space in (("cosmic", 7), ("epic", 7), ("epic", 8), ("epic", 6)):
        tour.move(**{company: space})
    tour = Tour(seen, bonds=False).deal(leading="+1").auction()
    for space in (7, 9, 0, 9):
        tour.move(epic=space)
    for request in tour.controller.take_requests():
        if isinstance(request, Interlude):
            seen[request.screen] = request.screen


def _phones(seen):
    tour = Tour(seen, camera=False, kind=GameKind.BOOKS)
    session = tour.controller.session
    tour.peek("phones")
    session.seating.address = "http://192.168.100.100:8642/" + "w" * len(session.seating.code)
    session.seating.qr_code = ("10" * 16 + "1",) * 33
    for seat in range(5):
        session.seating.take(session.game_id, seat)
        tour.controller.enter_from_seat([StartNoted(seat, COMPANIES[seat])])
    tour.menu("phones", "player:0", "no", "renew", "no", "done")
    for texts in QUESTIONS.values():
        ConsentPage(session, *map(_, texts), "888", bool)
        tour.note()
        tour.press(BACK)
    session.stack.clear()
    for phase in (Phase.SUPPLY, Phase.DEMAND, Phase.ACTION, Phase.SELLING):
        session.jump(phase)
        tour.look()


def _the_books(seen):
    tour = Tour(seen, kind=GameKind.BOOKS, commodities=True, investors="dealt", rules=PRICED)
    tour.choose(*BOOKED_INVESTORS)
    tour.note_starts(*COMPANIES[:4]).go_to(Phase.BONDS).buy_bonds(2, 1)
    tour.go_to(Phase.SUPPLY).lay_piles(*FULL_PILES[:4], [None])
    tour.press(NEXT, BACK)
    tour.lay_piles(*FULL_PILES[:4], [*FULL_PILES[4], "tax"]).lay_piles(*FULL_PILES)
    tour.peek("piles", "pile:1")
    tour.bid(red="1/3", yellow="2/1", green="3/0", blue="4/0", orange="5/0")
    tour.clear()
    for space in (3, 1, 0, 5):
        tour.move(american=space)
    tour.play_movement()
    tour.menu("adjust_books", "player:0", "cash", "less")
    tour.type(12)
    tour.type("A note as long as the keypad lets anybody make it, or nearly")
    tour.menu("adjust_books", "player:1", "split/bottomline", "+1")
    tour.press(NEXT)
    tour.peek("adjustments")
    tour.peek("close_ledger")
    kept = Holding(tour.game.setup.players[0].name, 5, {"american": 2})
    tour.to_count().say(events.Counted(0, kept, by_hand=True), events.Advanced())
    tour.say(events.PhoneCount(0, events.CountState.FINISHED))
    tour.next_until("afterwards").choose("finding:0", "events")
    finding = findings(tour.game)[0]
    clues = tuple(Clue(number, step, 2, COMPANIES[1]) for step in ClueKind for number in range(1, 8))
    for kind in FindingKind:
        crowded = finding_screen(tour.game, replace(finding, kind=kind, company=COMPANIES[1], clues=clues))
        screen = replace(crowded, header=tour.screen.header, ticker=tour.screen.ticker)
        seen[screen] = screen


def _corrections(seen):
    tour = Tour(seen, 3, kind=GameKind.BOOKS, bonds=False).note_starts("cosmic").win_piles().play_movement()
    tour.to_count().say(*(events.PhoneCount(seat, events.CountState.BEGUN) for seat in range(3)))
    tour.on_phone(0, "start", "bottomline").on_phone(0, "pile/1/1/right").on_phone(0, "count/books")
    tour.next_until("count_unfinished").choose("yes")
    tour.next_until("ledger_corrections")
    tour = Tour(seen, camera=False).to_count()
    tour.say(*(events.PhoneCount(seat, events.CountState.BEGUN) for seat in range(5)))
    tour.next_until("count_unfinished")


def _books_by_hand(seen):
    tour = Tour(seen, camera=False, kind=GameKind.BOOKS)
    tour.go_to(Phase.SUPPLY).press(NEXT)
    tour.choose("pile:1", "share/epic", FACE_DOWN, "done", "done")
    tour.press(DOWN, NEXT, NEXT)
    tour.to_count().say(events.Advanced()).next_until("afterwards")
    tour = Tour(seen, kind=GameKind.BOOKS).go_to(Phase.BONDS)
    tour.menu("close_ledger", "yes")
    tour.to_count().say(events.Advanced()).next_until("afterwards")


@cache
def every_screen(language):
    seen = Seen(language)
    for part in (
        _start_and_house_rules,
        _a_round_with_slips,
        _every_module,
        _without_a_camera,
        _score_only,
        _with_little_entered,
        _two_meeples_each,
        _payouts_and_the_check,
        _four_photos,
        _phones,
        _the_books,
        _corrections,
        _books_by_hand,
    ):
        part(seen)
    return tuple(seen.values())
