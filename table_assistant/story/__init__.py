"""What is told of stored games, as pure functions: each one's moments, and the league of them all."""
