"""The rules of the game. Pure: no I/O, OpenCV or pygame."""
