"""The parts of the watcher: what has moved, and what is remembered of the board and the cards."""
