"""An unofficial camera assistant for the board game Stockpile."""

import os

__version__ = "0.1.0"

# Before numpy loads. Its matrices here are small, and BLAS's idle threads spin on the screen's core.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
