"""The words that all packages share: companies, cards, readings, inputs, errors and texts."""
