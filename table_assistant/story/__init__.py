"""The story of a game: its moments, as pure functions of the record. `screens.story` words them."""
