"""Action and Selling: prices are pushed, then shares are sold at them."""

from functools import partial

from table_assistant.core.language import _, joined, ngettext
from table_assistant.core.money import money
from table_assistant.core.names import COMPANIES
from table_assistant.rules.game import Game
from table_assistant.rules.phases import Phase
from table_assistant.rules.tables import BOOM_CARDS, BUST_CARDS
from table_assistant.screens.corrections.moves import add_move, edit_move, edit_moves, way_taken
from table_assistant.screens.pages import Action
from table_assistant.screens.phases.information import BIDDING
from table_assistant.screens.phases.page import Prompt, onward, phases_shown
from table_assistant.screens.screen import Grid, GridRow, Notice, Picture, Screen, Tone
from table_assistant.screens.session import GameSession
from table_assistant.screens.wording import company_name, holders_must, move_made, picture, turn_order
from table_assistant.tracking.card_plays import cards_played

MOVES_SHOWN = 4


def action(session: GameSession) -> Prompt:
    game = session.game
    told = [(made, session.now.sure_of(made.company, way)) for made, way in game.action(game.round)]
    shown, title, lines = phases_shown(session), _("Play every Boom and Bust"), [turn_order(game)]
    has_prices = len(session.now.unpriced) < len(COMPANIES)
    if Phase.DEMAND in shown:
        title = _("Bid, act and sell")
        sell = joined(
            " ", (_("Sell any shares. A split card brings twice the price."), *half_sale_rule(game))
        )
        play = (
            _("Play every Boom and Bust; enter them to keep the prices.")
            if has_prices
            else _("Play every Boom and Bust.")
        )
        steps = [_(BIDDING), play, sell]
        lines += steps[2:] if told else steps
    elif Phase.SELLING in shown:
        title = _("Play Booms and Busts, then sell")
        lines.append(
            joined(" ", (_("Sell at the prices above; a split card brings twice."), *half_sale_rule(game)))
        )
        lines += [] if told else [_("Then reveal the pairs.")]
    elif not told:
        lines.append(_("Move the markers, and enter each move."))
    rows = tuple(
        GridRow(
            (
                company_name(made.company),
                move_made(made, game.rules),
                way_taken(game, made.company, move),
            ),
            company=made.company,
            tone=Tone.WARN if move.payouts else Tone.PLAIN,
            key=f"move:{index}",
        )
        for index, (made, move) in list(enumerate(told))[-MOVES_SHOWN:]
    )
    drawing = picture(game, "demand") if Phase.DEMAND in shown else Picture("action")
    screen = Screen(
        "action", title, tuple(lines), Grid((), rows) if told else drawing, notice=_notice(session)
    )
    if not has_prices:
        return Prompt(screen, onward(session))
    edit = Action(_("Edit moves"), partial(edit_moves, session))
    return Prompt(
        screen,
        onward(session),
        edit if told else Action(_("Add a move"), partial(add_move, session)),
        values={f"move:{index}": partial(edit_move, session, index) for index in range(len(told))},
    )


def _notice(session: GameSession) -> Notice | None:
    game, sure_of = session.game, session.now.sure_of
    told = game.action(game.round)
    duties = [holders_must(made.company, sure_of(made.company, way), game.rules) for made, way in told]
    duty = next((Notice(duty) for duty in reversed(duties) if duty), None)
    booms, busts = (cards_played(game, sign * game.rules.action_steps) for sign in (1, -1))
    if told and not duties[-1] and (booms > BOOM_CARDS or busts > BUST_CARDS):
        text = _("Booms so far: {booms}. Busts: {busts}. That is more than the box has.")
        return Notice(text.format(booms=booms, busts=busts))
    return duty


def half_sale_rule(game: Game) -> list[str]:
    if (limit := game.rules.half_sale_limit) is None:
        return []
    return [ngettext("{count} half sale a turn.", "{count} half sales a turn.", limit).format(count=limit)]


def _sale_prices(session: GameSession) -> Grid:
    rows = tuple(
        GridRow((company_name(c), money(price), money(2 * price), money(price)), company=c, key=f"price/{c}")
        for c, price in session.game.prices.items()
        if c not in session.now.unpriced
    )
    return Grid(("", _("Ordinary"), _("Split card"), _("Half sale")), rows)


def selling(session: GameSession) -> Prompt:
    game = session.game
    lines = (turn_order(game), *half_sale_rule(game))
    return Prompt(Screen("selling", _("Sell any shares"), lines, _sale_prices(session)), onward(session))
