"""Draws the referee's screens with pygame."""
