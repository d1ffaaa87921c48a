"""Enters new texts in each language's catalogue, drops those that are gone, and lists what is left to translate.

python tools/update_catalogues.py [language ...]     a code such as fr starts that language
"""

import ast
import sys
from pathlib import Path
from typing import NamedTuple

import polib

from vollschaf._base.text import CATALOGUES, LANGUAGES

PACKAGE = CATALOGUES.parents[1]
HEADER = {"Content-Type": "text/plain; charset=UTF-8", "Plural-Forms": "nplurals=2; plural=(n != 1);"}
# What the first arguments of each of the functions for texts are.
ARGUMENTS = {
    "_": ("english",),
    "pgettext": ("context", "english"),
    "ngettext": ("english", "plural"),
    "plural": ("english", "plural"),
}


class Message(NamedTuple):
    english: str
    plural: str = ""
    context: str = ""


def messages_in(file: Path) -> list[Message]:
    calls = [node for node in ast.walk(ast.parse(file.read_bytes())) if isinstance(node, ast.Call)]
    messages = []
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if names := ARGUMENTS.get(getattr(call.func, "id", "")):
            try:
                messages.append(Message(**dict(zip(names, map(ast.literal_eval, call.args), strict=False))))
            except ValueError:
                sys.exit(f"{file}, line {call.lineno}: write the text itself in the call, so that it can be found.")
    return messages


def all_messages() -> list[Message]:
    return list(dict.fromkeys(message for file in sorted(PACKAGE.rglob("*.py")) for message in messages_in(file)))


def message_of(entry: polib.POEntry) -> Message:
    return Message(entry.msgid, entry.msgid_plural, entry.msgctxt or "")


def blank_entry(message: Message) -> polib.POEntry:
    entry = polib.POEntry(msgid=message.english, msgctxt=message.context or None)
    if message.plural:
        entry.msgid_plural = message.plural
        entry.msgstr_plural = {0: "", 1: ""}
    if "{" in message.english:
        entry.flags = ["python-brace-format"]
    return entry


def update(path: Path) -> None:
    file = polib.pofile(str(path), wrapwidth=120) if path.exists() else polib.POFile(wrapwidth=120)
    file.metadata = HEADER | {"Language": path.stem} | file.metadata
    known = {message_of(entry): entry for entry in file}
    file[:] = [known.get(message) or blank_entry(message) for message in all_messages()]
    file.save(str(path))
    for entry in file.untranslated_entries():
        print(f"{path.name}: {entry.msgid}")


if __name__ == "__main__":
    for language in sys.argv[1:] or LANGUAGES[1:]:
        update(CATALOGUES / f"{language}.po")
