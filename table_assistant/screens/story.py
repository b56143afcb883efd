"""The story of a game in words: the round's headline, the marked chart, the awards, the league's news."""

from table_assistant.core.archive import Json
from table_assistant.core.language import N_, _, joined, ngettext
from table_assistant.core.money import money
from table_assistant.core.names import COMPANIES
from table_assistant.rules.game import Game
from table_assistant.rules.market import MarkerMove
from table_assistant.rules.phases import Phase
from table_assistant.screens.screen import Award, Awards, Chart, ChartMark, Screen, Series
from table_assistant.screens.wording import badge, company_name, name_of
from table_assistant.story.league import League
from table_assistant.story.moment import Known, Moment, MomentKind
from table_assistant.story.telling import awards, highlights, round_headline

SENTENCES = {
    MomentKind.SPLIT: N_("{company} split its stock"),
    MomentKind.BANKRUPTCY: N_("{company} went bankrupt"),
    MomentKind.BEST_RUN: N_("{company} climbed from {was} to {dollars}"),
    MomentKind.WORST_FALL: N_("{company} fell from {was} to {dollars}"),
    MomentKind.SAVED: N_("A Boom saved {company} from bankruptcy"),
    MomentKind.SUNK: N_("A Bust sank {company}"),
    MomentKind.BIGGEST_BID: N_("{player} bid {dollars} for one pile"),
    MomentKind.BIDDING_WAR: N_("{player} won a bidding war at {dollars}"),
    MomentKind.MARGIN: N_("{player} won by {dollars}"),
    MomentKind.DECIDING_MAJORITY: N_("The {company} majority won it for {player}"),
    MomentKind.LAST_MOVEMENT: N_("The last Movement added {dollars} to {player}'s shares"),
    MomentKind.MOST_CASH: N_("{player} ended with {dollars} in cash"),
    MomentKind.MOST_SHARES: N_("{player} held the most shares: {count}"),
    MomentKind.MOST_BONDS: N_("{player} held the most bonds: {count}"),
    MomentKind.MAJORITY: N_("{player} held the {company} majority"),
    MomentKind.BEST_SALE: N_("{player} sold {count} {company} at {was}, just before it fell to {dollars}"),
    MomentKind.WORST_SALE: N_(
        "{player} sold {count} {company} at {was}, just before they were worth {dollars}"
    ),
    MomentKind.BEST_BARGAIN: N_("{player} bought a pile worth {dollars} for {was}"),
    MomentKind.LEAD: N_("{player} took the lead"),
}
AWARDS = {
    MomentKind.BIGGEST_BID: N_("Big spender"),
    MomentKind.BIDDING_WAR: N_("Nerves of steel"),
    MomentKind.FREE_PILE: N_("Something for nothing"),
    MomentKind.MARGIN: N_("Tycoon"),
    MomentKind.DECIDING_MAJORITY: N_("Boardroom coup"),
    MomentKind.MOST_CASH: N_("Cash is king"),
    MomentKind.MOST_SHARES: N_("Collector"),
    MomentKind.MOST_BONDS: N_("Safe hands"),
    MomentKind.MAJORITY: N_("Major shareholder"),
    MomentKind.BEST_SALE: N_("Perfect timing"),
    MomentKind.WORST_SALE: N_("Sold too soon"),
    MomentKind.BEST_BARGAIN: N_("Bargain hunter"),
}
STREAK = 3  # wins that are news
OF_THE_END = (MomentKind.MARGIN, MomentKind.DECIDING_MAJORITY, MomentKind.LAST_MOVEMENT)


def sentence(game: Game, moment: Moment) -> str:
    match moment:
        case Moment(MomentKind.FREE_PILE):
            text = ngettext(
                "{player} won a pile for nothing", "{player} won {count} piles for nothing", moment.count or 1
            )
        case Moment(MomentKind.MARGIN, dollars=0):
            text = _("{player} won on the tie-break") if moment.count == 1 else _("{player} shared the win")
        case Moment(MomentKind.LAST_MOVEMENT, dollars=int(gain)) if gain < 0:
            text = _("{player} won, though the last Movement took {dollars} off their shares")
        case Moment(MomentKind.BEST_SALE, dollars=0):
            text = _("{player} sold {count} {company} at {was}, just before the crash")
        case _:
            text = _(SENTENCES[moment.kind])
    return text.format(
        player="" if moment.player is None else name_of(game, moment.player),
        company=moment.company and company_name(moment.company),
        dollars=money(abs(moment.dollars or 0)),
        was=money(moment.was or 0),
        count=moment.count or 0,
    )


def headline(known: Known, number: int) -> str:
    """A finished round's headline; empty if nothing is known of it."""
    moment = round_headline(known, number)
    return _("This round: {news}.").format(news=sentence(known.game, moment)) if moment else ""


def numbered_highlights(known: Known) -> tuple[str, ...]:
    told = (sentence(known.game, moment) for moment in _in_order(known))
    return tuple(joined(". ", (str(number), text)) for number, text in enumerate(told, 1))


def given_awards(known: Known) -> tuple[Award, ...]:
    game = known.game
    return tuple(
        Award(badge(game, seat), _(AWARDS[one.kind]), sentence(game, one))
        for seat, one in awards(known).items()
    )


def story_screen(known: Known) -> Screen:
    return Screen("chart", _("The story of the night"), numbered_highlights(known), price_chart(known))


def award_screens(known: Known) -> list[Screen]:
    given = given_awards(known)
    return [Screen("awards", _("The awards"), figure=Awards(given))] if given else []


def price_chart(known: Known) -> Chart | None:
    """The prices, with two points a round: after Action and after Movement. The highlights are numbered."""
    game = known.game
    if not game.has_price_record:
        return None
    spaces = [game.rounds[0].opening]
    moves: list[list[tuple[str, MarkerMove]]] = [[]]
    for played in game.rounds:
        spaces += [game.after_action(played), game.after_movement(played)]
        moves.append([(made.company, move) for made, move in game.action(played)])
        moves.append(list(game.movement(played).items()))

    def series(company: str) -> Series:
        own = [(at, move) for at, made in enumerate(moves) for moved, move in made if moved == company]
        return Series(
            tuple(game.setup.tracks[company].price(then[company]) for then in spaces),
            company,
            splits=tuple(sorted({at for at, move in own if move.splits})),
            bankruptcies=tuple(sorted({at for at, move in own if move.bankrupt})),
        )

    ticks = ("", *(tick for number in range(1, game.round_number + 1) for tick in ("", str(number))))
    marks = (ChartMark(str(n), _point(one), one.company) for n, one in enumerate(_in_order(known), 1))
    return Chart(tuple(map(series, COMPANIES)), ticks, tuple(marks))


def _point(moment: Moment) -> int:
    return 2 * moment.round - (moment.phase is Phase.ACTION)


def _in_order(known: Known) -> list[Moment]:
    return sorted(
        highlights(known),
        key=lambda one: (_point(one), one.kind in OF_THE_END, one.kind is MomentKind.MARGIN),
    )


def league_news(all_time: League, season: League, result: Json) -> tuple[str, ...]:
    """What one more result changes, the greatest first. It adds the result to `season`."""
    size, news, led = len(result["players"]), list[str](), season.leaders()
    record, top = all_time.records.get(size), max(player["total"] for player in result["players"])
    is_record = record is not None and top > record.total
    if is_record:
        news.append(_("A new record for {count} players!").format(count=size))
    season.add("", result)
    if len(leaders := season.leaders()) == 1 and leaders != led:
        news.append(_("{player} now leads the league.").format(player=leaders[0]))
    bests = []
    for player in result["players"]:
        if before := all_time.entrant(player["name"]):
            total, is_told = player["total"], is_record and player["total"] == top
            bests += [player["name"]] if total > before.bests.get(size, total) and not is_told else []
            if player["name"] in result["winners"] and before.streak + 1 >= STREAK:
                text = _("{player} has won {count} in a row.")
                news.append(text.format(player=player["name"], count=before.streak + 1))
    if bests:
        news.append(_("Personal best: {players}.").format(players=joined(", ", bests)))
    return (joined(" ", news),) if news else ()
