"""Serves the table's screens, and each seat's own page, to phones on the local network."""
