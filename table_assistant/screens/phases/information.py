"""Forecast dice, Information and Supply: dealing the pairs and building the piles."""

from dataclasses import replace
from functools import partial

from table_assistant.core.cards import Card, Kind
from table_assistant.core.language import _, ngettext
from table_assistant.core.names import COMPANIES
from table_assistant.rules.events import DiceRolled
from table_assistant.screens.corrections.pairs import any_forecast, enter_pair
from table_assistant.screens.menus.rulebook import deal_picture
from table_assistant.screens.pages import Action, Item
from table_assistant.screens.phases.page import Prompt, onward
from table_assistant.screens.phases.prompts_only import BIDDING, dealing
from table_assistant.screens.screen import Cards, Figure, Notice, Picture, Row, Screen
from table_assistant.screens.session import GameSession
from table_assistant.screens.wording import name_of, picture, turn_order

DICE = len(COMPANIES)


def dice(session: GameSession) -> Prompt:
    # A full roll is there only when the players came back to enter it again.
    rolled = session.game.round.dice if len(session.game.round.dice) < DICE else ()

    def item(value: str) -> Item:
        roll = DiceRolled((*rolled, value))
        run = onward(session, roll).run if len(roll.values) == DICE else partial(session.do, roll)
        return Item(Row(value, value), run)

    title = _("Roll the dice. What is die {number} of {dice}?").format(number=len(rolled) + 1, dice=DICE)
    figure = Cards(tuple(Card.of(Kind.FORECAST, value) for value in rolled)) if rolled else Picture("dice")
    skip = onward(session, DiceRolled(()))
    items = [*map(item, any_forecast(session)), Item(Row("skip", _("Skip the dice")), skip.run)]
    return Prompt(Screen("dice", title, figure=figure), skip, items=items)


def information(session: GameSession) -> Prompt:
    game, setup = session.game, session.game.setup
    each = setup.private_pairs
    deal = ngettext(
        "Deal {count} secret pair to each player.", "Deal {count} secret pairs to each player.", each
    )
    lines = [
        _("{player} is first player.").format(player=name_of(game, game.turn_order[0])),
        deal.format(count=each),
    ]
    if setup.forecasts == "drawn":
        lines.insert(1, _("Draw six forecasts from the whole forecast deck."))
    elif setup.forecasts == "dice" and len(game.round.dice) < DICE:
        lines.insert(1, _("The dice were not entered: just use the six forecast cards that match the roll."))
    public = _public_pair(session)
    if public:
        lines.append(_("Look at what you were dealt, and keep it secret."))
    elif not setup.public_pair:
        lines.append(_("No pair is public: the rest stay face down."))
    elif session.camera.reads(Kind.FORECAST) or session.camera.reads_markers(setup):
        lines.append(_("Lay one pair face up in view."))
    else:
        lines.append(_("Lay one pair face up, and enter it."))
    if setup.public_pair and len(game.seats) * each + 1 < len(COMPANIES):
        lines.append(_("Spare pairs stay face down beside the board."))
    title = _("This forecast is public") if public else _("Deal the forecasts")
    screen = Screen(
        "information",
        title,
        tuple(lines),
        public or picture(game, deal_picture(setup)),
        notice=_notice(session),
    )
    return _with_public_pair(session, screen)


def supply(session: GameSession) -> Prompt:
    setup = session.game.setup
    draw = _("Draw two cards each: place one face up, one face down.")
    if setup.draws > 1:
        draw = _("{count} times each, draw two cards: place one face up, one face down.").format(
            count=setup.draws
        )
    goods = [_("Then each adds a commodity card, face up.")] if setup.commodities else []
    lines = (_("Start each pile with a face-up card."), draw, *goods, turn_order(session.game))
    title = _("Build {count} piles").format(count=session.game.piles)
    screen = Screen(
        "supply", title, lines, _public_pair(session) or Picture("supply"), notice=_notice(session)
    )
    return _with_public_pair(session, screen)


def up_to_the_auction(session: GameSession) -> Prompt:
    """Dealing, building and bidding at once, for a camera that cannot tell them apart."""
    game = session.game
    lines = (*dealing(replace(game, setup=replace(game.setup, bonds=False))), _(BIDDING))
    figure = _public_pair(session) or picture(game, "supply")
    screen = Screen(
        "up_to_auction", _("Deal, build the piles, and bid"), lines, figure, notice=_notice(session)
    )
    return _with_public_pair(session, screen)


def _public_pair(session: GameSession) -> Figure | None:
    played = session.game.round
    if not played.public:
        return None
    names = Card.of(Kind.COMPANY, played.public), Card.of(Kind.FORECAST, played.pairs[played.public])
    return Cards(names, _("The public pair"))


def _with_public_pair(session: GameSession, screen: Screen) -> Prompt:
    """Even a known one may be put right."""
    if not session.game.setup.public_pair:
        return Prompt(screen, onward(session))
    enter = partial(enter_pair, session, public=True)
    values = {"figure": enter} if session.game.round.public or screen.name == "information" else {}
    return Prompt(screen, onward(session), Action(_("Enter pair"), enter), values=values)


def _notice(session: GameSession) -> Notice | None:
    for forecast in session.story.conflicts.values():
        return Notice(_("{forecast} is not one of this round's forecasts.").format(forecast=forecast))
    is_missing = session.game.setup.public_pair and session.game.round.public is None
    if is_missing and None in session.camera.with_cards.pairs.values():
        return Notice(_("The public pair is not clear. Lay it alone, or enter it."))
    return None
