"""The screens that keep each player's books."""
