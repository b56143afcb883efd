"""Cameras and buttons."""
