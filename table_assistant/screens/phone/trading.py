"""A player's part in one round: their bonds, their pile, their sales and their payouts."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from table_assistant.core.cards import Card
from table_assistant.core.language import _, joined, ngettext
from table_assistant.core.money import money
from table_assistant.core.names import COMPANIES
from table_assistant.rules.auction import cost
from table_assistant.rules.events import BondsNoted
from table_assistant.rules.game import Game
from table_assistant.rules.ledger.accounts import Pile, payout_dollars, sale_dollars
from table_assistant.rules.ledger.bookkeeper import cards_shown, cards_sold, most_to_lay
from table_assistant.rules.ledger.books import books_at
from table_assistant.rules.ledger.events import FACE_DOWN, HALF_SALES, UNREAD, sale_cards
from table_assistant.rules.ledger.notes import (
    CardNoted,
    DividendClaimed,
    DividendDeclared,
    PileChecked,
    SaleNoted,
    latest,
)
from table_assistant.rules.ledger.payouts import PayoutDue, payouts_due
from table_assistant.rules.ledger.piles import checks_in, is_read_by_camera, pile_names, piles_in, surpluses
from table_assistant.rules.ledger.portfolio import Portfolio
from table_assistant.rules.market import BANKRUPTCY
from table_assistant.rules.phases import Phase
from table_assistant.rules.tables import SHARES_A_COMPANY
from table_assistant.screens.ledger.words import listed, short_name
from table_assistant.screens.phases.bonds import bond_terms
from table_assistant.screens.phone.panels import Control, Form, Option, Panel
from table_assistant.screens.screen import Tone
from table_assistant.screens.wording import company_name
from table_assistant.tracking.story import Place, Story


def trading_panels(form: Form, story: Story, seat: int, number: int) -> Iterator[Panel]:
    game = story.game

    def has_reached(phase: Phase) -> bool:
        return story.place >= Place.of(game.setup, number, phase)

    piles = [pile for pile in piles_in(game, number) if pile.bid and pile.bid.player == seat]
    yield from (_pile(form, game, seat, number, pile) for pile in piles)
    for phase in filter(has_reached, (Phase.ACTION, Phase.MOVEMENT, Phase.ROUND_END)):
        for due in payouts_due(game, number, phase):
            if panel := _payout(form, game, seat, number, phase, due):
                yield panel
    if seat in game.able("declares_dividend") and has_reached(Phase.MOVEMENT):
        yield _declaration(form, game, seat, number)
    if sale := _sale(form, game, seat, number):
        yield replace(sale, is_folded=has_reached(Phase.MOVEMENT) and sale.tone is not Tone.WARN)


def bond_panel(form: Form, game: Game, seat: int, number: int) -> Panel:
    key, bought = f"bonds/{number}", game.rounds[number - 1].bonds.get(seat, 0)
    count = form.count(
        key,
        _("Bonds"),
        bought,
        game.rules.bond_limit,
        lambda new: [BondsNoted(seat, new, number)],
        "card/bond/1",
    )
    line = _("You pay {money}, and hold {count} in all.")
    line = line.format(money=money(bought * game.setup.bond_price), count=game.bonds(seat))
    is_due = (game.round_number, game.phase) == (number, Phase.BONDS)
    title = _("Bonds bought in round {round}: {count}").format(round=number, count=bought)
    return Panel(key, bond_terms(game.setup) if is_due else title, (line,), (count,), is_folded=not is_due)


def _pile(form: Form, game: Game, seat: int, number: int, pile: Pile) -> Panel:
    """A pile that the player won, as the notes have it. They may put it right, and nobody else is told."""
    assert pile.bid
    cards = Counter({name: count for name, count in pile.cards.items() if name not in (FACE_DOWN, UNREAD)})
    key = f"pile/{number}/{pile.number}"

    def control(name: Card) -> Control:
        def checked(count: int) -> list[PileChecked]:
            return [PileChecked(seat, number, pile.number, dict(+Counter({**cards, name: count})))]

        return form.count(
            f"{key}/{name}", short_name(name), cards[name], SHARES_A_COMPANY, checked, f"card/{name}"
        )

    check = checks_in(game, number).get(pile.number)
    question = _pile_question(game, number, pile, check)
    confirmed = PileChecked(seat, number, pile.number, dict(cards))
    right = form.button(f"{key}/right", _("That is all"), confirmed, is_pressed=bool(check) and not question)
    controls = [control(name) for name in pile_names(game) if name not in (FACE_DOWN, UNREAD)]
    title = _("Your pile {pile}: {cards}").format(pile=pile.number, cards=listed(cards))
    paid = _("You paid {money}. If the cards differ, put them right here.").format(
        money=money(cost(game, pile.bid))
    )
    tone = Tone.WARN if question else Tone.PLAIN
    return Panel(key, title, (question or paid,), (right, *controls), tone, is_folded=not question)


def _pile_question(game: Game, number: int, pile: Pile, check: PileChecked | None) -> str:
    """Why the winner should look at their pile; empty if there is no cause."""
    for surplus in (one for one in surpluses(game, number) if one.pile == pile.number):
        text = _("With yours, this round's piles have {held} cards, of {dealt} dealt. Is yours right?")
        return text.format(held=surplus.held, dealt=surplus.dealt)
    if check:
        since = takewhile(lambda note: note is not check, reversed(game.notes))
        here = (n for n in since if isinstance(n, CardNoted) and (n.round, n.pile) == (number, pile.number))
        is_outdated = any(note.card and note.card not in check.cards for note in here)
        return _("Somebody has since noted another card for this pile. Is it right?") if is_outdated else ""
    if pile.cards[FACE_DOWN] or pile.cards[UNREAD]:
        return _("The books lack some of its cards. Add them.")
    is_sure = pile.is_known and is_read_by_camera(game, number, pile.number)
    return "" if is_sure else _("Are these the cards that you took? If not, put them right.")


def _sale(form: Form, game: Game, seat: int, number: int) -> Panel | None:
    portfolio = books_at(game, number, Phase.SELLING, False).accounts[seat].portfolio
    note = latest(game, SaleNoted, player=seat, round=number)
    noted, prices = (
        Counter(note.cards if note else {}),
        game.prices_at(game.after_action(game.rounds[number - 1])),
    )
    sold = cards_sold(noted, portfolio)
    halves_left = game.rules.half_sales_left(sum(sold[name] for name in HALF_SALES))

    def control(name: Card, most: int) -> Control:
        def sell(count: int) -> list[SaleNoted]:
            return [SaleNoted(seat, number, dict(+Counter({**sold, name: count})))]

        each = sale_dollars({name: 1}, prices, game.investors_of(seat), game.rules)
        label = joined(" · ", (short_name(name), money(each)))
        return form.count(f"sell/{number}/{name}", label, sold[name], most, sell, f"company/{name.company}")

    controls = []
    for company in COMPANIES:
        ordinary, split, half = sale_cards(company)
        most_ordinary, most_split = most_to_lay(portfolio, company)
        controls += [control(ordinary, most_ordinary)] if most_ordinary or sold[ordinary] else []
        if most_split or sold[split] or sold[half]:
            controls.append(control(split, most_split - sold[half]))
            controls.append(control(half, min(most_split - sold[split], sold[half] + halves_left)))
    dollars = money(sale_dollars(sold, prices, game.investors_of(seat), game.rules))
    title = _("Sales in round {round}: take {money}") if sold else _("Sell in round {round}")
    panel = Panel(f"sell/{number}", title.format(round=number, money=dollars), controls=tuple(controls))
    if sold == noted:
        return panel if controls else None
    line = _("Your books no longer have {cards} to sell. Put your pile right, or agree.")
    agree = form.button(
        f"sell/{number}/agree", _("I did not sell those"), SaleNoted(seat, number, dict(sold))
    )
    return replace(
        panel, lines=(line.format(cards=listed(noted - sold)),), controls=(*controls, agree), tone=Tone.WARN
    )


def _payout(form: Form, game: Game, seat: int, number: int, phase: Phase, due: PayoutDue) -> Panel | None:
    company, key = due.company, f"payout/{number}/{phase}/{due.company}"
    portfolio = books_at(game, number, phase, False).accounts[seat].portfolio
    ordinary, split, name = portfolio.ordinary[company], portfolio.split[company], company_name(company)
    if not portfolio.most(company):
        return None
    if due.is_optional:
        whole = DividendClaimed(seat, number, phase, company, ordinary, split, is_all=True)
        return _dividend(form, game, key, due, whole, portfolio)
    lines = []
    if dollars := payout_dollars(due.payouts, ordinary, split, game.rules):
        lines.append(_("Take {money} from the bank.").format(money=money(dollars)))
    if BANKRUPTCY in due.payouts:
        title, cards = _("{company} is bankrupt!").format(company=name), ordinary + split
        text = ngettext("Discard your {count} card.", "Discard your {count} cards.", cards)
    else:
        title, cards = _("{company} splits!").format(company=name), ordinary
        text = ngettext(
            "Move {count} ordinary card to your split ones.",
            "Move {count} ordinary cards to your split ones.",
            cards,
        )
    lines += [text.format(count=cards)] if cards else []
    if portfolio.most(company) > ordinary + split:
        lines.append(_("Look among the cards that your books cannot name, too."))
    tone = Tone.BAD if BANKRUPTCY in due.payouts else Tone.GOOD
    return Panel(key, title, tuple(lines), tone=tone)


def _dividend(
    form: Form, game: Game, key: str, due: PayoutDue, whole: DividendClaimed, portfolio: Portfolio
) -> Panel:
    company = due.company
    claim = latest(
        game, DividendClaimed, whole.round, player=whole.player, phase=whole.phase, company=company
    )
    ordinary, split = cards_shown(claim or whole, portfolio)
    part = replace(whole, ordinary=ordinary, split=split, is_all=False)

    def dollars(*cards: int) -> str:
        return money(payout_dollars(due.payouts, cards[0], cards[1], game.rules))

    def count(field: str, label: str, shown: int, most: int) -> list[Control]:
        def show(new: int) -> list[DividendClaimed]:
            return [replace(part, ordinary=new) if field == "ordinary" else replace(part, split=new)]

        return [form.count(f"{key}/{field}", label, shown, most, show, f"company/{company}")] if most else []

    label = _("Claim {money}").format(money=dollars(whole.ordinary, whole.split))
    most_ordinary, most_split = most_to_lay(portfolio, company)
    controls = (
        form.button(f"{key}/claim", label, whole, is_pressed=bool(claim and claim.is_all)),
        *count("ordinary", _("Ordinary cards shown"), ordinary, most_ordinary),
        *count("split", _("Split cards shown"), split, most_split),
    )
    title = _("{company}'s dividend: take {money}") if claim else _("{company} pays a dividend")
    title = title.format(company=company_name(company), money=dollars(ordinary, split))
    return Panel(key, title, controls=controls, tone=Tone.GOOD if claim else Tone.WARN)


def _declaration(form: Form, game: Game, seat: int, number: int) -> Panel:
    declared = latest(game, DividendDeclared, round=number)
    options = [
        *(Option(c, company_name(c), f"company/{c}") for c in COMPANIES),
        Option("none", _("No dividend")),
    ]
    chosen = (declared.paying or "none") if declared else ""
    choice = form.choice(
        f"declare/{number}",
        "",
        chosen,
        options,
        lambda new: [DividendDeclared(seat, number, new if new in COMPANIES else "")],
    )
    tone = Tone.PLAIN if declared else Tone.WARN
    return Panel(
        f"declare/{number}", _("Which company pays?"), controls=(choice,), tone=tone, is_folded=bool(declared)
    )
