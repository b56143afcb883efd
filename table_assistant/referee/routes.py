"""Which page a game is on."""

from table_assistant.referee.desk import Desk
from table_assistant.referee.ledger import hooks as ledger
from table_assistant.referee.pages import Page
from table_assistant.referee.phases.action import ActionPage, SellingPage
from table_assistant.referee.phases.bonds import BondsPage
from table_assistant.referee.phases.count import CountPage
from table_assistant.referee.phases.demand import DemandPage
from table_assistant.referee.phases.finale import FinalePage, MissingTablePage
from table_assistant.referee.phases.information import DicePage, InformationPage, SupplyPage
from table_assistant.referee.phases.movement import MovementPage, RoundEndPage
from table_assistant.referee.phases.opening import ChecklistPage, InvestorsPage
from table_assistant.referee.phases.prices import PricesPage
from table_assistant.referee.results import result_of
from table_assistant.rules.phases import Phase

PAGES: dict[Phase, type[Page]] = {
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


def page_for(desk: Desk) -> Page:
    game = desk.game
    if game.phase is Phase.FINALE and result_of(game) is None:
        return MissingTablePage(desk)
    return (ledger.page_for(desk) if game.setup.ledger else None) or PAGES[game.phase](desk)
