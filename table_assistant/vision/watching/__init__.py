"""The parts of the watcher.

`motion` finds what has come to rest, by comparing `thumbnails`. `board` and `cards` keep their readings up to
date. `things` follows what is laid down when no card was taught, with `layers` and `sorting`.
"""
