"""Joins the web server to the game: seats and presses, files, and the way between their threads."""
