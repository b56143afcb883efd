"""Finds the board, its tracks and its calendar from four photos of the markers."""
