"""A guide game. From Start to the count the host only watches, and enters what no camera can see."""

from table_assistant.rules.phases import Phase
from table_assistant.simulator.evening import action, counting, dealing, entries, movement
from table_assistant.simulator.evening.evening import Acting

PHASES: dict[Phase, Acting] = {
    Phase.INVESTORS: entries.investors,
    Phase.SETUP: dealing.set_up,
    Phase.BONDS: entries.bonds,
    Phase.DICE: entries.dice,
    Phase.INFORMATION: dealing.information,
    Phase.SUPPLY: dealing.supply,
    Phase.DEMAND: dealing.demand,
    Phase.ACTION: action.action,
    Phase.SELLING: action.selling,
    Phase.MOVEMENT: movement.movement,
    Phase.ROUND_END: movement.round_end,
    Phase.COUNT: counting.count,
}
