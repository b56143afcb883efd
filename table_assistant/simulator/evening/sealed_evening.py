"""An evening with sealed books: a guide game, in which every player also uses their own phone."""

from dataclasses import replace

from table_assistant.core.inputs import Press
from table_assistant.core.language import N_, _
from table_assistant.rules.phases import Phase, round_phases
from table_assistant.simulator.evening import (
    action,
    counting,
    dealing,
    guide_evening,
    movement,
)
from table_assistant.simulator.evening.evening import Acting, Evening
from table_assistant.simulator.evening.habits import Habit
from table_assistant.simulator.evening.phone_uses import PhoneUse, count_of, uses_in
from table_assistant.simulator.evening.script import PlayedPhase
from table_assistant.simulator.evening.stage import DemoSteps

CAPTIONS = {
    Phase.BONDS: N_("{player} enters bonds on their phone."),
    Phase.SUPPLY: N_("{player} notes the face-down card, in secret."),
    Phase.DEMAND: N_("{player} checks the pile against their phone."),
    Phase.SELLING: N_("{player} sells on their phone."),
    Phase.COUNT: N_("{player} counts on their phone."),
    Phase.SETUP: N_("{player} takes a seat, and notes the starting share."),
}
LOOKING = N_("{player} looks at their books.")


def _use(evening: Evening, use: PhoneUse, caption: str) -> DemoSteps:
    yield replace(evening.step(_(caption), use.seat), phone=use)


def _phones(evening: Evening, *phases: Phase, caption: str = "") -> DemoSteps:
    for phase in (phase for phase in phases if phase in round_phases(evening.setup)):
        for use in uses_in(evening.played(phase)):
            yield from _use(evening, use, caption or CAPTIONS.get(phase, LOOKING))


def _set_up(evening: Evening, played: PlayedPhase) -> DemoSteps:
    yield from dealing.set_up(evening, played)
    for seat, company in enumerate(evening.table.starts):
        yield from _use(evening, PhoneUse(seat, {"start": company}), CAPTIONS[Phase.SETUP])


def _information(evening: Evening, played: PlayedPhase) -> DemoSteps:
    """With the secret pairs in hand, nothing may show that the round has begun."""
    while evening.host.screen.name in ("setup", "round_end"):
        yield from evening.host.press(Press.NEXT, _("The host presses on."))
    yield from dealing.information(evening, played)


def _supply(evening: Evening, played: PlayedPhase) -> DemoSteps:
    yield from dealing.supply(evening, played)
    yield from _phones(evening, Phase.BONDS, Phase.SUPPLY)


def _demand(evening: Evening, played: PlayedPhase) -> DemoSteps:
    if evening.has(Habit.MEEPLES_LEFT, rounds_ago=1):  # a bid on the very same space would never be seen
        evening.stage.end_auction()
        yield evening.step(_("Everybody takes their meeple back."))
    yield from dealing.demand(evening, played)
    yield from _phones(evening, Phase.DEMAND)


def _selling(evening: Evening, played: PlayedPhase) -> DemoSteps:
    yield from _phones(evening, Phase.SELLING)
    yield from action.selling(evening, played)


def _movement(evening: Evening, played: PlayedPhase) -> DemoSteps:
    yield from movement.movement(evening, played)
    for pair in evening.pairs:  # the books need all six, and a marker cannot always tell its own
        yield from evening.host.enter_pair(pair)
    yield from evening.host.answer_questions(played.after)


def _round_end(evening: Evening, played: PlayedPhase) -> DemoSteps:
    """The round's story is settled by now, so whatever a phone could not offer earlier is there."""
    yield from movement.round_end(evening, played)
    yield from _phones(evening, Phase.ACTION, Phase.SELLING, Phase.MOVEMENT, Phase.ROUND_END, caption=LOOKING)


def _count(evening: Evening, _played: PlayedPhase) -> DemoSteps:
    yield from evening.host.page_on(lambda screen: screen.name == "count_shares", _("The host presses on."))
    for seat in evening.setup.seats:
        yield from _use(evening, count_of(seat, counting.sheet_of(evening.table)), CAPTIONS[Phase.COUNT])


PHASES: dict[Phase, Acting] = guide_evening.PHASES | {
    Phase.SETUP: _set_up,
    Phase.BONDS: lambda _evening, _played: iter(()),  # they are entered with the notes
    Phase.INFORMATION: _information,
    Phase.SUPPLY: _supply,
    Phase.DEMAND: _demand,
    Phase.SELLING: _selling,
    Phase.MOVEMENT: _movement,
    Phase.ROUND_END: _round_end,
    Phase.COUNT: _count,
}
