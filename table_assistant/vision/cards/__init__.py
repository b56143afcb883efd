"""Finds and names taught cards."""
