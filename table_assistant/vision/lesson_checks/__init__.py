"""Checks a new lesson against the rules and its own photos, so that no mistake is taught in silence.

What cannot be used raises LessonError. What only looks mistaken is a `LessonWarning`, which the owner may
overrule.
"""
