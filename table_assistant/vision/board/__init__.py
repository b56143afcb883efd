"""Finds the board in a frame, and the pieces on it.

The steps, in order: `locate` finds the board's `pose`, which flattens it to match the taught `layout`;
`light` corrects the lighting; `change` compares it with the empty board; `evidence` scores the taught
`pieces` on each space; and `spaces` decides. `model` ties them together.
"""
