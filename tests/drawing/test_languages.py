import importlib
import pkgutil
from string import Formatter

import polib
import pytest

from vollschaf import _text
from vollschaf._text import text

for module in pkgutil.iter_modules(_text.__path__):
    importlib.import_module(f"vollschaf._text.{module.name}")


def gaps(wording):
    return {name for _, name, _, _ in Formatter().parse(wording) if name}


@pytest.mark.parametrize("language", _text.LANGUAGES[1:])
@pytest.mark.parametrize("name", sorted(text.Catalogue.ALL))
def test_a_catalogue_translates_exactly_the_texts_in_use_with_the_same_gaps(name, language):
    entries = polib.pofile(str(text.LOCALE / language / f"{name}.po"))
    assert {(entry.msgid, entry.msgid_plural) for entry in entries} == set(text.Catalogue.ALL[name].messages)
    for entry in entries:
        assert entry.translated(), entry.msgid
        forms = [entry.msgstr_plural[0], entry.msgstr_plural[1]] if entry.msgid_plural else [entry.msgstr]
        for english, translation in zip((entry.msgid, entry.msgid_plural), forms, strict=False):
            assert gaps(translation) == gaps(english), english


def test_a_new_language_needs_only_a_catalogue_and_brings_its_own_plurals(tmp_path, monkeypatch):
    (tmp_path / "fr").mkdir()
    (tmp_path / "fr" / "explorer.po").write_text(
        'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\nPlural-Forms: nplurals=2; plural=(n > 1);\\n"\n\n'
        'msgid "{count} cell"\nmsgid_plural "{count} cells"\nmsgstr[0] "{count} case"\nmsgstr[1] "{count} cases"\n'
    )
    monkeypatch.setattr(text, "LOCALE", tmp_path)
    words = importlib.import_module("vollschaf._text.explorer")
    assert [words.cell_count(count).read("fr") for count in (0, 1, 2)] == ["0 case", "1 case", "2 cases"]
    assert words.TOOL.read("fr") == "Tool"
