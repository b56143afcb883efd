"""The story of simulated games and of films: no moment is untrue, and no headline tells a secret."""

import json
from dataclasses import replace

import pytest

from table_assistant.cli import main
from table_assistant.core.names import COMPANIES
from table_assistant.rules.events import Bid, Moved
from table_assistant.rules.market import BANKRUPTCY, SPLIT
from table_assistant.rules.phases import Phase
from table_assistant.rules.scoring import score
from table_assistant.rules.setup import GameKind, Setup
from table_assistant.rules.tables import Rules
from table_assistant.screens.story import headline, sentence
from table_assistant.simulator.demo.run import Demo
from table_assistant.simulator.evening.script import play_ahead
from table_assistant.simulator.game.happenings import PaidOut, PileWon, Sold
from table_assistant.simulator.game.setups import seated
from table_assistant.simulator.game.table import Table
from table_assistant.store.games import GameStore
from table_assistant.story.moment import Known
from table_assistant.story.telling import awards, moments, round_headline
from table_assistant.tracking.log import GameLog
from tests.ledger.cheats import with_bankruptcies
from tests.ledger.record import Record, played_out
from tests.screens.evening import NEXT, PAIRS, Evening
from tests.simulator.perfect_reader import PerfectReader
from tests.simulator.setups import sealed_setup
from tests.soak import SOAK, only_in_soak
from tests.store.described import samples
from tests.story import truth

OPEN_KINDS = {
    "split",
    "bankruptcy",
    "best_run",
    "worst_fall",
    "saved",
    "sunk",
    "biggest_bid",
    "bidding_war",
    "free_pile",
}


def true_rounds(table):
    """From what happened at the table, with each player's worth had the game ended with the round."""
    rounds, names, spaces = [], [player.name for player in table.setup.players], []
    for played in play_ahead(table):
        game = played.after
        if played.phase is Phase.INFORMATION:
            rounds.append({"opening": game.prices, "splits": [], "bankruptcies": [], "bids": [], "sales": []})
            spaces = game.spaces
        if not rounds:
            continue
        now = rounds[-1]
        for key, payout in (("splits", SPLIT), ("bankruptcies", BANKRUPTCY)):
            now[key] += [paid.company for paid in played.of(PaidOut) if paid.payout == payout]
        now["bids"] += [[names[won.bid.player], won.bid.amount] for won in played.of(PileWon)]
        now["sales"] += [
            (names[one.player], s.company, s.ordinary + s.split) for one in played.of(Sold) for s in one.sales
        ]
        if played.phase is Phase.DEMAND:
            now["outbid"] = len(played.of(Bid)) - len(played.of(PileWon))
            now["costs"] = [(names[won.bid.player], won.cost) for won in played.of(PileWon)]
        if played.phase is Phase.SELLING:
            now["after_action"] = played.before.prices
        if played.phase is Phase.MOVEMENT:
            pairs = game.forecasts(game.round)
            now["closing"] = game.prices
            now["doomed"] = {c: pairs[c].startswith("-") and spaces[c] + int(pairs[c]) < 1 for c in pairs}
    return rounds


def is_true_of_the_end(moment, rounds, table):
    result, played = score(table.sheet, table.setup.rules), rounds[moment["round"] - 1]
    seat = [player.name for player in table.setup.players].index(moment["player"])
    own, held, company = table.sheet.players[seat], table.sheet.players, moment.get("company")
    lead = result.scores[seat].total - max(line.total for at, line in enumerate(result.scores) if at != seat)
    match moment["kind"]:
        case "margin":
            return seat in result.winners and lead == moment["dollars"]
        case "deciding_majority":
            return 0 < lead < result.majorities[company][seat]
        case "last_movement":
            gain = sum(
                own.shares_of(c) * (played["closing"][c] - played["after_action"][c]) for c in COMPANIES
            )
            return lead > 0 and gain == moment["dollars"]
        case "most_cash":
            return moment["dollars"] == own.cash == max(one.cash for one in held)
        case "most_shares":
            return moment["count"] == own.all_shares == max(one.all_shares for one in held)
        case "most_bonds":
            return moment["count"] == own.bonds == max(one.bonds for one in held)
        case "majority":
            return sum(one.shares_of(company) >= own.shares_of(company) for one in held) == 1
        case "best_sale" | "worst_sale":
            is_sold = (own.name, company, moment["count"]) in played["sales"]
            is_worth = (
                company in played["splits"] + played["bankruptcies"]
                or moment["dollars"] == played["closing"][company]
            )
            has_way = (moment["dollars"] < moment["was"]) == (moment["kind"] == "best_sale")
            return is_sold and is_worth and has_way and moment["was"] == played["after_action"][company]
        case "best_bargain":
            return (own.name, moment["was"]) in played["costs"] and moment["dollars"] > moment["was"]
        case "lead":
            return (
                played["worth"][seat] == moment["dollars"] and sorted(played["worth"])[-2] < moment["dollars"]
            )
    raise AssertionError(moment)


def true_worth(table):
    """By round, each player's score from the cards and cash that lie before them as the next begins."""
    worth = []
    for _happening in table.play():
        if table.game.round_number > len(worth) + 1:
            worth.append([line.total for line in score(table.sheet, table.setup.rules).scores])
    return worth


def untrue(known, table_of):
    table = table_of()
    rounds, story = true_rounds(table), [one.to_json(known.game) for one in moments(known)]
    for played, worth in zip(rounds, true_worth(table_of()), strict=False):
        played["worth"] = worth

    def is_true(one):
        return (
            truth.is_true(one, rounds)
            if one["kind"] in OPEN_KINDS
            else is_true_of_the_end(one, rounds, table)
        )

    return [one for one in story if not is_true(one)], story, rounds


@pytest.mark.parametrize("seed", range(500 if SOAK else 4))
def test_every_moment_of_a_game_with_books_is_true_and_each_award_is_its_players(seed):
    setup = with_bankruptcies(sealed_setup(seed)) if seed % 2 else sealed_setup(seed)
    known = Known(played_out(Table(setup, seed)).game)
    wrong, story, rounds = untrue(known, lambda: Table(setup, seed))
    assert wrong == []
    assert truth.events_told(story) == truth.events_of(rounds)
    assert all(one.player == seat and one in moments(known) for seat, one in awards(known).items())
    assert all("{" not in sentence(known.game, one) for one in moments(known))


@pytest.mark.parametrize("seed", range(100 if SOAK else 2))
def test_every_moment_that_a_camera_followed_is_true(seed):
    setup = Setup(seated(2 + seed % 4))
    reader = PerfectReader(setup, GameStore(None), lesson="full" if seed % 2 else "photos")
    Demo(Table(setup, seed), reader, seed).play()
    wrong, story, _rounds = untrue(reader.controller.session.known, lambda: Table(setup, seed))
    assert wrong == []
    assert any(one["kind"] == "biggest_bid" for one in story) == bool(seed % 2)


@pytest.mark.parametrize("seed", range(200 if SOAK else 3))
def test_a_headline_is_the_same_without_any_sealed_note_or_later_round(seed):
    table = Table(with_bankruptcies(sealed_setup(seed)), seed)
    record, told = Record(table.setup), []
    for phase in record.follow(table):
        if phase is Phase.ROUND_END:
            game = record.game
            told.append(round_headline(Known(game), game.round_number))
            assert told[-1] == round_headline(Known(replace(game, notes=())), game.round_number)
    assert {one.kind for one in told} <= OPEN_KINDS
    assert told == [round_headline(Known(record.game), n) for n in range(1, len(told) + 1)]


def test_the_headline_is_shown_and_spoken_once_as_the_round_ends():
    evening = Evening(bonds=False).play_movement()
    said = "This round: Cosmic climbed from $5 to $9."
    assert (evening.notice, evening.heard().count(said)) == (said, 1)
    evening.press(NEXT)
    assert said not in evening.heard()


@pytest.mark.parametrize(
    ("steps", "forecast", "said"),
    [
        (2, "-5", "A Boom saved Epic from bankruptcy"),
        (-2, "-3", "A Bust sank Epic"),
        (-2, "-5", "Epic went bankrupt"),
    ],
)
def test_a_card_is_credited_only_where_it_turned_the_company(steps, forecast, said):
    game = Record.begin().move("epic", steps).forecast("epic", forecast).on().game
    assert headline(Known(game), 1) == f"This round: {said}."


def test_with_no_camera_nothing_is_said_of_a_price_that_was_not_told():
    evening = Evening(camera=False, bonds=False).next_until("movement")
    evening.press(NEXT)
    evening.say(*[Moved("epic", -2)] * 3).next_until("movement")
    evening.touch(*(f"pair/{company}/{PAIRS[company]}" for company in COMPANIES[:5]))
    assert moments(evening.controller.session.known) == ()


def test_score_only_has_a_story_of_the_count_alone_and_a_level_table_gets_no_made_up_award():
    evening = Evening(camera=False, kind=GameKind.SCORE_ONLY).next_until("chart")
    assert evening.screen.figure is None
    assert {one.kind for one in moments(evening.controller.session.known)} == {"margin"}


def test_a_bidding_war_is_counted_and_whoever_has_not_bid_is_waited_for_first():
    evening = Evening(bonds=False).go_to(Phase.DEMAND)
    titles = [evening.screen.title]
    for spaces in (
        {"red": "1/1"},
        {"yellow": "1/3"},
        {"yellow": "1/3", "green": "2/0"},
        {"red": "1/6", "green": "2/0"},
    ):
        evening.bid(**spaces)
        titles.append(evening.screen.title)
    assert titles == [f"{name} to bid" for name in ("Red", "Yellow", "Green", "Red", "Yellow")]
    evening.bid(red="1/6", green="2/0", yellow="3/0")
    evening.bid()
    (war,) = (one for one in moments(evening.controller.session.known) if one.kind == "bidding_war")
    assert (war.player, war.dollars, war.count) == (0, 6, 2)


@pytest.mark.parametrize("name", ["guide with modules", "open ledger", "sealed books", "score only"])
def test_a_game_of_an_earlier_release_has_its_story(name):
    sample = samples("played-2")[name]
    log = GameLog.replay(sample["entries"], sample["result"])
    story = [one.to_json(log.game) for one in moments(Known.of(log.explanation, log.game))]
    assert [one["player"] for one in story if one["kind"] == "margin"] == sample["result"]["winners"]
    rounds = sample["expected"].get("record", [])
    assert truth.events_told(story) == truth.events_of(rounds)


@only_in_soak
@pytest.mark.parametrize("name", ["tidy-4", "ordinary-5", "careless-3", "banker-4", "advanced-2"])
def test_the_story_of_a_film_is_true(name, tmp_path, capsys, filmed_games):
    film = filmed_games / name
    true, profile = json.loads((film / "truth.json").read_text()), ["--profile", str(tmp_path)]
    assert main(["calibrate", "--from", str(film / "lesson.json"), *profile]) == 0
    capsys.readouterr()
    game = ["--players", ",".join(true["players"]), "--side", true["side"]]
    assert main(["follow", str(film / "film.mp4"), *game, *profile, "--json"]) == 0
    story, tracks = json.loads(capsys.readouterr().out)["story"], Rules().tracks[true["side"]]
    rounds, opening = true["rounds"], {company: track.price(track.start) for company, track in tracks.items()}
    for played in rounds:
        bids = [[colour.capitalize(), dollars] for colour, dollars in played["bids"].values()]
        played |= {"opening": opening, "bids": bids, "doomed": truth.doomed(tracks, opening, played["pairs"])}
        opening = played["closing"]
    assert [one for one in story if not truth.is_true(one, rounds)] == []
    assert truth.events_told(story) == truth.events_of(rounds)
    assert any(one["kind"] == "biggest_bid" for one in story)
