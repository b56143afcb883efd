"""The tracker's record of a simulated game, held against what was really played."""

from table_assistant.rules.market import BANKRUPTCY, SPLIT
from table_assistant.tracking import record


def true_round(game, played):
    setup, players = game.setup, game.setup.players
    moves = [
        *((made.company, way) for made, way in game.action(played)),
        *game.movement(played).items(),
    ]

    def prices(spaces):
        return {company: setup.tracks[company].price(space) for company, space in spaces.items()}

    def companies_with(payout):
        return sorted(company for company, way in moves for paid in way.payouts if paid == payout)

    return {
        "public": played.public,
        "bids": {str(bid.pile): [players[bid.player].colour, bid.amount] for bid in played.bids},
        "after_action": prices(game.after_action(played)),
        "pairs": dict(played.pairs),
        "closing": prices(game.after_movement(played)),
        "splits": companies_with(SPLIT),
        "bankruptcies": companies_with(BANKRUPTCY),
    }


def facts(controller, table):
    """Each fact as (round, what, recorded, true). A recorded None is one that the tracker could not tell."""
    game = table.game
    for number, (told, played) in enumerate(
        zip(record.rounds(controller.session.now), game.rounds, strict=True), 1
    ):
        true = true_round(game, played)
        if true["public"] or told["public"]:
            yield number, "public", told["public"], true["public"]
        for part in ("bids", "after_action", "pairs", "closing"):
            for key, value in true[part].items():
                yield number, f"{part}/{key}", (told[part] or {}).get(key), value
        for part in ("splits", "bankruptcies"):
            for company in {*told[part], *true[part]}:
                # A null pair also says that the company may be missing from these lists.
                count = told[part].count(company) or (0 if told["pairs"][company] else None)
                yield number, f"{part}/{company}", count, true[part].count(company)


def wrong_facts(controller, table):
    return [fact for fact in facts(controller, table) if fact[2] not in (None, fact[3])]
