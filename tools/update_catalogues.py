"""Enters new texts in each language's catalogues, drops those that are gone, and lists what is left to translate.

python tools/update_catalogues.py [language ...]     a code such as fr starts that language
"""

import sys
from importlib import import_module
from pathlib import Path

import polib

import vollschaf
from vollschaf._base.text import LANGUAGES, Catalogue, Message

PACKAGE = Path(vollschaf.__file__).parent
HEADER = {"Content-Type": "text/plain; charset=UTF-8", "Plural-Forms": "nplurals=2; plural=(n != 1);"}


def blank_entry(message: Message) -> polib.POEntry:
    forms = {"msgid_plural": message.plural, "msgstr_plural": {0: "", 1: ""}} if message.plural else {}
    return polib.POEntry(msgid=message.english, flags=["python-brace-format"] * ("{" in message.english), **forms)


def update(catalogue: Catalogue, language: str) -> None:
    path = catalogue.file(language)
    file = polib.pofile(str(path), wrapwidth=120) if path.exists() else polib.POFile(wrapwidth=120)
    file.metadata = HEADER | {"Language": language} | file.metadata
    known = {Message(entry.msgid, entry.msgid_plural): entry for entry in file}
    file[:] = [known.get(message) or blank_entry(message) for message in dict.fromkeys(catalogue.messages)]
    file.save(str(path))
    for entry in file.untranslated_entries():
        print(f"{path.relative_to(PACKAGE)}: {entry.msgid}")


if __name__ == "__main__":
    for module in PACKAGE.rglob("*words.py"):
        import_module(".".join(module.relative_to(PACKAGE.parent).with_suffix("").parts))
    for code in sys.argv[1:] or LANGUAGES[1:]:
        for each in Catalogue.ALL:
            update(each, code)
