from pathlib import Path

SAMPLES = Path(__file__).parents[1] / "samples" / "files"
LESSON = SAMPLES / "lesson" / "lesson.json"
RULES = Path(__file__).parents[2] / "calibration" / "rules.toml"
