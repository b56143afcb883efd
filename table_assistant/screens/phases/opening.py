"""Before the first round: investors, and the set-up checklist."""

from table_assistant.core.language import _, joined, ngettext
from table_assistant.core.money import money
from table_assistant.core.names import COMPANIES, price_of
from table_assistant.rules.events import InvestorKept
from table_assistant.screens.menus.house_rules import house_rule_lines
from table_assistant.screens.menus.rulebook import investor_deal
from table_assistant.screens.pages import Item
from table_assistant.screens.phases.investors import investor_items, which_investor
from table_assistant.screens.phases.page import Prompt, onward, sees_only_the_board
from table_assistant.screens.screen import Grid, GridRow, Notice, Row, Screen, Tone
from table_assistant.screens.session import GameSession
from table_assistant.screens.wording import name_of, picture


def investors(session: GameSession) -> Prompt:
    game, go_on = session.game, onward(session)
    each = game.setup.investors_each
    seat = next((seat for seat in game.turn_order if len(game.investors_of(seat)) < each), None)
    if seat is None:
        done = Item(Row("done", _("Carry on")), go_on.run)
        return Prompt(Screen("investors", _("Everybody has an investor")), go_on, items=[done])

    def keep(kept: InvestorKept) -> None:
        if len(game.investors) + 1 == len(game.setup.players) * each:
            onward(session, kept).run()
        else:
            session.do(kept)

    lines = () if game.investors or not game.setup.has_rounds else tuple(investor_deal(game.setup))
    items = [*investor_items(session, seat, keep), Item(Row("done", _("No more investors")), go_on.run)]
    return Prompt(Screen("investors", which_investor(session, seat), lines), go_on, items=items)


def checklist(session: GameSession) -> Prompt:
    game, setup = session.game, session.game.setup
    markers = _("Markers on their starts; round marker on the space for {players} players ({rounds} rounds).")
    takes = ngettext(
        "Each player takes {cash} and {count} meeple.",
        "Each player takes {cash} and {count} meeples.",
        setup.meeples,
    )
    token, first = _("{player} takes the first-player token."), name_of(game, game.turn_order[0])
    cash = _("their starting cash") if game.investors else money(game.starting_cash(0))
    bonds = _("Put the bonds, worth {price} each, with the bank.")
    lines = (
        *([_("Turn the board to its advanced side.")] if setup.side == "advanced" else []),
        markers.format(players=len(setup.players), rounds=setup.rounds),
        _("Deal one share each, face down, from six different ones. Shuffle the rest into the deck."),
        joined(" ", (takes.format(cash=cash, count=setup.meeples), token.format(player=first))),
        *([_("Shuffle the commodity and tax cards into a deck of their own.")] if setup.commodities else []),
        *([bonds.format(price=money(setup.bond_price))] if setup.bonds else []),
        *house_rule_lines(game.rules),
    )
    rows = (
        GridRow((p.name, money(game.starting_cash(seat))), colour=p.colour, key="investor")
        for seat, p in enumerate(setup.players)
    )
    figure = Grid((), tuple(rows)) if game.investors else picture(game, "setup")
    screen = Screen("setup", _("Set up the table"), lines, figure, notice=_check(session))
    return Prompt(screen, onward(session, label=_("Start")))


def _check(session: GameSession) -> Notice | None:
    setup, camera, view = session.game.setup, session.camera, session.camera_view
    if camera.taught is None or camera.lost or not any(map(price_of, camera.taught.spaces)):
        return None
    if not camera.reads_markers(setup):
        return Notice(_("The camera knows only the board's other side, so enter moves by hand."))
    if not all(map(view.marker, COMPANIES)):
        return Notice(_("The camera does not see all six markers yet."))
    start = view.coverage.calendar - setup.rounds + 1
    if start > 0 and view.calendar not in (None, start):
        return Notice(_("The round marker belongs on calendar space {space}.").format(space=start))
    if session.auto_advance and sees_only_the_board(session):
        return Notice(_("All six markers are on their starts. Deal, build the piles, and bid."), Tone.GOOD)
    if session.auto_advance:
        return Notice(_("All six markers are on their starts. Deal, and the screen follows."), Tone.GOOD)
    return Notice(_("All six markers are on their starts."), Tone.GOOD)
