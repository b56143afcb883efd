"""The assistant set over the simulated table, with or without a window."""
