"""Turns readings and presses into events, and describes the screen. No OpenCV or pygame."""
