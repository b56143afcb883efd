"""Where the ledger joins the guide."""

from collections.abc import Callable

from table_assistant.rules.phases import Phase
from table_assistant.screens.ledger.buying import FeesPage, LedgerBondsPage, LedgerDemandPage
from table_assistant.screens.ledger.count import LedgerCountPage
from table_assistant.screens.ledger.menu import menu_items
from table_assistant.screens.ledger.paying import CallsPage, LedgerActionPage, LedgerMovementPage, SalesPage
from table_assistant.screens.ledger.piles import LedgerSupplyPage, PilesPage
from table_assistant.screens.ledger.results import result_items, result_screens
from table_assistant.screens.ledger.round_end import DeclaredDividendPage, LedgerRoundEndPage
from table_assistant.screens.pages import Page
from table_assistant.screens.session import GameSession

__all__ = ["menu_items", "page_for", "result_items", "result_screens"]

STEPS: dict[Phase, tuple[Callable[[GameSession], Page], ...]] = {
    Phase.BONDS: (LedgerBondsPage,),
    Phase.SUPPLY: (LedgerSupplyPage, PilesPage),
    Phase.DEMAND: (LedgerDemandPage, FeesPage),
    Phase.ACTION: (LedgerActionPage, CallsPage),
    Phase.SELLING: (SalesPage,),
    Phase.MOVEMENT: (LedgerMovementPage, CallsPage),
    Phase.ROUND_END: (DeclaredDividendPage, LedgerRoundEndPage),
    Phase.COUNT: (LedgerCountPage,),
}


def page_for(session: GameSession) -> Page | None:
    """None where the guide's own page serves."""
    game = session.game
    if not game.keeps_books or game.phase not in STEPS:
        return None
    pages = STEPS[game.phase]
    nothing_to_declare = game.phase is Phase.ROUND_END and not game.able("declares_dividend")
    return pages[-1 if nothing_to_declare else min(game.step, len(pages) - 1)](session)
