"""Checks of the devices and files that a game night needs, each with how to mend it."""
