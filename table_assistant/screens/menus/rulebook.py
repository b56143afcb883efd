"""The whole game, explained in short pages with a picture each, for a table that has no rulebook open."""

from collections.abc import Callable

from table_assistant.core.cards import BOOM, BUST, Card, Kind
from table_assistant.core.language import _
from table_assistant.core.money import money
from table_assistant.core.names import COLOURS, COMMODITIES, COMPANIES
from table_assistant.rules.phases import Phase, evening_phases
from table_assistant.rules.setup import Setup
from table_assistant.rules.tables import (
    BOOM_CARDS,
    BUST_CARDS,
    CARDS_A_COMMODITY,
    FEE_CARDS,
    SHARES_A_COMPANY,
    TAX_CARDS,
)
from table_assistant.screens.screen import Cards, Figure, Grid, GridRow, Picture, Screen, Tone
from table_assistant.screens.wording import colour_name, phase_name


def rulebook(setup: Setup) -> list[Screen]:
    phases = [phase for phase in evening_phases(setup) if phase not in (Phase.PRICES, Phase.FINALE)]
    pages = [page for phase in phases for page in chapter(setup, phase)]
    return [*pages[:-1], last_round(setup), pages[-1]] if setup.has_rounds else pages


def chapter(setup: Setup, phase: Phase) -> list[Screen]:
    """The pages that explain a phase of a game with this set-up."""
    return CHAPTERS.get(phase, _scoring)(setup)


def _page(title: str, figure: str | Figure, *lines: str) -> Screen:
    return Screen(
        "help", title, tuple(filter(None, lines)), figure if isinstance(figure, Figure) else Picture(figure)
    )


def _bonuses(setup: Setup) -> dict[str, str]:
    return {"bonus": money(setup.rules.majority_bonus), "tied": money(setup.rules.tied_majority_bonus)}


def _introduction(setup: Setup) -> list[Screen]:
    fees = ", ".join(map(money, FEE_CARDS))
    deck = (Card.of(Kind.SHARE, COMPANIES[0]), Card.of(Kind.FEE, 2), BOOM, BUST)
    return [
        _page(
            _("How to win"),
            "title",
            _("You trade shares in six companies for {rounds} rounds.").format(rounds=setup.rounds),
            _("Each round you learn in secret how a price will move, bid for cards, and sell."),
            _("The richest player at the end wins. Money is in thousands."),
        ),
        _page(
            _("Shares that you keep count too"),
            "majority",
            _("At the end, most shares in a company earn {bonus}; tied leaders get {tied} each.").format(
                **_bonuses(setup)
            ),
            _("Then the bank buys all your shares at their last price."),
            _("So sell only to dodge a fall, or for cash to bid with."),
        ),
        _page(
            _("What is on the table"),
            "setup",
            _("Each company has a price track with a marker. The calendar counts the rounds."),
            _("Each pile has a bid track, for the meeples."),
            _("Keep your shares face down: ordinary on your left, split on your right."),
            _("Whoever has the first-player token starts each phase."),
        ),
        _page(
            _("The market deck"),
            Cards(deck),
            _("{count} shares of each company.").format(count=SHARES_A_COMPANY),
            _("{count} fees of {amounts}, paid by whoever wins them.").format(
                count=sum(FEE_CARDS.values()), amounts=fees
            ),
            _("{booms} Booms and {busts} Busts, which move a price.").format(
                booms=BOOM_CARDS, busts=BUST_CARDS
            ),
            _("Used and sold cards are discarded for good."),
        ),
        _forecasts(setup),
        *_sample_auction(setup),
    ]


def _forecasts(setup: Setup) -> Screen:
    usual = setup.forecasts == "fixed"
    return _page(
        _("The six forecasts"),
        Cards(tuple(Card.of(Kind.FORECAST, value) for value in setup.rules.fixed_forecasts)),
        _("Every round, each company gets one of these six.")
        if usual
        else _("Every round, each company gets a forecast like these."),
        _("A number moves its price so many spaces."),
        _("Dollar signs pay a dividend, and leave the price alone."),
    )


def _sample_auction(setup: Setup) -> list[Screen]:
    """The page with a sample auction: three colours and three piles, whoever is playing."""
    red, yellow, green = COLOURS[:3]
    free, low, high = (money(amount) for amount in (setup.rules.bids * 3)[:3])
    words = {"red": colour_name(red), "yellow": colour_name(yellow), "green": colour_name(green)}
    words |= {"free": free, "low": low, "high": high}

    def bids(*standing: tuple[str, str] | None) -> Grid:
        rows = (
            GridRow((colour_name(bid[0]), str(pile), bid[1]), colour=bid[0])
            if bid
            else GridRow((_("Open"), str(pile), ""), tone=Tone.QUIET)
            for pile, bid in enumerate(standing, 1)
        )
        return Grid(("", _("Pile"), _("Bid")), tuple(rows))

    return [
        _page(
            _("A sample auction"),
            bids((yellow, high), (green, free), None),
            _("{red} bids {low} on pile 1.").format(**words),
            _("{yellow} wants it too, and bids {high}. {red} takes the meeple back.").format(**words),
            _("{green} bids {free} on pile 2.").format(**words),
        ),
        _page(
            _("A sample auction: its end"),
            bids((yellow, high), (green, free), (red, free)),
            _("{red} could outbid either, but bids {free} on pile 3.").format(**words),
            _("Every pile has one meeple, so it is over."),
            _("Each pays their own bid, and takes that pile."),
        ),
    ]


def investor_deal(setup: Setup) -> list[str]:
    if setup.investors == "auction":
        return [
            _("Deal each player {count} investors.").format(count=2 * setup.investors_each),
            _("Put half of yours under the bid tracks, and bid for them as in Demand."),
            _("You start with your investor's cash less your bid, so never bid more than that."),
        ]
    return [
        _("Deal each player {dealt} investors, to keep {kept}.").format(
            dealt=2 * setup.investors_each, kept=setup.investors_each
        ),
        _("An investor sets your starting cash, and may give you an ability."),
    ]


def deal_picture(setup: Setup) -> str:
    return "information" if setup.public_pair else "secret_pairs"


def _investors(setup: Setup) -> list[Screen]:
    token = _("If yours blocks a bid space, mark that space with the blocking token.")
    return [_page(phase_name(Phase.INVESTORS), "setup", *investor_deal(setup), token)]


def _bonds(setup: Setup) -> list[Screen]:
    rules = setup.rules
    return [
        _page(
            phase_name(Phase.BONDS),
            "bonds",
            _("You may buy up to {limit} bonds a round, at {price} each.").format(
                limit=rules.bond_limit, price=money(setup.bond_price)
            ),
            _("Each pays {interest} at the end of every round.").format(interest=money(rules.bond_interest)),
            _("You get their price back at the end, but cannot bid with it until then."),
        )
    ]


def _dice(setup: Setup) -> list[Screen]:
    return [
        _page(
            phase_name(Phase.DICE),
            "dice",
            _("Roll the six dice and take the six forecast cards that match them."),
            _("Everybody knows the six values, but not which company gets which."),
            _("You need not enter them. Use those six cards all the same."),
        )
    ]


def _information(setup: Setup) -> list[Screen]:
    return [
        _page(
            phase_name(Phase.INFORMATION),
            deal_picture(setup),
            _("Shuffle the company cards and the forecasts apart, and pair them face down."),
            _("A pair says how that company's price will move at the end of this round."),
            _("Look at what you are dealt and keep it secret. You may bluff about it."),
            _("Spare pairs stay face down beside the board."),
        ),
    ]


def _supply(setup: Setup) -> list[Screen]:
    piles = _page(
        phase_name(Phase.SUPPLY),
        "supply",
        _("Start each pile with one market card, face up."),
        _("In turn, draw two cards and add one face up and one face down, to any piles."),
        _("Shares, Booms and Busts make a pile tempting. Fees cost its winner money."),
    )
    deck = _("Their deck has {each} each of {kinds} commodities, and {taxes} taxes.")
    goods = _page(
        _("Commodities and taxes"),
        "commodities",
        deck.format(each=CARDS_A_COMMODITY, kinds=len(COMMODITIES), taxes=TAX_CARDS),
        _("After Supply, each draws one and adds it to a pile, face up."),
        _("Those that you win stay face up in front of you."),
        _("At the end, sets of different kinds pay, and tax cards cost money."),
    )
    return [piles, goods] if setup.commodities else [piles]


def _demand(setup: Setup) -> list[Screen]:
    return [
        _page(
            phase_name(Phase.DEMAND),
            "demand",
            _("In turn, put your meeple on a pile's bid track, above any bid there."),
            _("Bid only what you can pay. If you are outbid, bid again on any pile."),
            _("A bid of {money} cannot be beaten.").format(money=money(max(setup.rules.bids))),
            _("When every pile has one meeple, pay the bank and take your cards."),
            _("Pay fees at once, or keep them until you have the cash."),
        )
    ]


def _action(setup: Setup) -> list[Screen]:
    rules = setup.rules
    return [
        _page(
            phase_name(Phase.ACTION),
            "action",
            _("In turn, play and discard every Boom and Bust that you have just won."),
            _("A Boom moves any marker {steps} spaces up, a Bust {steps} down.").format(
                steps=rules.action_steps
            ),
            _("A marker that rises onto or past a dividend space pays that dividend.")
            if setup.side == "advanced"
            else "",
        ),
        _page(
            _("Stock split"),
            "split",
            _("A step past the top of a track is a split: the marker drops back and goes on."),
            _("Show your cards of that company. Each that was already split earns {bonus}.").format(
                bonus=money(rules.split_bonus)
            ),
            _("The ordinary ones go to your split portfolio, where each is two shares."),
            _("Shares that you win after the split are ordinary."),
        ),
        _page(
            _("Bankruptcy"),
            "bankruptcy",
            _("A step below the bottom of a track is bankruptcy."),
            _("Everybody discards that company's cards, split ones too."),
            _("The marker returns to its start and stops there."),
        ),
    ]


def _selling(setup: Setup) -> list[Screen]:
    return [
        _page(
            phase_name(Phase.SELLING),
            "selling",
            _("In turn, sell as many cards as you like to the bank, and discard them."),
            _("A split card brings twice the price."),
            _("A half sale brings the price once, and the split card becomes ordinary."),
            _("Sell what you know will fall. What you keep counts at the end."),
        )
    ]


def _movement(setup: Setup) -> list[Screen]:
    return [
        _page(
            phase_name(Phase.MOVEMENT),
            "movement",
            _("Reveal the pairs, from the first player on, then those on the table."),
            _("A number moves that company's marker so many spaces."),
            _("Dollar signs are a dividend: $1 a sign for each share that you choose to show."),
        )
    ]


def _round_end(setup: Setup) -> list[Screen]:
    return [
        _page(
            phase_name(Phase.ROUND_END),
            "round_end",
            _("Gather the company and forecast cards, and take back your meeples."),
            _("Move the round marker on. The first-player token passes to the left."),
        )
    ]


def last_round(setup: Setup) -> Screen:
    return _page(
        _("The last round"),
        "majority",
        _("There is no need to sell everything: the bank buys all shares after Movement."),
        _("First, most shares in a company earn {bonus}; tied leaders get {tied} each.").format(
            **_bonuses(setup)
        ),
        _("Sell only what you expect to fall by more than its majority is worth."),
    )


def _scoring(setup: Setup) -> list[Screen]:
    return [
        _page(
            _("Final score"),
            "count",
            _("Most shares in a company earn {bonus}; tied leaders get {tied} each.").format(
                **_bonuses(setup)
            ),
            _("Then every share is sold at its price. A split card is two shares."),
            _("Fees that you still owe are paid. The most money wins."),
            _("Commodities pay by sets of different kinds; tax cards cost money.")
            if setup.commodities
            else "",
        )
    ]


CHAPTERS: dict[Phase, Callable[[Setup], list[Screen]]] = {
    Phase.INVESTORS: _investors,
    Phase.SETUP: _introduction,
    Phase.BONDS: _bonds,
    Phase.DICE: _dice,
    Phase.INFORMATION: _information,
    Phase.SUPPLY: _supply,
    Phase.DEMAND: _demand,
    Phase.ACTION: _action,
    Phase.SELLING: _selling,
    Phase.MOVEMENT: _movement,
    Phase.ROUND_END: _round_end,
}
