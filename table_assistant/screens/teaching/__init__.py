"""The wizard: the pages on which an owner teaches the assistant their copy of the game."""
