"""A game's rounds as plain JSON, with null for all that the tracker could not tell."""

from collections.abc import Iterator
from typing import Any

from table_assistant.core.names import COMPANIES
from table_assistant.rules.market import BANKRUPTCY, SPLIT, Payout
from table_assistant.rules.phases import Phase
from table_assistant.tracking import costs
from table_assistant.tracking.doubts import company_rounds, differences, parts_in_doubt
from table_assistant.tracking.explain import Explanation
from table_assistant.tracking.story import Marker

OPEN_ROUND_DOUBT = 2 * costs.CARD  # what the rest of a round that was cut short could still overturn


def rounds(now: Explanation) -> Iterator[dict[str, Any]]:
    doubted = parts_doubted(now)
    for number in range(1, now.game.round_number + 1):
        yield _round(now, number, {(company, part) for at, company, part in doubted if at == number})


def parts_doubted(now: Explanation) -> frozenset[tuple[int, str, str]]:
    """Each round, company and part of its round that the record cannot vouch for."""
    story, game = now.story, now.game
    last = game.round_number
    is_open = not story.has_reached(Phase.ROUND_END)
    rivals = [rival.game for rival in now.rivals()]
    doubted = story.doubts | parts_in_doubt(differences(game, rivals, range(1, last + 1)))
    if game.phase is Phase.MOVEMENT:
        sound = (one for one in now.rivals(OPEN_ROUND_DOUBT) if not one.marked(Marker.ASTRAY))
        wider = [one.game for one in sound if one.game.forecasts_applied]
        doubted |= parts_in_doubt(differences(game, wider, [last]))
    doubted |= {(last - is_open, company, "after") for company in story.marked(Marker.LOST)}
    if game.forecasts_applied:
        stayed = set(story.without_forecast) - story.marked(Marker.ASTRAY)
        unmoved = stayed if game.phase is Phase.ROUND_END else set(story.unknown)
        lost = story.unknown if game.phase is Phase.MOVEMENT else set(story.unknown).difference(unmoved)
        doubted |= {(last, company, "after") for company in lost}
        doubted |= {(last, company, "before") for company in story.marked(Marker.COVERED) if is_open}
    else:
        doubted |= {(last, company, part) for company in COMPANIES for part in ("before", "after")}
    return doubted


def _round(now: Explanation, number: int, doubted: set[tuple[str, str]]) -> dict[str, Any]:
    game = now.game
    played, setup, told = game.rounds[number - 1], game.setup, company_rounds(game, number)

    def prices(part: str) -> dict[str, int | None]:
        spaces = {company: getattr(course, part) for company, course in told.items()}
        return {
            c: None if (c, part) in doubted else setup.tracks[c].price(space) for c, space in spaces.items()
        }

    def companies_with(payout: Payout) -> list[str]:
        sure = [company for company in COMPANIES if (company, "outcome") not in doubted]
        return [company for company in sure for _ in range(told[company].payouts.count(payout))]

    # Only a finished auction has winners. One missing meeple leaves the others in little doubt.
    is_over = number < game.round_number or now.story.has_reached(Phase.ACTION)
    won = {bid.pile: [setup.players[bid.player].colour, bid.amount] for bid in played.bids}
    has_winners = len(won) >= game.piles_to_win(played) - is_over
    # A null pair also says that the company may be missing from the splits and bankruptcies.
    unsure = {company for company, part in doubted if part in ("forecast", "outcome")}
    return {
        "public": played.public,
        "bids": {str(pile): won.get(pile) for pile in range(1, game.piles_built(played) + 1)}
        if has_winners
        else None,
        "after_action": prices("before"),
        "pairs": {
            company: None if company in unsure else course.forecast for company, course in told.items()
        },
        "closing": prices("after"),
        "splits": companies_with(SPLIT),
        "bankruptcies": companies_with(BANKRUPTCY),
    }
