"""Putting right what the record has wrong, and cards that the rules do not know."""

from collections.abc import Callable
from functools import partial

from table_assistant.core.language import _, translated
from table_assistant.core.money import money
from table_assistant.core.names import COMPANIES
from table_assistant.rules.events import (
    DiceRolled,
    InvestorKept,
    InvestorReturned,
    MarkerSet,
    Moved,
    ScoreAdjusted,
)
from table_assistant.rules.phases import Phase, round_phases
from table_assistant.screens.corrections.examples import lone_unclear_card, name_card, offer_marker
from table_assistant.screens.corrections.markers import choose_phase
from table_assistant.screens.corrections.moves import add_move, edit_moves, pick_company, pick_steps
from table_assistant.screens.corrections.pairs import any_forecast, enter_pairs
from table_assistant.screens.corrections.players import (
    change_first_player,
    correct_player,
    player_rows,
    retire_seat,
)
from table_assistant.screens.keypads import LONGEST_NOTE, NumberPad, TextPad
from table_assistant.screens.pages import Choice, Item, Values, pick
from table_assistant.screens.phases.bonds import enter_bonds
from table_assistant.screens.phases.investors import investor_items, which_investor
from table_assistant.screens.phases.page import phases_shown
from table_assistant.screens.screen import Row, Screen, Tone
from table_assistant.screens.session import GameSession
from table_assistant.screens.sheet import box_tables
from table_assistant.screens.sheet.entry import correct_sheet
from table_assistant.screens.wording import company_name, investor_name, space_name
from table_assistant.tracking.statements import MovedEarly

FURTHEST_UNKNOWN_MOVE = 5


def pick_player(session: GameSession, then: Callable[[int], object]) -> None:
    rows = player_rows(session, session.game.seats)
    pick(session.stack, Screen("pick_player", _("Which player?")), rows, then)


def ask_note(session: GameSession, then: Callable[[str], object]) -> None:
    screen = Screen("note", _("Why? Add a note"), (_("OK alone leaves the note out."),))
    session.stack.open(TextPad(session.stack, screen, then, longest=LONGEST_NOTE))


def _set_price(session: GameSession, company: str) -> None:
    game = session.game
    track = game.setup.tracks[company]

    def noted(space: int, note: str) -> None:
        session.stack.clear()
        seen = session.camera_view.marker(company)
        session.do(MarkerSet(company, space, note), MovedEarly(company, None))
        if seen is None:
            offer_marker(session, company, space)

    options = [
        (Row(str(space), space_name(track, space)), space) for space in range(1, len(track.prices) + 1)
    ]
    lines: tuple[str, ...] = ()
    if game.phase is Phase.MOVEMENT:
        known = company in game.forecasts(game.round)
        lines = (
            _("Give the price after its forecast.") if known else _("Give the price before its forecast."),
        )
    screen = Screen(
        "set_price", _("Where does {company} belong?").format(company=company_name(company)), lines
    )
    pick(
        session.stack,
        screen,
        options,
        lambda space: ask_note(session, partial(noted, space)),
        str(game.spaces[company]),
    )


def _move_price(session: GameSession, company: str) -> None:
    def noted(steps: int, note: str) -> None:
        session.stack.clear()
        session.do(
            Moved(company, steps, note or translated(_("Other card"), session.stack.language)),
        )

    choices = [sign * steps for sign in (1, -1) for steps in range(1, FURTHEST_UNKNOWN_MOVE + 1)]
    pick_steps(session, company, choices, lambda steps: ask_note(session, partial(noted, steps)))


def adjust_score(session: GameSession, player: int) -> None:
    def noted(dollars: int, note: str) -> None:
        session.stack.clear()
        session.do(ScoreAdjusted(player, dollars, note))
        text = _("{money} will count in the final score. No cash changes hands.")
        session.stack.tell(text.format(money=money(dollars)), Tone.GOOD)

    def signed(sign: int) -> None:
        screen = Screen("adjust_amount", _("How much?"))
        session.stack.open(
            NumberPad(
                session.stack, screen, lambda dollars: ask_note(session, partial(noted, sign * dollars))
            )
        )

    options = [
        (Row("add", _("Add to the final score")), 1),
        (Row("subtract", _("Take from the final score")), -1),
    ]
    pick(session.stack, Screen("adjust", session.game.setup.players[player].name), options, signed)


def _offers(session: GameSession) -> list[Item]:
    game = session.game
    is_over, in_play = game.phase in (Phase.COUNT, Phase.FINALE), game.phase in round_phases(game.setup)
    has_turns, in_round = in_play or game.phase is Phase.SETUP, in_play and game.setup.has_rounds
    offers: list[tuple[object, str, str, Callable[[], object]]] = [
        (is_over, "sheet", _("The score sheet"), partial(correct_sheet, session)),
        (
            is_over or game.setup.has_rounds,
            "price",
            _("A price"),
            lambda: pick_company(session, partial(_set_price, session)),
        ),
        (in_round, "moves", _("Booms and Busts"), lambda: edit_moves(session)),
        (
            in_round and (game.forecasts_applied or game.setup.public_pair),
            "pairs",
            _("A pair") if game.forecasts_applied else _("The public pair"),
            lambda: enter_pairs(session, public=not game.forecasts_applied),
        ),
        (
            game.setup.bonds and game.setup.has_rounds and game.phase is not Phase.INVESTORS,
            "bonds",
            _("Bonds bought"),
            lambda: _correct_bonds(session),
        ),
        (
            in_round and not game.forecasts_applied,
            "other_card",
            _("Another card moves a price"),
            lambda: pick_company(session, partial(_move_price, session)),
        ),
        (in_round and game.round.dice, "dice", _("A die"), lambda: _correct_die(session)),
        (game.setup.investors_each, "investor", _("An investor"), lambda: _correct_investor(session)),
        (has_turns, "first", _("The first player"), partial(change_first_player, session)),
        (True, "player", _("A name or a colour"), partial(correct_player, session)),
        (
            game.setup.has_rounds and not is_over,
            "retire",
            _("Somebody goes home"),
            partial(retire_seat, session),
        ),
        (
            True,
            "score",
            _("Adjust a player's money"),
            lambda: pick_player(session, partial(adjust_score, session)),
        ),
        (
            game.setup.commodities,
            "box_tables",
            _(box_tables.TITLE),
            partial(box_tables.edit_game_tables, session),
        ),
    ]
    if card := lone_unclear_card(session):
        offers.append((True, "name_card", _("Teach the unclear card"), partial(name_card, session, card)))
    return [Item(Row(key, label), run) for offered, key, label, run in offers if offered]


def correct_something(session: GameSession) -> None:
    options = [(item.row, item.choose or tuple) for item in _offers(session)]
    pick(session.stack, Screen("correct", _("What needs correcting?")), options, lambda run: run())


def status_values(session: GameSession) -> Values:
    """What a touch on the header, the ticker or a figure does: it opens the correction of what is shown."""
    offered = {item.row.key: item.choose or tuple for item in _offers(session)}
    values: dict[str, Callable[[], object]] = {
        key: offered[key] for key in ("first", "bonds", "investor") if key in offered
    }
    if "price" in offered:
        values |= {f"price/{company}": partial(_touch_price, session, company) for company in COMPANIES}
    return values | {"phase": partial(choose_any_phase, session)}


def _touch_price(session: GameSession, company: str) -> None:
    """Corrects a price. In Action it has changed by a card, which may bring a split or a bankruptcy."""
    if Phase.ACTION in phases_shown(session) and company not in session.now.unpriced:
        add_move(session, company)
    else:
        _set_price(session, company)


def choose_any_phase(session: GameSession) -> None:
    game = session.game
    phases = round_phases(game.setup)
    if not game.setup.has_rounds or game.phase in (Phase.PRICES, Phase.COUNT, Phase.FINALE):
        phases += [] if game.setup.has_rounds else [Phase.PRICES]
        phases += [Phase.COUNT] if game.phase in (Phase.COUNT, Phase.FINALE) else []
    choose_phase(session, phases)


def _correct_die(session: GameSession) -> None:
    dice = session.game.round.dice

    def rolled(at: int, value: str) -> None:
        session.stack.clear()
        session.do(DiceRolled((*dice[:at], value, *dice[at + 1 :])))

    def ask(at: int) -> None:
        values = [(Row(value, value), value) for value in any_forecast(session)]
        pick(
            session.stack,
            Screen("die_value", _("What does it really show?")),
            values,
            partial(rolled, at),
            dice[at],
        )

    options = [(Row(f"die:{at}", value), at) for at, value in enumerate(dice)]
    pick(session.stack, Screen("pick_die", _("Which die is wrong?")), options, ask)


def _correct_investor(session: GameSession) -> None:
    game = session.game

    def keep(old: str, kept: InvestorKept) -> None:
        session.stack.clear()
        session.do(InvestorReturned(old), kept)

    def ask(held: tuple[int, str]) -> None:
        seat, old = held
        items = investor_items(session, seat, partial(keep, old), but_for=old)
        session.stack.open(Choice(Screen("other_investor", which_investor(session, seat)), items, old))

    options = [
        (Row(f"player:{seat}:{slot}", player.name, investor_name(name), colour=player.colour), (seat, name))
        for seat, player in enumerate(game.setup.players)
        for slot, name in enumerate([*game.investors_of(seat), ""][: game.setup.investors_each])
    ]
    pick(session.stack, Screen("pick_player", _("Which player?")), options, ask)


def _correct_bonds(session: GameSession) -> None:
    def of_round(number: int) -> None:
        screen = Screen("correct_bonds", _("Bonds bought in round {round}").format(round=number))
        enter_bonds(session, screen, number, session.stack.clear)

    rounds = [
        (Row(str(n), _("Round {round}").format(round=n)), n) for n in range(session.game.round_number, 0, -1)
    ]
    if len(rounds) == 1:
        of_round(1)
    else:
        pick(session.stack, Screen("pick_round", _("In which round?")), rounds, of_round)
