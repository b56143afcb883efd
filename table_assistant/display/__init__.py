"""Draws the controller's screens with pygame."""
