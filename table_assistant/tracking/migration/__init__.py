"""Opens the games that earlier releases stored. Nothing else knows their formats."""
