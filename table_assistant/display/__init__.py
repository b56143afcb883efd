"""Shows the controller's screens with pygame, takes keys and touches, and makes sound.

`painter` divides a screen among `bars` and `body`, which draws `rows` and `figures`, all on a `canvas`.
"""
