"""The pages that put the record right."""
