"""The prompt at which everybody lays cards at once, and one player's part of it."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from table_assistant.core.cards import Card, Kind
from table_assistant.core.language import N_, _, joined
from table_assistant.core.money import money
from table_assistant.rules.ledger.account import fees_in, payout_dollars, sale_dollars
from table_assistant.rules.ledger.events import ACTIONS, FEES, HALF_SALES, SHARES, Laid, Settled, laid_by
from table_assistant.rules.ledger.piles import calls_in, piles_in, taken
from table_assistant.rules.phases import Phase
from table_assistant.screens.ledger.editor import CardsEditor
from table_assistant.screens.ledger.words import listed, player_row
from table_assistant.screens.pages import Action, Choice, Item
from table_assistant.screens.phases.action import half_sale_rule
from table_assistant.screens.phases.page import Prompt, onward
from table_assistant.screens.screen import Grid, GridRow, Notice, Row, Screen, Tone
from table_assistant.screens.session import GameSession
from table_assistant.screens.wording import name_of
from table_assistant.tracking.bids import is_complete
from table_assistant.tracking.observations import SOME_SHARE, LyingCard
from table_assistant.tracking.open_cards import ANY_SHARE, asked_for, left_lying, strays
from table_assistant.tracking.statements import CardsGiven
from table_assistant.tracking.story import Fate

LEFT_LYING = N_("Cards from before are still there. They count only if laid again.")


def by_place(session: GameSession) -> bool:
    """Whether the camera can tell whose a card is by where it lies."""
    return is_complete(session.game) and session.camera.sees_lanes(session.game)


def cards_of(session: GameSession, seat: int) -> dict[Card, int]:
    """What the player has laid, with the fees and actions that lay face up on their pile."""
    game = session.game
    laid = laid_by(game, seat)
    cards = Counter(laid.cards) | taken(piles_in(game, game.round), laid, (*FEES, *ACTIONS))
    return {name: cards[name] for name in asked_for(session.story) if cards[name]}


def showing(
    session: GameSession,
    screen: Screen,
    nobody: str,
    go_on: Callable[..., Action] = onward,
    more: Callable[[], list[Item]] = list,
) -> Prompt:
    """One press says that everybody has laid what they have to. `nobody` is what it means while none has."""

    def finish(*, settled: bool = True) -> None:
        session.stack.clear()
        go_on(session, *([_settlement(session)] if settled else [])).run()

    def is_laid() -> bool:
        return any(cards_of(session, seat) for seat in session.game.setup.seats)

    def items() -> list[Item]:
        done = Item(
            Row("done", _("Done") if is_laid() else nobody, tone=Tone.GOOD), finish, verb=go_on(session).label
        )
        skip = Row("skip", _("Go on without recording"), tone=Tone.QUIET)
        players = (_player_item(session, seat) for seat in session.game.turn_order)
        return [done, *players, Item(skip, partial(finish, settled=False), verb=_("Skip")), *more()]

    screen, place = replace(screen, notice=_notice(session)), session.story.place
    done = Action(go_on(session).label if is_laid() else nobody, finish)
    if not by_place(session) or _strays(session):
        return Prompt(screen, done, items=items())
    # While the camera does the entering, a table shows all five players where a list would scroll.
    players = [item for item in items() if item.row.colour]
    rows = tuple(
        GridRow(
            (item.row.label, _piles_won(session, seat), item.row.value),
            colour=item.row.colour,
            tone=item.row.tone,
            key=item.row.key,
        )
        for seat, item in zip(session.game.turn_order, players, strict=True)
    )
    # Several lines would stand beside the table and squeeze it.
    table = replace(screen, lines=(joined(" ", screen.lines),) if screen.lines else (), figure=Grid((), rows))
    correct = Choice(replace(screen, notice=None), items, stands=lambda: session.story.place == place)
    return Prompt(
        table,
        done,
        Action(_("Correct"), partial(session.stack.open, correct)),
        values={item.row.key: item.choose or tuple for item in players},
    )


def _piles_won(session: GameSession, seat: int) -> str:
    piles = ", ".join(str(bid.pile) for bid in session.game.round.bids if bid.player == seat)
    return _("Pile {pile}").format(pile=piles) if piles else ""


def _strays(session: GameSession) -> list[LyingCard]:
    return strays(session.story, session.view)


def _dollars(session: GameSession, seat: int) -> int:
    """What the bank pays the player; below zero for what the player pays."""
    game, cards = session.game, Counter(cards_of(session, seat))
    if game.phase is Phase.DEMAND:
        return sum(fees_in(cards)) * (1 if seat in game.able("receives_fees") else -1)
    if game.phase is Phase.SELLING:
        return sale_dollars(cards, game.prices, game.investors_of(seat), game.rules)
    return sum(
        payout_dollars(
            call.payouts,
            cards[Card.of(Kind.SHARE, call.company)],
            cards[Card.of(Kind.SPLIT, call.company)],
            game.rules,
        )
        for call in calls_in(game, game.round, game.phase)
    )


def _player_item(session: GameSession, seat: int) -> Item:
    game, dollars = session.game, _dollars(session, seat)
    payment = (_("gets {money}") if dollars > 0 else _("pays {money}")).format(money=money(abs(dollars)))
    tone = Tone.WARN if laid_by(game, seat).unsure else Tone.PLAIN
    row = player_row(game, seat, listed(cards_of(session, seat)), payment if dollars else "", tone)
    return Item(row, partial(_edit, session, seat), verb=_("Change"))


def _edit(session: GameSession, seat: int) -> None:
    """Cards in view that are nobody's by their place go to the player who is chosen."""
    place = session.story.place

    def take_strays() -> None:
        if _strays(session):
            session.do(CardsGiven(seat))

    def screen() -> Screen:
        game, dollars = session.game, _dollars(session, seat)
        title = _("What does {player} sell?") if game.phase is Phase.SELLING else _("What does {player} lay?")
        lines = []
        if cards := _strays(session):
            in_view = listed(Counter(card.name for card in cards if card.name))
            lines = [_("Done adds what is in view: {cards}.").format(cards=in_view)]
        elif dollars:
            text = _("The bank pays {money}.") if dollars > 0 else _("The bank takes {money}.")
            lines = [text.format(money=money(abs(dollars)))]
        elif session.camera.sees_shares and not by_place(session):
            lines = [_("Lay the cards in the card area, or add them here.")]
        return Screen("ledger_laid", title.format(player=name_of(game, seat)), tuple(lines))

    def store(cards: dict[Card, int]) -> None:
        limit = session.game.rules.half_sales
        if limit and sum(cards.get(name, 0) for name in HALF_SALES) > limit:
            session.stack.tell(half_sale_rule(session.game)[0])
        else:
            session.do(Laid(seat, cards, by_hand=True))

    def vouch() -> None:
        take_strays()
        if (old := laid_by(session.game, seat)).unsure:
            session.do(replace(old, unsure=False, by_hand=True))

    take_strays()
    names, cards = asked_for(session.story), partial(cards_of, session, seat)
    session.stack.open(CardsEditor(screen, names, cards, store, vouch, lambda: session.story.place == place))


def _notice(session: GameSession) -> Notice | None:
    game = session.game
    if _strays(session):
        return Notice(_("Whose cards are those? Choose the player."))
    for seat in game.turn_order:
        if laid_by(game, seat).unsure:
            text = _("{player}'s cards are not all clear. Spread them out, or enter them.")
            return Notice(text.format(player=name_of(game, seat)))
    if left_lying(session.story, session.view):
        return Notice(_(LEFT_LYING), Tone.PLAIN)
    return early_sales(session)


def early_sales(session: GameSession) -> Notice | None:
    """The camera cannot see Action end, and does not name a share that may be a secret."""
    story = session.story
    lying = (one.card.name for one in story.cards.laid if one.fate is Fate.LYING)
    if story.has_reached(Phase.SELLING) or SOME_SHARE not in lying:
        return None
    return Notice(_("Selling already? Leave those shares there, and go on to Selling."), Tone.PLAIN)


def _settlement(session: GameSession) -> Settled:
    """Where the camera is relied on and cannot see, nobody can be said to have laid nothing."""
    game, camera = session.game, session.camera
    blind = (
        camera.taught is not None and not camera.taught.cards.isdisjoint(SHARES) and not camera.sees_shares
    )
    # Shares that lay there already may be meant for this step too.
    lying = any(card.name in ANY_SHARE for card in left_lying(session.story, session.view))
    # Cards that are laid for a payout which may not be due, or may be missing, could mean anything.
    unsure = blind or lying or bool(session.now.doubted("payouts")) or bool(_strays(session))
    return Settled(calls_in(game, game.round, game.phase), unsure)
