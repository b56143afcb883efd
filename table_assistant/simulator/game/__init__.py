"""The physical game, and how its players choose."""
