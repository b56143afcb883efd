"""Which page a game is on."""

from collections.abc import Callable

from table_assistant.rules.phases import Phase
from table_assistant.screens.ledger import hooks as ledger
from table_assistant.screens.pages import Page
from table_assistant.screens.phases.action import ActionPage, SellingPage
from table_assistant.screens.phases.bonds import BondsPage
from table_assistant.screens.phases.count import CountPage
from table_assistant.screens.phases.demand import DemandPage
from table_assistant.screens.phases.finale import FinalePage, MissingTablePage
from table_assistant.screens.phases.information import DicePage, InformationPage, SupplyPage
from table_assistant.screens.phases.movement import MovementPage, RoundEndPage
from table_assistant.screens.phases.opening import ChecklistPage, InvestorsPage
from table_assistant.screens.phases.prices import PricesPage
from table_assistant.screens.phases.results import result_of
from table_assistant.screens.session import GameSession

PAGES: dict[Phase, Callable[[GameSession], Page]] = {
    Phase.INVESTORS: InvestorsPage,
    Phase.SETUP: ChecklistPage,
    Phase.BONDS: BondsPage,
    Phase.DICE: DicePage,
    Phase.INFORMATION: InformationPage,
    Phase.SUPPLY: SupplyPage,
    Phase.DEMAND: DemandPage,
    Phase.ACTION: ActionPage,
    Phase.SELLING: SellingPage,
    Phase.MOVEMENT: MovementPage,
    Phase.ROUND_END: RoundEndPage,
    Phase.PRICES: PricesPage,
    Phase.COUNT: CountPage,
    Phase.FINALE: FinalePage,
}


def page_for(session: GameSession) -> Page:
    game = session.game
    if game.phase is Phase.FINALE and result_of(game) is None:
        return MissingTablePage(session)
    return (ledger.page_for(session) if game.setup.ledger else None) or PAGES[game.phase](session)
