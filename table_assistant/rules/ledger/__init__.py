"""Each player's books, and their audit."""
