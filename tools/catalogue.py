"""Brings each language's catalogue into step with the source, and compiles it.

Run it after changing a text of the screens, translate what it lists, and run it again.
"""

import io
import sys
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from table_assistant.core.language import CATALOGUES, LANGUAGES

TRANSLATED = [code for code in LANGUAGES if code != "en"]
KEYWORDS = {"_": None, "N_": None, "ngettext": (1, 2)}


def po_path(code: str) -> Path:
    return CATALOGUES / code / "LC_MESSAGES" / "table_assistant.po"


def extract() -> Catalog:
    """Every text that the source marks for translation."""
    template = Catalog()
    for _file, _line, message, _comments, _context in extract_from_dir(CATALOGUES.parent, keywords=KEYWORDS):
        template.add(message)
    return template


def load(code: str) -> Catalog:
    if not po_path(code).exists():
        return Catalog(code, project="table-assistant", header_comment="", fuzzy=False)
    with po_path(code).open("rb") as file:
        return read_po(file, code, abort_invalid=True)


def untranslated(catalogue: Catalog) -> list[str]:
    return [
        message.id[0] if message.pluralizable else message.id
        for message in catalogue
        if message.id
        and (message.fuzzy or not all(message.string if message.pluralizable else [message.string]))
    ]


def save(code: str, catalogue: Catalog) -> None:
    source, compiled = io.BytesIO(), io.BytesIO()
    write_po(source, catalogue, width=110, ignore_obsolete=True, no_location=True, sort_output=True)
    write_mo(compiled, catalogue)
    po_path(code).parent.mkdir(parents=True, exist_ok=True)
    po_path(code).write_bytes(source.getvalue().rstrip() + b"\n")
    po_path(code).with_suffix(".mo").write_bytes(compiled.getvalue())


def main() -> int:
    template, left = extract(), 0
    for code in TRANSLATED:
        catalogue = load(code)
        catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
        save(code, catalogue)
        missing = untranslated(catalogue)
        left += len(missing)
        print(f"{po_path(code)}: {len(catalogue)} texts, {len(missing)} to translate", *missing, sep="\n  ")
    return 1 if left else 0


if __name__ == "__main__":
    sys.exit(main())
