"""Readings to observations, and the game's log to the game. Pure: no I/O and no pages."""
