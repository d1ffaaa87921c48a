import importlib
from pathlib import Path
from string import Formatter

import polib
import pytest

import vollschaf
from vollschaf._base import text

PACKAGE = Path(vollschaf.__file__).parent
for module in sorted(PACKAGE.rglob("*words.py")):
    importlib.import_module(".".join(module.relative_to(PACKAGE.parent).with_suffix("").parts))
CATALOGUES = {str(each.file("en").relative_to(PACKAGE)): each for each in text.Catalogue.ALL}


def gaps(wording):
    return {name for _, name, _, _ in Formatter().parse(wording) if name}


@pytest.mark.parametrize("language", text.LANGUAGES[1:])
@pytest.mark.parametrize("name", sorted(CATALOGUES))
def test_a_catalogue_translates_exactly_the_texts_in_use_with_the_same_gaps(name, language):
    entries = polib.pofile(str(CATALOGUES[name].file(language)))
    assert {(entry.msgid, entry.msgid_plural) for entry in entries} == set(CATALOGUES[name].messages)
    for entry in entries:
        assert entry.translated(), entry.msgid
        forms = [entry.msgstr_plural[0], entry.msgstr_plural[1]] if entry.msgid_plural else [entry.msgstr]
        for english, translation in zip((entry.msgid, entry.msgid_plural), forms, strict=False):
            assert gaps(translation) == gaps(english), english


def test_a_new_language_needs_only_a_catalogue_and_brings_its_own_plurals(tmp_path, monkeypatch):
    (tmp_path / "words.fr.po").write_text(
        'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\nPlural-Forms: nplurals=2; plural=(n > 1);\\n"\n\n'
        'msgid "{count} cell"\nmsgid_plural "{count} cells"\nmsgstr[0] "{count} case"\nmsgstr[1] "{count} cases"\n'
    )
    monkeypatch.setattr(text.Catalogue, "ALL", [])
    catalogue = text.Catalogue(tmp_path / "words.py")
    cell_count = catalogue.plural("{count} cell", "{count} cells")
    assert [cell_count(count).read("fr") for count in (0, 1, 2)] == ["0 case", "1 case", "2 cases"]
    assert catalogue("Tool").read("fr") == "Tool"


def test_every_catalogue_file_belongs_to_a_module_that_is_checked_above():
    checked = {each.file(language) for each in CATALOGUES.values() for language in text.LANGUAGES[1:]}
    assert set(PACKAGE.rglob("*.po")) == checked
