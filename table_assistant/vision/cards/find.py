"""Finds the cards in a frame, lifting them from the top of each fan downwards."""

import numpy as np

from table_assistant.reading import SeenCard
from table_assistant.vision.cards.backdrop import Backdrop
from table_assistant.vision.cards.deck import Deck
from table_assistant.vision.cards.naming import Verdict, judge
from table_assistant.vision.cards.outlines import find_quads
from table_assistant.vision.cards.pairs import with_mates
from table_assistant.vision.cards.poses import polygon_of, pose_of, quad_of, sides_of, size_of
from table_assistant.vision.cards.table import Table
from table_assistant.vision.cards.votes import propose
from table_assistant.vision.lesson import Image, Polygon


def find_cards(
    deck: Deck, frame: Image, *, area: Polygon | None = None, backdrop: Backdrop | None = None
) -> tuple[SeenCard, ...]:
    if not deck.faces:
        return ()
    table = Table(frame, area, backdrop)
    found: list[Verdict] = []
    doubts: list[Verdict] = []
    for quad in find_quads(table.pyramid):
        across, down = sides_of(quad)
        pose = pose_of(np.roll(quad, -(across > down), axis=0))
        if table.showing(pose).mean() < 0.5 or table.bare_share(pose) > 0.6:
            continue
        if verdict := judge(deck, table, pose):
            if verdict.sure:
                found.append(verdict)
                table.take(verdict.pose)
            else:
                doubts.append(verdict)
    sizes = [size_of(quad_of(v.pose)) for v in found] or [f.size for f in deck.faces if f.size]
    if sizes:
        waiting = propose(deck.spots, table.pyramid, float(np.median(sizes)), table.unexplained())
        tried = {}
        while True:
            before = len(found)
            for proposal in waiting:
                shown = table.showing(proposal.pose).mean()
                if (
                    table.open_count(proposal.spots) < 4
                    or shown < 0.15
                    or tried.get(proposal, (2,))[0] < shown + 0.03
                ):
                    continue
                verdict = judge(deck, table, proposal.pose)
                tried[proposal] = shown, verdict
                if verdict and verdict.sure:
                    found.append(verdict)
                    table.take(verdict.pose)
            if len(found) == before:
                break
        doubts += [v for _, v in tried.values() if v and not v.sure]
    for verdict in sorted(doubts, key=lambda v: -v.match):
        if verdict.match > 0.7 and table.showing(verdict.pose).mean() > 0.25:
            found.append(verdict)
            table.take(verdict.pose)
    return with_mates([_seen(v) for v in found if table.in_area(quad_of(v.pose))])


def _seen(verdict: Verdict) -> SeenCard:
    quad = np.roll(quad_of(verdict.pose), int(verdict.face.sideways), axis=0)
    x, y = quad.mean(axis=0)
    name = verdict.face.name if verdict.sure else None
    return SeenCard(name, (round(float(x), 1), round(float(y), 1)), polygon_of(quad), verdict.candidates)
