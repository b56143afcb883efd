"""A drawn table and its players. It hands the assistant only frames and presses."""
