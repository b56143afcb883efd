"""The running assistant: devices, referee, store and window wired together."""
