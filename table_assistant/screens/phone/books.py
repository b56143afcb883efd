"""A player's sealed books: the notes that they make, and what only they may see."""

from collections.abc import Iterator
from dataclasses import replace

from table_assistant.core.cards import Card
from table_assistant.core.language import _, joined, ngettext
from table_assistant.core.money import money
from table_assistant.core.names import COMPANIES
from table_assistant.rules.game import Game
from table_assistant.rules.ledger.books import books_at, books_of
from table_assistant.rules.ledger.events import ACTIONS, FEES, SHARES
from table_assistant.rules.ledger.notes import CardNoted, StartNoted, latest
from table_assistant.rules.phases import Phase, round_phases
from table_assistant.screens.ledger.words import short_name
from table_assistant.screens.phone.panels import Form, Option, Panel, fact
from table_assistant.screens.phone.trading import trading_panels
from table_assistant.screens.screen import Tone
from table_assistant.screens.wording import company_name
from table_assistant.tracking.story import Story


def book_panels(form: Form, story: Story, seat: int) -> Iterator[Panel]:
    game = story.game
    start = latest(game, StartNoted, player=seat)
    has_traded = game.round_number > 1 or story.has_reached(Phase.ACTION)
    if not start or not has_traded:
        yield _starting_share(form, seat, start)
    if not start:
        return
    is_dealing = game.phase in round_phases(game.setup) and not story.has_reached(Phase.ACTION)
    if is_dealing and seat not in game.round.absent:
        yield from _face_down_cards(form, game, seat)
    is_open = has_traded and game.phase is not Phase.FINALE
    trades = trading_panels(form, story, seat, game.round_number - is_dealing) if is_open else ()
    if is_dealing:
        yield _account(game, seat)
        yield from (_of_last_round(panel, game) for panel in trades)
    else:
        yield from trades
        yield _account(game, seat)


def _of_last_round(panel: Panel, game: Game) -> Panel:
    """Labels a panel as last round's and folds it, so that nobody takes a payout twice."""
    title = joined(" · ", (_("The round before"), panel.title))
    is_fresh = panel.tone is not Tone.PLAIN and game.phase in (Phase.BONDS, Phase.INFORMATION)
    return replace(panel, title=title, is_folded=panel.tone is not Tone.WARN and not is_fresh)


def _starting_share(form: Form, seat: int, start: StartNoted | None) -> Panel:
    options = (Option(company, company_name(company), f"company/{company}") for company in COMPANIES)
    choice = form.choice(
        "start", "", start.company if start else "", options, lambda new: [StartNoted(seat, new)]
    )
    lines = (_("No other player sees what you note until the game is over."),)
    return Panel(
        "start",
        _("Your starting share"),
        lines,
        (choice,),
        Tone.PLAIN if start else Tone.WARN,
        is_folded=bool(start),
    )


def _face_down_cards(form: Form, game: Game, seat: int) -> Iterator[Panel]:
    number, due = game.round_number, game.setup.draws
    cards = [Option(card, short_name(card), f"card/{card}") for card in (*SHARES, *FEES, *ACTIONS)]
    piles = [Option(str(pile), _("Pile {pile}").format(pile=pile)) for pile in range(1, game.piles + 1)]

    def panel(slot: int) -> Panel:
        note = latest(game, CardNoted, player=seat, round=number, slot=slot) or CardNoted(
            seat, number, slot, None
        )
        key, is_whole = f"note/{number}/{slot}", bool(note.card and note.pile)
        controls = (
            form.choice(
                f"{key}/card", "", note.card or "", cards, lambda new: [replace(note, card=Card(new))]
            ),
            form.choice(
                f"{key}/pile", "", str(note.pile or ""), piles, lambda new: [replace(note, pile=int(new))]
            ),
        )
        title = _("Your next face-down card") if slot else _("Your face-down card")
        if note.card and note.pile:
            title = _("Noted: {card} on pile {pile}").format(card=short_name(note.card), pile=note.pile)
        is_awaited = slot < due and not is_whole
        tone = Tone.WARN if is_awaited else Tone.GOOD if is_whole else Tone.PLAIN
        return Panel(
            key,
            title,
            (_("Touch the card that you place in Supply, and its pile."),),
            controls,
            tone,
            not is_awaited,
        )

    return map(panel, range(due * (2 if seat in game.able("hides_both") else 1)))


def _account(game: Game, seat: int) -> Panel:
    # With a camera, sales are made while the table's screen is still at Action.
    books = (
        books_at(game, game.round_number, Phase.SELLING, True)
        if game.phase is Phase.ACTION
        else books_of(game)
    )
    account, portfolio = books.accounts[seat], books.accounts[seat].portfolio
    facts = [fact(_("Cash") if account.cash_certain else _("Cash, roughly"), money(account.cash))]
    facts += [fact(_("Fees owed"), money(sum(account.debts)))] if account.debts else []
    facts += [fact(_("Bonds"), str(account.bonds), "card/bond/1")] if account.bonds else []
    for company in filter(portfolio.known, COMPANIES):
        held = (
            (_("{count} ordinary"), portfolio.ordinary[company]),
            (_("{count} split"), portfolio.split[company]),
        )
        cards = joined(" + ", (text.format(count=count) for text, count in held if count))
        facts.append(fact(company_name(company), cards, f"company/{company}"))
    facts += [fact(short_name(card), str(count), f"card/{card}") for card, count in account.goods.items()]
    text = ngettext(
        "{count} card has no name in your books.",
        "{count} cards have no name in your books.",
        portfolio.hidden,
    )
    return Panel(
        "account",
        _("Your books"),
        (text.format(count=portfolio.hidden),) if portfolio.hidden else (),
        tuple(facts),
    )
