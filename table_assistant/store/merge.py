"""Works out what a backup's games add to a table's own. No entry and no result is ever dropped."""

import json
import uuid
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from table_assistant.core.archive import moment_of
from table_assistant.store.database import GameRecord
from table_assistant.tracking.log import is_migration, without_notes

BRANCH = "~"  # in the token of a game that went another way, after the token that it began with


@dataclass
class Merge:
    order: list[str] = field(default_factory=list)  # every token, in the order of play
    ids: dict[int, int] = field(default_factory=dict)  # each game's id here, by its id in the backup
    changed: dict[int, GameRecord] = field(default_factory=dict)  # to be stored, by id
    added: list[int] = field(default_factory=list)
    twins: list[tuple[int, int]] = field(default_factory=list)  # ours, and the added one that parted from it


def merged(ours: Sequence[GameRecord], theirs: Sequence[GameRecord]) -> Merge:
    """Both are in the order of play. A game's longer history wins, and two that have parted both stay."""
    merge, games = Merge(), {game.id: game for game in ours}
    families: defaultdict[str, list[int]] = defaultdict(list)
    for game in ours:
        families[game.token.partition(BRANCH)[0]].append(game.id)
    next_id = max(games, default=0) + 1
    for game in theirs:
        family = families[root := game.token.partition(BRANCH)[0]]
        fitting = [(games[one], joined) for one in family if (joined := _joined(games[one], game))]
        if fitting:
            own, new = min(fitting, key=lambda two: (two[0] is not two[1], two[0].token != game.token))
            if new is not own:
                merge.changed[new.id] = new
        else:
            token = f"{root[:48]}{BRANCH}{uuid.uuid4().hex[:8]}" if family else game.token
            new = merge.changed[next_id] = replace(game, id=next_id, token=token)
            merge.twins += [(first, new.id) for first in family[:1] if first not in merge.added]
            merge.added.append(new.id)
            family.append(new.id)
            next_id += 1
        games[new.id], merge.ids[game.id] = new, new.id
    listed = [games[one] for one in dict.fromkeys(merge.ids.values())]
    merge.order = [game.token for game in _in_order(ours, listed, set(merge.added))]
    return merge


def _in_order(ours: Sequence[GameRecord], theirs: list[GameRecord], added: set[int]) -> list[GameRecord]:
    """Added games come before the table's own, since a date alone proves nothing.

    Only those that follow its last game in the backup, and are dated no earlier, come after.
    """
    ids, later = [game.id for game in theirs], set()
    if ours and (last := ours[-1]).id in ids:
        following = theirs[ids.index(last.id) :]
        later = {game.id for game in following if moment_of(game.started) >= moment_of(last.started)}
    new = [game for game in theirs if game.id in added]
    return [
        *(game for game in new if game.id not in later),
        *ours,
        *(game for game in new if game.id in later),
    ]


def _joined(ours: GameRecord, theirs: GameRecord) -> GameRecord | None:
    """One game with all that both hold: `ours` itself if theirs adds nothing, None if they have parted."""
    own, other = (list(game.log or ()) if game.events else [] for game in (ours, theirs))
    log, lead = own, 0
    if own != other:
        own_steps, steps = _steps(own), _steps(other)
        if steps and is_migration(json.loads(steps[-1])) and len(steps) <= len(own_steps):
            other.remove(steps.pop())  # it was only opened there
        if own_steps[: len(steps)] != steps[: len(own_steps)]:
            return None
        lead, gained = len(steps) - len(own_steps), Counter(other) - Counter(own)
        if not Counter(own) - Counter(other):
            log = other
        elif gained:  # it was carried on there without our notes
            log = own + other[len(own_steps) :]
            if other[: len(own_steps)] != own_steps:
                return None
    if lead > 0 and ours.result and not theirs.result:
        return None  # a restore takes no result away
    marked = theirs if lead > 0 or (lead == 0 and theirs.finished and not ours.result) else ours
    if (log, marked.finished, marked.result) == (own, ours.finished, ours.result):
        return ours
    return replace(ours, finished=marked.finished, result=marked.result, events=len(log), log=log or ours.log)


def _steps(log: Sequence[str]) -> list[str]:
    """The entries that any copy of a game has: one that was not over was backed up without its notes."""
    return [entry for entry in log if without_notes([json.loads(entry)])]
