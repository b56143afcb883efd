"""An unofficial camera assistant for the board game Stockpile."""

__version__ = "0.1.0"
