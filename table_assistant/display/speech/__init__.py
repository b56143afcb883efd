"""The voice: words as they are said, the programs that say them, and the queue of lines."""
