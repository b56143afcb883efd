"""Forecast dice, Information and Supply: dealing the pairs and building the piles."""

from dataclasses import replace
from functools import partial

from table_assistant.core.cards import Card, Kind
from table_assistant.core.language import N_, _, joined, ngettext
from table_assistant.core.names import COMPANIES
from table_assistant.rules.events import DiceRolled
from table_assistant.rules.game import Game
from table_assistant.rules.phases import Phase
from table_assistant.screens.corrections.pairs import any_forecast, enter_pairs
from table_assistant.screens.menus.rulebook import deal_picture
from table_assistant.screens.pages import Action, Choice, Item
from table_assistant.screens.phases.bonds import bond_terms, enter_bonds
from table_assistant.screens.phases.page import Prompt, onward, phases_shown
from table_assistant.screens.screen import Cards, Figure, Notice, Picture, Row, Screen
from table_assistant.screens.session import GameSession
from table_assistant.screens.wording import name_of, picture, turn_order

DICE = len(COMPANIES)


BIDDING = N_("Bid until every pile has one meeple. Pay, and pay your fees.")
ROLLING = N_("Roll the six dice and take the six forecast cards that match them.")


def dice(session: GameSession) -> Prompt:
    lines = (_(ROLLING), _("Entering them is optional. It helps to tell a forecast from a Boom or Bust."))
    screen = Screen("dice", _("Roll the forecast dice"), lines, Picture("dice"))
    return Prompt(screen, onward(session), Action(_("Enter dice"), partial(_enter_dice, session)))


def _enter_dice(session: GameSession) -> None:
    rolled, go_on = list[str](), onward(session).run

    def add(value: str) -> None:
        rolled.append(value)
        if len(rolled) == DICE:
            page.close()
            if session.do(DiceRolled(tuple(rolled))) and session.game.phase is Phase.DICE:
                go_on()

    def screen() -> Screen:
        title = _("What is die {number} of {dice}?").format(number=len(rolled) + 1, dice=DICE)
        figure = (
            Cards(tuple(Card.of(Kind.FORECAST, value) for value in rolled)) if rolled else Picture("dice")
        )
        return Screen("dice_entry", title, figure=figure)

    page = Choice(screen, [Item(Row(value, value), partial(add, value)) for value in any_forecast(session)])
    session.stack.open(page)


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
        lines.insert(1, _("Use the six forecast cards that match the roll."))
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


def dealing(session: GameSession) -> Prompt:
    """Bonds, the deal and the piles at once, for a table with no camera."""
    game, has_bonds = session.game, Phase.BONDS in phases_shown(session)
    title = _("Deal, and build {count} piles").format(count=game.piles)
    figure = _public_pair(session) or picture(game, "supply")
    prompt = _with_public_pair(session, Screen("deal", title, _deal_lines(game, has_bonds=has_bonds), figure))
    tally = Screen("bonds_tally", bond_terms(game.setup))
    enter = Action(_("Enter bonds"), partial(enter_bonds, session, tally, game.round_number, tuple))
    return replace(prompt, extra=enter) if has_bonds else prompt


def _deal_lines(game: Game, *, has_bonds: bool) -> tuple[str, ...]:
    setup = game.setup
    forecasts = {"drawn": _("Draw six forecasts from the whole forecast deck."), "dice": _(ROLLING)}
    deal = [
        *([forecasts[setup.forecasts]] if setup.forecasts in forecasts else []),
        _("Deal the secret pairs, and one face up.") if setup.public_pair else _("Deal the secret pairs."),
    ]
    if has_bonds:
        deal.insert(len(deal) if setup.rules.bonds_after_deal else 0, joined("", (bond_terms(setup), ".")))
    goods = [_("Then each adds a commodity card, face up.")] if setup.commodities else []
    piles = _("Start each pile face up. Each then adds one card face up and one face down.")
    return (turn_order(game), *deal, piles, *goods)


def up_to_the_auction(session: GameSession) -> Prompt:
    """Dealing, building and bidding at once, for a camera that cannot tell them apart."""
    game = session.game
    lines = (*_deal_lines(game, has_bonds=False), _(BIDDING))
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
    """Lets the public pair be entered, or put right."""
    if not session.game.setup.public_pair:
        return Prompt(screen, onward(session))
    enter = partial(enter_pairs, session, public=True)
    values = {"figure": enter} if session.game.round.public or screen.name == "information" else {}
    return Prompt(screen, onward(session), Action(_("Enter pair"), enter), values=values)


def _notice(session: GameSession) -> Notice | None:
    for forecast in session.story.conflicts.values():
        return Notice(_("{forecast} is not one of this round's forecasts.").format(forecast=forecast))
    is_missing = session.game.setup.public_pair and session.game.round.public is None
    if is_missing and None in session.camera.with_cards.pairs.values():
        return Notice(_("The public pair is not clear. Lay it alone, or enter it."))
    return None
