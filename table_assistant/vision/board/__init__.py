"""Finds the board in a frame, and the pieces on it."""
