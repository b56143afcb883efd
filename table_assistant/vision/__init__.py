"""Lesson to profile, frame to reading. Knows names, not rules or artwork."""
