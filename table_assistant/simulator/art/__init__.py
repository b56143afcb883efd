"""Our own drawings of a board, cards and the things around them. None of it is the publisher's."""
