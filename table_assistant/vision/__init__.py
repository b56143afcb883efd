"""Turns a lesson into a profile, and camera frames into readings.

A lesson is an owner's photos of their copy of the game, with the spaces and cards marked; a profile is what
is learned from it. Start at `profile.teach`, `reader.Reader` (one frame) and `watcher.Watcher` (a stream of
frames). The package knows the game's names, but not its rules or its artwork.
"""
