"""Files that people type or bring: sheets, rules, settings, lessons and photos."""
