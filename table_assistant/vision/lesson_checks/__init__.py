"""Checks a new lesson against the rules and its own photos, so that no mistake is taught in silence."""
