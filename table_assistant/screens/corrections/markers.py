"""A marker that is not where the rules have it: what explains it, and the ways out."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from table_assistant.core.language import _
from table_assistant.rules import events
from table_assistant.rules.events import Event
from table_assistant.rules.game import Game
from table_assistant.rules.market import follow_forecast
from table_assistant.rules.phases import Phase, round_phases
from table_assistant.screens.corrections.examples import offer_marker
from table_assistant.screens.pages import Action, Item, Question, pick
from table_assistant.screens.screen import Mark, Notice, Path, Paths, Row, Screen, Tone
from table_assistant.screens.session import GameSession
from table_assistant.screens.wording import card_played, company_name, outcome, phase_name, place
from table_assistant.tracking.card_plays import Story, evident, stories

MOST_STORIES = 3  # offered at once


@dataclass(frozen=True)
class Difference:
    game: Game
    company: str
    seen: int

    @property
    def expected(self) -> int:
        return expected_spaces(self.game)[self.company]

    @property
    def text(self) -> str:
        track = self.game.setup.tracks[self.company]
        return _("{company} is on {seen}, not {expected}").format(
            company=company_name(self.company),
            seen=place(track, self.seen),
            expected=place(track, self.expected),
        )

    @property
    def follows_forecast(self) -> bool:
        """Whether the marker stands where its public forecast will take it."""
        journey = self.game.movement(self.game.round).get(self.company)
        return not self.game.forecasts_applied and journey is not None and journey.end == self.seen

    @property
    def put_back(self) -> bool:
        return self.company in self.game.round.early and self.seen == self.game.spaces[self.company]

    def stories(self) -> list[Story]:
        """The Booms and Busts that would explain it, in Movement together with the forecast."""
        game, track = self.game, self.game.setup.tracks[self.company]
        if not game.forecasts_applied:
            return action_stories(game, self.company, self.expected, self.seen)
        forecast = game.forecasts(game.round).get(self.company)
        if forecast is None or self.company in game.round.closing:
            return []
        start = game.after_action(game.round)[self.company]
        middles = [
            s for s in range(1, len(track.prices) + 1) if follow_forecast(track, s, forecast).end == self.seen
        ]
        found = [story for middle in middles for story in action_stories(game, self.company, start, middle)]
        return sorted(found, key=lambda story: len(story.moves))

    def mistaken_moves(self) -> list[int]:
        """The last Booms and Busts of this company, latest first, if they were really its forecast."""
        game, track = self.game, self.game.setup.tracks[self.company]
        forecast = game.forecasts(game.round).get(self.company)
        if (
            not game.forecasts_applied
            or forecast is None
            or game.after_action(game.round)[self.company] != self.seen
        ):
            return []
        indexes = []
        for index, (made, journey) in reversed(list(enumerate(game.action(game.round)))):
            if made.company == self.company:
                indexes.append(index)
                if follow_forecast(track, journey.start, forecast).end == self.seen:
                    return indexes
        return []

    def told_as(self, story: Story) -> list[Event]:
        moves: list[Event] = [events.Moved(self.company, steps) for steps in story.moves]
        still_early = self.company in self.game.round.early and not self.game.forecasts_applied
        return [*moves, events.MovedEarly(self.company, self.seen)] if still_early else moves

    def evident_story(self) -> Story | None:
        return None if self.follows_forecast or self.put_back else evident(self.stories())


def action_stories(game: Game, company: str, start: int, end: int) -> list[Story]:
    nudged = any(isinstance(m, events.Moved) and abs(m.steps) == 1 and not m.note for m in game.round.moves)
    nudge = bool(game.able("nudges_price")) and not nudged
    return list(stories(game.setup.tracks[company], start, end, steps=game.rules.action_steps, nudge=nudge))


def story_row(game: Game, story: Story) -> Row:
    cards = ", ".join(card_played(steps, game.rules) for steps in story.moves)
    return Row("story:" + ",".join(f"{steps:+}" for steps in story.moves), cards, outcome(story.journey))


def expected_spaces(game: Game) -> Mapping[str, int]:
    return game.spaces if game.forecasts_applied else {**game.spaces, **game.round.early}


def differences(session: GameSession) -> list[Difference]:
    game = session.game
    expected = expected_spaces(game)
    seen = session.sight.markers(game)
    return [Difference(game, company, space) for company, space in seen.items() if space != expected[company]]


def fresh_differences(session: GameSession) -> list[Difference]:
    """Those that nobody has set aside."""
    return [
        found for found in differences(session) if session.sight.held_markers.get(found.company) != found.seen
    ]


def watch_early_moves(session: GameSession) -> None:
    """Notes a marker that follows its public forecast too soon, unless a Boom or Bust fits as well."""
    for found in fresh_differences(session):
        told = found.stories() if found.game.phase in (Phase.DEMAND, Phase.ACTION) else []
        if evident(told) or any(len(story.moves) == 1 for story in told):
            continue
        if found.put_back or found.follows_forecast:
            session.do(events.MovedEarly(found.company, None if found.put_back else found.seen), quietly=True)


def marker_notice(session: GameSession) -> Notice | None:
    game = session.game
    if found := differences(session):
        return Notice(found[0].text, Tone.BAD)
    for company in () if game.forecasts_applied else game.round.early:
        text = _("{company}'s marker moved early. Until Movement its price is {price}.")
        price = place(game.setup.tracks[company], game.spaces[company])
        return Notice(text.format(company=company_name(company), price=price))
    return None


def choose_phase(session: GameSession, phases: list[Phase]) -> None:
    options = [(Row(phase.value, phase_name(phase)), phase) for phase in phases]
    pick(
        session.stack,
        Screen("jump", _("Which phase are you in?")),
        options,
        session.jump,
        session.game.phase.value,
    )


def ask_about(session: GameSession, found: Difference) -> Question:
    """The likeliest way out comes first."""
    game, company, seen = found.game, found.company, found.seen
    phases = round_phases(game.setup)
    later = phases[phases.index(game.phase) + 1 :] if game.phase in phases else []

    def way(row: Row, run: Callable[[], object]) -> Item:
        def choose() -> None:
            question.close()
            run()

        return Item(row, choose)

    def doing(row: Row, *happened: Event) -> Item:
        return way(row, lambda: session.do(*happened))

    def set_aside() -> None:
        question.close()
        session.sight.held_markers[company] = seen

    def misread() -> None:
        session.sight.misread[company] = seen
        offer_marker(session, company, found.expected)

    candidates = found.stories()
    next_round = game.phase is Phase.ROUND_END and not game.last_round
    told = [] if Phase.ACTION in later or next_round else candidates[:MOST_STORIES]
    likely = game.phase is Phase.ACTION and bool(told) and len(told[0].moves) < MOST_STORIES
    story_items = [doing(story_row(game, story), *found.told_as(story)) for story in told]
    items = story_items if likely else []
    if game.phase in (Phase.SUPPLY, Phase.DEMAND) and any(len(story.moves) == 1 for story in candidates):
        items.append(way(Row("action", _("We are already in Action")), lambda: session.jump(Phase.ACTION)))
    if found.follows_forecast:
        items.append(doing(Row("early", _("Moved early for its forecast")), events.MovedEarly(company, seen)))
    if mistaken := found.mistaken_moves():
        row = Row("was_forecast", _("Its last move was this forecast"))
        items.append(doing(row, *map(events.MoveWithdrawn, mistaken)))
    if found.put_back:
        items.append(doing(Row("put_back", _("It was only put back")), events.MovedEarly(company, None)))
    items.append(way(Row("fix", _("We will fix the table")), set_aside))
    if not likely:
        items += story_items
    own = [
        (i, journey) for i, (made, journey) in enumerate(game.action(game.round)) if made.company == company
    ]
    if own and own[-1][1].start == seen and not game.forecasts_applied:
        items.append(doing(Row("take_back", _("Take its last move back")), events.MoveWithdrawn(own[-1][0])))
    accepted = (events.MarkerSet(company, seen), events.MovedEarly(company, None))
    items.append(doing(Row("accept", _("Accept the table")), *accepted))
    if next_round:
        items.append(way(Row("later", _("We are in the next round")), session.advance))
    elif later:
        items.append(way(Row("later", _("We are in a later phase")), lambda: choose_phase(session, later)))
    items.append(way(Row("misread", _("The camera has it wrong")), misread))

    path = Path(company, game.setup.tracks[company].prices, found.expected, mark=Mark.WRONG, seen=seen)
    title = _("What happened to {company}?").format(company=company_name(company)) if likely else found.text
    screen = Screen("difference", title, (found.text,) if likely else (), Paths((path,)))
    dismiss = Action(_("Not now"), set_aside)
    question = Question(
        screen, items, dismiss, lambda: session.sight.markers(game).get(company, seen) == seen
    )
    return question
