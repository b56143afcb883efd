"""The hall of fame, and each player's page."""

from functools import partial

from table_assistant.core.language import _
from table_assistant.core.money import money
from table_assistant.screens.keypads import TextPad
from table_assistant.screens.pages import Choice, Item, confirm, pick
from table_assistant.screens.records import Record, Records, is_person
from table_assistant.screens.screen import Grid, GridRow, Row, Screen, Tone
from table_assistant.screens.session import GameSession
from table_assistant.screens.table_question import change_records


def hall_of_fame(session: GameSession, start: str = "") -> None:
    text = _("won {wins} of {games} · best {best}")
    items = [
        Item(
            Row(
                f"name:{one.name}",
                one.name,
                text.format(wins=one.wins, games=one.games, best=money(one.best)),
            ),
            partial(_player_page, session, one),
        )
        for one in Records(session.archive).ranking()
    ]
    lines = () if items else (_("Give the seats names and finish a game, and its players will stand here."),)
    session.stack.open(Choice(Screen("fame", _("Hall of fame"), lines), items, f"name:{start}"))


def _player_page(session: GameSession, record: Record) -> None:
    figures = {
        _("Games"): str(record.games),
        _("Wins"): str(record.wins),
        _("Average"): money(record.average),
        _("Best"): money(record.best),
    }
    items = [
        Item(Row("meetings", _("Head to head")), partial(_head_to_head, session, record)),
        Item(Row("rename", _("Rename")), partial(_ask_name, session, record.name)),
        Item(Row("merge", _("Same person as…")), partial(_pick_other, session, record.name)),
    ]
    grid = Grid((), tuple(map(GridRow, figures.items())))
    session.stack.open(Choice(Screen("player", record.name, figure=grid), items))


def _head_to_head(session: GameSession, record: Record) -> None:
    text = _("ahead {ahead} · behind {behind} · level {level}")
    items = [
        Item(
            Row(
                f"name:{name}",
                name,
                text.format(ahead=met.ahead, behind=met.behind, level=met.level),
                tone=Tone.GOOD if met.ahead > met.behind else Tone.PLAIN,
            )
        )
        for name, met in sorted(record.meetings.items(), key=lambda one: -sum(vars(one[1]).values()))
    ]
    lines = () if items else (_("No game with another named player yet."),)
    title = _("{player} against…").format(player=record.name)
    session.stack.open(Choice(Screen("head_to_head", title, lines), items))


def _ask_name(session: GameSession, old: str) -> None:
    screen = Screen("rename", _("A new name for {player}").format(player=old))
    session.stack.open(TextPad(session.stack, screen, lambda new: _rename(session, old, new or old)))


def _pick_other(session: GameSession, old: str) -> None:
    records = Records(session.archive)
    others = [name for name in records.regulars() if name.casefold() != old.casefold()]
    options = [(Row(f"name:{name}", name), name) for name in others if not records.shared_game(old, name)]
    lines = (_("Players who have shared a game are not listed."),)
    screen = Screen("merge", _("Who is {player}?").format(player=old), lines)
    pick(session.stack, screen, options, partial(_rename, session, old))


def _rename(session: GameSession, old: str, new: str) -> None:
    records, stack = Records(session.archive), session.stack

    def rename() -> None:
        records.rename(old, new)
        stack.forget_way_back()
        stack.close(next(page for page in stack.opened if page.describe().name == "fame"))
        hall_of_fame(session, new)

    if not is_person(new):
        stack.tell(_("A colour stands for a seat without a name. Choose another."))
    elif shared := records.shared_game(old, new):
        stack.tell(_("Both played in game {number}, so they are two people.").format(number=shared))
    elif new.casefold() != old.casefold() and new.casefold() in map(str.casefold, records.regulars()):
        title = _("Count {old}'s games as {new}'s?").format(old=old, new=new)
        confirm(
            stack,
            Screen("merge_sure", title, (_("The two become one player."),)),
            _("Yes, merge them"),
            partial(change_records, stack, title, rename),
        )
    else:
        change_records(stack, _("Rename {old} to {new}").format(old=old, new=new), rename)
