"""The score sheet: one grid of players by companies, for the count and for a game that is only scored."""
