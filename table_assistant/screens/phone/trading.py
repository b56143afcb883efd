"""A player's part in the last round whose auction is over: their pile, their sales and their payouts.

These stay open until the next auction ends, since the table does not wait for a phone.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from table_assistant.core.cards import Card
from table_assistant.core.language import _, joined, ngettext
from table_assistant.core.money import money
from table_assistant.core.names import COMPANIES
from table_assistant.rules.auction import cost
from table_assistant.rules.game import Game
from table_assistant.rules.ledger.accounts import Pile, payout_dollars, sale_dollars
from table_assistant.rules.ledger.bookkeeper import most_to_lay
from table_assistant.rules.ledger.books import books_at
from table_assistant.rules.ledger.events import FACE_DOWN, HALF_SALES, UNREAD, sale_cards
from table_assistant.rules.ledger.notes import (
    DividendClaimed,
    DividendDeclared,
    PileChecked,
    SaleNoted,
    latest,
)
from table_assistant.rules.ledger.payouts import PayoutDue, payouts_due
from table_assistant.rules.ledger.piles import pile_names, piles_in
from table_assistant.rules.market import BANKRUPTCY
from table_assistant.rules.phases import Phase
from table_assistant.rules.tables import SHARES_A_COMPANY
from table_assistant.screens.ledger.words import listed, short_name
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
        yield replace(sale, is_folded=has_reached(Phase.MOVEMENT))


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

    controls = [control(name) for name in pile_names(game) if name not in (FACE_DOWN, UNREAD)]
    lines = [
        _("You paid {money}. If the cards differ, put them right here: nobody else is told.").format(
            money=money(cost(game, pile.bid))
        )
    ]
    if pile.is_known:
        title = _("Your pile {pile}: {cards}").format(pile=pile.number, cards=listed(cards))
        return Panel(key, title, tuple(lines), tuple(controls), is_folded=True)
    title = _("What was in your pile {pile}?").format(pile=pile.number)
    right = form.button(f"{key}/right", _("That is all"), PileChecked(seat, number, pile.number, dict(cards)))
    return Panel(
        key, title, (_("The books lack some of its cards. Add them."),), (*controls, right), Tone.WARN
    )


def _sale(form: Form, game: Game, seat: int, number: int) -> Panel | None:
    portfolio = books_at(game, number, Phase.SELLING, False).accounts[seat].portfolio
    note = latest(game, SaleNoted, player=seat, round=number)
    sold, prices = (
        Counter(note.cards if note else {}),
        game.prices_at(game.after_action(game.rounds[number - 1])),
    )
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
    return (
        Panel(f"sell/{number}", title.format(round=number, money=dollars), controls=tuple(controls))
        if controls
        else None
    )


def _payout(form: Form, game: Game, seat: int, number: int, phase: Phase, due: PayoutDue) -> Panel | None:
    company, key = due.company, f"payout/{number}/{phase}/{due.company}"
    portfolio = books_at(game, number, phase, False).accounts[seat].portfolio
    ordinary, split, name = portfolio.ordinary[company], portfolio.split[company], company_name(company)
    if not portfolio.most(company):
        return None
    if due.is_optional:
        claim = latest(game, DividendClaimed, player=seat, round=number, phase=phase, company=company)
        whole = DividendClaimed(seat, number, phase, company, ordinary, split)
        return _dividend(
            form, game, key, due, claim or whole, most_to_lay(portfolio, company), is_claimed=bool(claim)
        )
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
    form: Form,
    game: Game,
    key: str,
    due: PayoutDue,
    claim: DividendClaimed,
    most: tuple[int, int],
    *,
    is_claimed: bool,
) -> Panel:
    dollars, art = (
        money(payout_dollars(due.payouts, claim.ordinary, claim.split, game.rules)),
        f"company/{due.company}",
    )
    controls = []
    if not is_claimed:
        controls.append(form.button(f"{key}/claim", _("Claim {money}").format(money=dollars), claim))
    if most[0]:
        controls.append(
            form.count(
                f"{key}/ordinary",
                _("Ordinary cards shown"),
                claim.ordinary,
                most[0],
                lambda new: [replace(claim, ordinary=new)],
                art,
            )
        )
    if most[1]:
        controls.append(
            form.count(
                f"{key}/split",
                _("Split cards shown"),
                claim.split,
                most[1],
                lambda new: [replace(claim, split=new)],
                art,
            )
        )
    title = _("{company}'s dividend: take {money}") if is_claimed else _("{company} pays a dividend")
    title = title.format(company=company_name(due.company), money=dollars)
    return Panel(key, title, controls=tuple(controls), tone=Tone.GOOD if is_claimed else Tone.WARN)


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
