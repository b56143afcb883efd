"""Finds and names cards.

Start at `find`. `keypoints`, `outlines`, `fans` and `borders` each propose where a card may lie; `naming`
judges what lies there, by `align` and `compare`; and `search` accepts the cards one by one. Cards that nobody
taught are found by `silhouettes`, and remembered by `learned`.

A mask called `visible` is 1 where a card, flattened to the standard size, is not covered.
"""
