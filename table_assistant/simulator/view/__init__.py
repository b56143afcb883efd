"""What lies on the table, and the frames that a camera would take of it."""
