"""Enters new texts in each language's catalogues, drops those that are gone, and lists what is left to translate.

python tools/update_catalogues.py [language ...]     a code such as fr starts that language
"""

import pkgutil
import sys
from importlib import import_module

import polib

from vollschaf import _text
from vollschaf._text.text import LANGUAGES, LOCALE, Catalogue, Message

HEADER = {"Content-Type": "text/plain; charset=UTF-8", "Plural-Forms": "nplurals=2; plural=(n != 1);"}


def blank_entry(message: Message) -> polib.POEntry:
    forms = {"msgid_plural": message.plural, "msgstr_plural": {0: "", 1: ""}} if message.plural else {}
    return polib.POEntry(msgid=message.english, flags=["python-brace-format"] * ("{" in message.english), **forms)


def update(catalogue: Catalogue, language: str) -> None:
    path = LOCALE / language / f"{catalogue.name}.po"
    file = polib.pofile(str(path), wrapwidth=120) if path.exists() else polib.POFile(wrapwidth=120)
    file.metadata = HEADER | {"Language": language} | file.metadata
    known = {Message(entry.msgid, entry.msgid_plural): entry for entry in file}
    file[:] = [known.get(message) or blank_entry(message) for message in dict.fromkeys(catalogue.messages)]
    path.parent.mkdir(parents=True, exist_ok=True)
    file.save(str(path))
    for entry in file.untranslated_entries():
        print(f"{language}/{path.name}: {entry.msgid}")


if __name__ == "__main__":
    for module in pkgutil.iter_modules(_text.__path__):
        import_module(f"vollschaf._text.{module.name}")
    for code in sys.argv[1:] or LANGUAGES[1:]:
        for each in Catalogue.ALL.values():
            update(each, code)
