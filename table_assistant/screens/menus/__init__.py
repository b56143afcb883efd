"""The pages around a game: start, menu, help, house rules and history."""
