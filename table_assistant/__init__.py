"""An unofficial camera assistant for the board game Stockpile."""
