"""What a player's own phone shows and offers, as plain data, and who holds which seat."""
