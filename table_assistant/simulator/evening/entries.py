"""What no camera can see, and the host may enter: investors, bonds and dice."""

from table_assistant.core.inputs import Press
from table_assistant.core.language import _
from table_assistant.rules.events import BondsBought, DiceRolled, InvestorKept
from table_assistant.screens.wording import investor_name
from table_assistant.simulator.evening.evening import Evening
from table_assistant.simulator.evening.habits import Habit
from table_assistant.simulator.evening.script import PlayedPhase
from table_assistant.simulator.evening.stage import DemoSteps


def investors(evening: Evening, played: PlayedPhase) -> DemoSteps:
    host = evening.host
    for kept in sorted(played.of(InvestorKept), key=lambda kept: played.before.turn_order.index(kept.player)):
        player = evening.setup.players[kept.player].name
        caption = _("{player} takes {investor}.").format(player=player, investor=investor_name(kept.name))
        yield from host.choose(kept.name, caption)
        if host.screen.name == "investor_bid":
            yield from host.choose(str(kept.bid), caption)


def bonds(evening: Evening, played: PlayedPhase) -> DemoSteps:
    """Enters the bonds if their screen is up already, or if the dice have the host press anyway."""
    host, setup, purchases = evening.host, evening.setup, played.of(BondsBought)
    dice_follow = setup.forecasts == "dice" and not setup.rules.bonds_after_deal
    is_pressing = dice_follow and not evening.has(Habit.DICE_NOT_ENTERED)
    if is_pressing:
        yield from host.press_on_to("bonds")
        if not purchases:
            yield from host.go_on("bonds", _("Nobody wants bonds."))
    if not purchases:
        return
    if not is_pressing and (evening.has(Habit.BONDS_NOT_ENTERED) or host.screen.name != "bonds"):
        caption = _("{player} buys bonds. The count will ask for them.")
        yield evening.step(caption, purchases[0].player, Habit.BONDS_NOT_ENTERED, passing=True)
        return
    names = {f"player:{seat}": player.name for seat, player in enumerate(setup.players)}
    counts = {f"player:{bought.player}": bought.count for bought in purchases}
    yield from host.press(Press.DOWN, _("The host enters the bonds."), counts=False)
    if host.screen.name == "more":
        yield from host.choose("own", _("The host enters the bonds."), counts=False)
    while host.screen.name == "bonds_tally":
        row = host.screen.rows[host.screen.cursor]
        caption = _("{player} buys bonds: {count}.").format(
            player=names[row.key], count=counts.get(row.key, 0)
        )
        yield from host.nudge(counts.get(row.key, 0), caption, counts=False)
        yield from host.press(Press.NEXT, caption, counts=False)


def bonds_held(evening: Evening) -> DemoSteps:
    """Answers the count's question about bonds. A press that only passes it counts like any other."""
    host, caption = evening.host, _("The host enters the bonds that each player holds.")
    held = {f"cell/{number}/bonds/bonds": seat.bonds for number, seat in enumerate(evening.table.seats)}
    if is_entering := any(host.cell(key) != bonds for key, bonds in held.items()):
        yield from host.press(Press.DOWN, caption, counts=False)
        yield from host.fill_sheet(held, caption, counts=False)
    yield from host.press(Press.NEXT, _("The count is right."), counts=not is_entering)


def dice(evening: Evening, played: PlayedPhase) -> DemoSteps:
    (rolled,), host = played.of(DiceRolled), evening.host
    caption, values = _("The dice show {values}."), "  ".join(rolled.values)
    if evening.has(Habit.DICE_NOT_ENTERED):
        yield evening.step(caption, habit=Habit.DICE_NOT_ENTERED, passing=True, values=values)
        return
    yield from host.press_on_to("dice")
    yield from host.press(Press.DOWN, caption.format(values=values))
    if host.screen.name == "more":
        yield from host.choose("own", caption.format(values=values))
    listed = [row.key for row in host.screen.rows]
    for value in sorted(rolled.values, key=listed.index):
        yield from host.choose(value, caption.format(values=values))
