"""The league's table, its records and seasons, and each player's page."""

from functools import partial

from table_assistant.core.language import _, joined
from table_assistant.core.money import money
from table_assistant.screens.keypads import TextPad
from table_assistant.screens.pages import Choice, Item, ListPage, confirm, cycle, pick
from table_assistant.screens.records import ALL_TIME, Records, is_person
from table_assistant.screens.screen import Grid, GridRow, Row, Screen, Tone
from table_assistant.screens.session import GameSession
from table_assistant.screens.table_question import change_records
from table_assistant.story.league import Entrant, League


class LeaguePage(ListPage):
    """One season's table, at first the latest, with the records and the seasons under it."""

    def __init__(self, session: GameSession) -> None:
        super().__init__()
        self.session, self.records = session, Records(session.archive)
        self._season = self.records.latest_season()

    @property
    def season(self) -> str:
        return self._season if self._season in self.records.seasons() else ALL_TIME

    def describe(self) -> Screen:
        is_empty = not self.records.league(self.season).ranked()
        lines = (_("Give the seats names and finish a game, and its players will stand here."),) * is_empty
        return Screen("league", joined(" · ", (_("The league"), season_name(self.season))), lines)

    def items(self) -> list[Item]:
        session, league, seasons = self.session, self.records.league(self.season), self.records.seasons()
        ranked = league.ranked()

        def player(one: Entrant) -> Item:
            text = _("{rating} · won {wins} of {games}")
            if one.is_provisional:
                text = _("{rating}, provisional · won {wins} of {games}")
            rank = 1 + sum(other.rating > one.rating for other in ranked if not other.is_provisional)
            label = one.name if one.is_provisional else joined(". ", (str(rank), one.name))
            value = text.format(rating=one.rating, wins=one.wins, games=one.games)
            row = Row(f"name:{one.name}", label, value, tone=Tone.QUIET if one.is_provisional else Tone.PLAIN)
            return Item(row, partial(_player_page, session, one))

        season = Row("season", _("Season"), season_name(self.season))
        items = [
            *map(player, ranked),
            Item(Row("records", _("Records")), partial(_records_page, session, league)),
            cycle(season, [*reversed(seasons), ALL_TIME], self.season, partial(self._show, "season")),
        ]
        if seasons:
            is_ended = bool([*seasons.values()][-1])
            label = _("Start a new season") if is_ended else _("Go on with the last season")
            change = partial(self._end_season, is_ended)
            items.append(
                Item(Row("new_season", label), partial(change_records, session.stack, label, change))
            )
        return items

    def _end_season(self, is_ended: bool) -> None:
        self.records.end_season(is_ended=is_ended)
        self._show("new_season", self.records.latest_season())

    def _show(self, key: str, season: str) -> None:
        self._season = season
        self.point([item.row.key for item in self.items()].index(key))


def open_league(session: GameSession) -> None:
    session.stack.open(LeaguePage(session))


def season_name(season: str) -> str:
    return season or _("All time")


def record_lines(league: League) -> list[tuple[str, str]]:
    """What each record is, and who holds it."""
    lines = [
        (_("{count} players").format(count=size), joined(" · ", (money(best.total), best.names, best.date)))
        for size, best in sorted(league.records.items())
    ]
    longest = max((one.longest_streak for one in league.ranked()), default=0)
    holders = joined(", ", (one.name for one in league.ranked() if one.longest_streak == longest))
    return lines + [(_("Most wins in a row"), joined(" · ", (str(longest), holders)))] * (longest > 1)


def _records_page(session: GameSession, league: League) -> None:
    items = [Item(Row(f"record:{at}", *line)) for at, line in enumerate(record_lines(league))]
    session.stack.open(Choice(Screen("records", _("Records")), items))


def _player_page(session: GameSession, record: Entrant) -> None:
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
    streaks = _("Wins in a row: {streak} now, {longest} at best")
    line = streaks.format(streak=record.streak, longest=record.longest_streak)
    session.stack.open(Choice(Screen("player", record.name, (line,), grid), items))


def _head_to_head(session: GameSession, record: Entrant) -> None:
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
        stack.close(next(page for page in stack.opened if isinstance(page, LeaguePage)))
        open_league(session)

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
