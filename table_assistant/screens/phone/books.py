"""A player's sealed books: the notes that they make, and what only they may see."""

from collections.abc import Iterator
from dataclasses import replace

from table_assistant.core.cards import Card
from table_assistant.core.language import _, joined, ngettext
from table_assistant.core.money import money
from table_assistant.core.names import COMPANIES
from table_assistant.rules.events import CountState, SealedNote
from table_assistant.rules.game import Game
from table_assistant.rules.ledger.audit import corrections, findings, unanswered
from table_assistant.rules.ledger.books import books_at, books_of
from table_assistant.rules.ledger.events import ACTIONS, FEES, SHARES
from table_assistant.rules.ledger.notes import (
    AuditAnswered,
    CardNoted,
    SaleNoted,
    StartNoted,
    has_phone,
    latest,
)
from table_assistant.rules.phases import Phase, round_phases
from table_assistant.screens.ledger.results import statement
from table_assistant.screens.ledger.words import short_name
from table_assistant.screens.phone.panels import Form, Option, Panel, fact
from table_assistant.screens.phone.trading import bond_panel, trading_panels
from table_assistant.screens.screen import Tone
from table_assistant.screens.wording import company_name
from table_assistant.tracking.story import Place, Story

PAST = "past"  # the key of the control that opens an earlier round


def book_panels(form: Form, story: Story, seat: int, past: int) -> Iterator[Panel]:
    """`past` is the earlier round that the player has opened to put it right; 0 for none."""
    game = story.game
    start = latest(game, StartNoted, player=seat)
    has_traded = story.place >= Place.of(game.setup, 1, Phase.ACTION)
    if game.phase is Phase.FINALE and not (start and _is_in_question(game, seat)):
        yield from [_account(game, seat)] if start else []
        return
    if not (start and has_traded):
        yield _starting_share(form, seat, start)
    if not start:
        return
    is_dealing = game.phase in round_phases(game.setup) and not story.has_reached(Phase.ACTION)
    latest_round = game.round_number - is_dealing if has_traded else 0
    if is_dealing:
        yield from _face_down_cards(form, game, seat, game.round_number)
        yield _account(game, seat)
        before = _round_panels(form, story, seat, latest_round) if latest_round else ()
        yield from (_of_last_round(panel, game) for panel in before)
    else:
        is_open = latest_round and game.phase is not Phase.FINALE
        yield from _round_panels(form, story, seat, latest_round) if is_open else ()
        yield _account(game, seat)
    if has_traded:
        yield _starting_share(form, seat, start)
    earlier = range(1, latest_round + (game.phase is Phase.FINALE))
    yield from _earlier_rounds(form, story, seat, earlier, past) if earlier else ()


def audit_panels(form: Form, game: Game, seat: int) -> Iterator[Panel]:
    """Tells a player what the audit would ask of their count, while they can still put it right."""
    is_counted = game.phase is Phase.FINALE or game.phone_counts.get(seat) is CountState.FINISHED
    if not (is_counted and game.phase in (Phase.COUNT, Phase.FINALE) and has_phone(game, seat)):
        return
    scored = replace(game, phase=Phase.FINALE)
    if own := [finding for finding in findings(scored) if finding.player == seat]:
        answer, is_open = AuditAnswered(seat, tuple(one.topic for one in own)), unanswered(scored, seat)
        button = form.button("audit/answer", _("I have nothing to put right"), answer, is_pressed=not is_open)
        advice = _("You can put any round right below. Otherwise the audit asks the table after the scores.")
        lines = (*map(statement, own), advice)
        tone = Tone.WARN if is_open else Tone.PLAIN
        yield Panel("audit", _("Did you forget to note a sale, or a card?"), lines, (button,), tone)


def as_of_now(note: SealedNote, story: Story) -> SealedNote:
    """Marks a note as late if the table has gone past what it is about."""
    due = {StartNoted: Phase.ACTION, CardNoted: Phase.ACTION, SaleNoted: Phase.MOVEMENT}.get(type(note))
    is_late = due is not None and story.place >= Place.of(story.game.setup, note.round_number or 1, due)
    return replace(note, is_late=is_late)


def _is_in_question(game: Game, seat: int) -> bool:
    """Whether the audit names the player, or would but for their corrections."""
    return any(one.player == seat for one in (*findings(game), *(fix.cleared for fix in corrections(game))))


def _round_panels(form: Form, story: Story, seat: int, number: int) -> Iterator[Panel]:
    yield from trading_panels(form, story, seat, number)
    yield from _face_down_cards(form, story.game, seat, number)
    if story.game.setup.bonds and story.game.phase is not Phase.FINALE:
        yield bond_panel(form, story.game, seat, number)


def _earlier_rounds(form: Form, story: Story, seat: int, numbers: range, past: int) -> Iterator[Panel]:
    closed = enumerate(books_of(story.game).positions, 1)
    doubted = next((number for number, accounts in closed if not accounts[seat].cash_certain), 0)
    options = [Option(str(number), str(number)) for number in numbers]
    choice = form.choice(PAST, "", str(past), options, lambda _number: ())
    lines = [_("Choose the round. Nobody else is told until the game is over.")]
    if doubted in numbers:
        lines.append(_("Your cash has been rough since round {round}.").format(round=doubted))
    is_folded = past not in numbers and story.game.phase is not Phase.FINALE
    yield Panel(PAST, _("Put an earlier round right"), tuple(lines), (choice,), is_folded=is_folded)
    for panel in _round_panels(form, story, seat, past) if past in numbers else ():
        title = joined(" · ", (_("Round {round}").format(round=past), panel.title))
        yield replace(panel, title=title, is_folded=panel.tone is not Tone.WARN)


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
    title = _("Your starting share")
    lines = (_("No other player sees what you note until the game is over."),)
    return Panel(
        "start",
        joined(": ", (title, company_name(start.company))) if start else title,
        lines,
        (choice,),
        Tone.PLAIN if start else Tone.WARN,
        is_folded=bool(start),
    )


def _face_down_cards(form: Form, game: Game, seat: int, number: int) -> Iterator[Panel]:
    played = game.rounds[number - 1]
    due = 0 if seat in played.absent else game.setup.draws
    cards = [Option(card, short_name(card), f"card/{card}") for card in (*SHARES, *FEES, *ACTIONS)]
    piles = [
        Option(str(pile), _("Pile {pile}").format(pile=pile))
        for pile in range(1, game.piles_built(played) + 1)
    ]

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
