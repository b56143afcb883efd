"""One module for each kind of figure that a screen can show."""
