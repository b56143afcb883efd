"""Words and figures that many screens share."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby

from table_assistant.core.cards import BOOM, Card, Kind
from table_assistant.core.language import LANGUAGES, N_, _, joined, translated
from table_assistant.core.money import money
from table_assistant.core.names import COMPANY_NAMES
from table_assistant.rules.events import MarkerSet, Moved
from table_assistant.rules.game import Game
from table_assistant.rules.market import MarkerMove
from table_assistant.rules.phases import Phase
from table_assistant.rules.tables import Rules, Track
from table_assistant.screens.screen import Badge, Path, Picture

PHASES = {
    Phase.INVESTORS: N_("Investors"),
    Phase.SETUP: N_("Set-up"),
    Phase.BONDS: N_("Bonds"),
    Phase.DICE: N_("Forecast dice"),
    Phase.INFORMATION: N_("Information"),
    Phase.SUPPLY: N_("Supply"),
    Phase.DEMAND: N_("Demand"),
    Phase.ACTION: N_("Action"),
    Phase.SELLING: N_("Selling"),
    Phase.MOVEMENT: N_("Movement"),
    Phase.ROUND_END: N_("Round end"),
    Phase.PRICES: N_("Closing prices"),
    Phase.COUNT: N_("The count"),
    Phase.FINALE: N_("Final score"),
}
COLOURS = {
    "red": N_("Red"),
    "yellow": N_("Yellow"),
    "green": N_("Green"),
    "blue": N_("Blue"),
    "orange": N_("Orange"),
    "purple": N_("Purple"),
    "white": N_("White"),
    "black": N_("Black"),
    "pink": N_("Pink"),
    "brown": N_("Brown"),
    "grey": N_("Grey"),
}
COMMODITIES = {
    "cattle": N_("Cattle"),
    "corn": N_("Corn"),
    "platinum": N_("Platinum"),
    "gas": N_("Gas"),
    "oil": N_("Oil"),
    "gold": N_("Gold"),
}
# The two investors whose real names only the owner's cards can tell.
DESCRIBED_INVESTORS = (N_("Bid blocker"), N_("Variety earner"))


def phase_name(phase: Phase) -> str:
    return _(PHASES[phase])


def colour_name(colour: str) -> str:
    return _(COLOURS[colour]) if colour in COLOURS else colour.capitalize()


@cache
def unnamed_players(language: str) -> dict[str, str]:
    """What this language calls each player who goes by a colour, by their name in any language."""
    names = list(map(colour_name, COLOURS))
    return {translated(name, code): translated(name, language) for name in names for code in LANGUAGES}


def company_name(company: str) -> str:
    return COMPANY_NAMES[company].split()[0]


def investor_name(name: str) -> str:
    return _(name) if name in DESCRIBED_INVESTORS else name


def yes_or_no(value: object) -> str:
    return _("Yes") if value else _("No")


def name_of(game: Game, seat: int) -> str:
    return game.setup.players[seat].name


def names_of(game: Game, seats: Iterable[int]) -> str:
    return joined(", ", (name_of(game, seat) for seat in seats))


def badge(game: Game, seat: int) -> Badge:
    player = game.setup.players[seat]
    return Badge(player.name, player.colour)


def picture(game: Game, name: str) -> Picture:
    return Picture(name, tuple(badge(game, seat) for seat in game.turn_order))


def track_of(game: Game, company: str, start: int, steps: tuple[int, ...] = ()) -> Path:
    track = game.setup.tracks[company]
    return Path(company, track.prices, start, steps, dividends=track.dividends)


def turn_order(game: Game) -> str:
    return _("In turn: {players}").format(players=names_of(game, game.turn_order))


def space_name(track: Track, space: int) -> str:
    """A space by its price, and by its number where the price stands twice on the track."""
    price = track.price(space)
    if track.dividends and track.dividends[space - 1]:
        return _("{price} (dividend space)").format(price=money(price))
    if track.prices.count(price) == 1:
        return money(price)
    return _("{price} (space {space})").format(price=money(price), space=space)


def card_played(steps: int, rules: Rules) -> str:
    if abs(steps) == rules.action_steps:
        return _("Boom") if steps > 0 else _("Bust")
    return f"{steps:+}"


def move_made(made: Moved | MarkerSet, rules: Rules) -> str:
    if made.note:
        return made.note
    return card_played(made.steps, rules) if isinstance(made, Moved) else _("Corrected")


def _payouts(move: MarkerMove) -> Iterator[tuple[str, int, str]]:
    """Each run of like payouts, in order, since a dividend after a split is paid on twice the shares."""
    for kind, run in groupby(move.payouts, lambda payout: payout.kind):
        dollars = [payout.dollars for payout in run]
        yield kind, len(dollars), money(sum(dollars))


def outcome(move: MarkerMove) -> str:
    """What a move means for holders, in a word or two; empty when it means nothing."""
    parts = []
    for kind, count, dividend in _payouts(move):
        if kind == "split":
            parts.append(_("Split") if count == 1 else _("{count} splits").format(count=count))
        elif kind == "bankruptcy":
            parts.append(_("Bankrupt"))
        else:
            is_alone = len(move.payouts) == count
            parts.append(
                (_("Pays {money} a share") if is_alone else _("Pays {money}")).format(money=dividend)
            )
    return joined(" → ", parts)


def duties(company: str, move: MarkerMove, rules: Rules) -> list[str]:
    """What holders have to do about a move: a sentence for each payout, in order."""
    told = []
    for kind, count, dividend in _payouts(move):
        if kind == "bankruptcy":
            text = _("{company} is bankrupt: discard all its cards, split ones too.")
        elif kind == "dividend":
            text = _("{company} pays {dividend} for each share shown; a split card is two.")
        elif count == 1:
            text = _("{company} splits: take {bonus} a card already split, then split the ordinary ones.")
        else:
            text = _(
                "{company} splits {count} times: each time, take {bonus} a split card, then split the rest."
            )
        name, bonus = company_name(company), money(rules.split_bonus)
        told.append(text.format(company=name, dividend=dividend, bonus=bonus, count=count))
    return told


def holders_must(company: str, move: MarkerMove, rules: Rules) -> str:
    """All of `duties` as one text; empty when there are none."""
    first, *later = duties(company, move, rules) or [""]
    return joined(" ", (first, *(_("Then {duty}").format(duty=duty) for duty in later))) if first else ""


def card_name(name: str) -> str:
    card = Card(name)
    if card.kind in (Kind.COMPANY, Kind.SHARE) and card.company:
        text = _("{company} company card") if card.kind is Kind.COMPANY else _("{company} share")
        return text.format(company=company_name(card.company))
    if card.kind is Kind.COMMODITY and card.value in COMMODITIES:
        return _(COMMODITIES[card.value])
    texts = {
        Kind.FORECAST: _("Forecast {value}"),
        Kind.MONEY: _("Money ${value}"),
        Kind.FEE: _("Fee ${value}"),
        Kind.BOND: _("Bond {value}"),
        Kind.BACK: _("Card back ({value})"),
        Kind.ACTION: _("Boom") if card == BOOM else _("Bust"),
        Kind.TAX: _("Tax"),
    }
    return texts[card.kind].format(value=card.value) if card.kind in texts else name
