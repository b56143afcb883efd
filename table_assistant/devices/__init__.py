"""Cameras, buttons, the buzzer, the phones' socket and the Pi itself."""
