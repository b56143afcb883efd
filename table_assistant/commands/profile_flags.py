"""What `calibrate`, `read` and `profile` share: which profile is meant, and how to sum one up."""

import argparse
from pathlib import Path

from table_assistant.core.reading import Taught
from table_assistant.formats.rule_files import load_rules
from table_assistant.formats.settings import add_settings_flag, load_settings
from table_assistant.rules.tables import Rules
from table_assistant.store.folders import add_data_dir_flag, profile_folder


def add_profile_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--profile", type=Path, metavar="DIR", help="the profile's folder, if not your own")
    add_settings_flag(parser)
    add_data_dir_flag(parser)


def chosen_profile(options: argparse.Namespace) -> Path:
    named: Path | None = options.profile or load_settings(options.settings).profile
    return named or profile_folder(options.data_dir)


def add_rules_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--rules", type=Path, metavar="FILE", help="a rules file with other price tracks")


def chosen_rules(options: argparse.Namespace) -> Rules:
    named = options.rules or load_settings(options.settings).rules
    return load_rules(named) if named else Rules()


def summary(taught: Taught) -> str:
    board = f"{taught.side} side, {_count(len(taught.spaces), 'space')}" if taught.spaces else "no spaces"
    return f"{board}, {_count(len(taught.pieces), 'kind')} of piece, {_count(len(taught.cards), 'card')}"


def _count(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
