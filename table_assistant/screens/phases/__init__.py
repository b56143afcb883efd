"""One page for each phase of the guide."""
