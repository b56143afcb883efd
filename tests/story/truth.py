"""Checks moments, as `follow` prints them, against a game's true rounds. It shares no code with the story."""

from itertools import combinations


def price_runs(rounds, company):
    """Each pair of a company's prices with no split or bankruptcy surely between, and the later's round."""
    points = [(0, rounds[0]["opening"][company])]
    for number, played in enumerate(rounds, 1):
        points += [(number, played["after_action"][company]), (number, played["closing"][company])]
    events = [n for n, played in enumerate(rounds, 1) if company in played["splits"] + played["bankruptcies"]]
    return {
        (was, now, last)
        for (first, was), (last, now) in combinations(points, 2)
        if not any(first < number < last for number in events)
    }


def is_true(moment, rounds, all_bids_known=True):
    """`rounds` have bids as [name, dollars]."""
    played, company, player = rounds[moment["round"] - 1], moment.get("company"), moment.get("player")
    bids = [bid for one in rounds for bid in one["bids"]]
    match moment["kind"]:
        case "split":
            return company in played["splits"]
        case "bankruptcy":
            return company in played["bankruptcies"]
        case "best_run" | "worst_fall":
            has_way = (moment["dollars"] > moment["was"]) == (moment["kind"] == "best_run")
            return has_way and (moment["was"], moment["dollars"], moment["round"]) in price_runs(
                rounds, company
            )
        case "saved":
            return played["doomed"][company] and company not in played["bankruptcies"]
        case "sunk":
            return not played["doomed"][company] and company in played["bankruptcies"]
        case "biggest_bid":
            is_top = moment["dollars"] == max(dollars for _name, dollars in bids) or not all_bids_known
            return is_top and [player, moment["dollars"]] in played["bids"]
        case "bidding_war":
            return [player, moment["dollars"]] in played["bids"] and moment["count"] <= played.get(
                "outbid", 99
            )
        case "free_pile":
            return [player, 0] in played["bids"] and moment["count"] <= bids.count([player, 0])
    raise AssertionError(moment)


def doomed(tracks, opening, pairs):
    """By company, whether its forecast alone would take it off the foot of its track."""
    return {
        c: pairs[c].startswith("-") and tracks[c].prices.index(opening[c]) + int(pairs[c]) < 0 for c in pairs
    }


def events_of(rounds):
    kinds = {"split": "splits", "bankruptcy": "bankruptcies"}
    return sorted(
        (kind, n, c) for kind, key in kinds.items() for n, one in enumerate(rounds, 1) for c in one[key]
    )


def events_told(story):
    return sorted(
        (one["kind"], one["round"], one["company"]) for one in story if one["kind"] in ("split", "bankruptcy")
    )
