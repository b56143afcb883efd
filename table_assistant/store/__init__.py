"""What is kept on disk: games and profiles."""
