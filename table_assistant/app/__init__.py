"""The running assistant: devices, controller, store and window wired together."""
