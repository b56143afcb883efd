"""A game acted out in view, with its slips and presses."""
