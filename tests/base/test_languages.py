import os
import shutil
import subprocess
import sys
from string import Formatter

import polib
import pytest
import update_catalogues

from vollschaf._base import text


def gaps(wording):
    return {name for _, name, _, _ in Formatter().parse(wording) if name}


@pytest.mark.parametrize("language", text.LANGUAGES[1:])
def test_a_catalogue_translates_exactly_the_texts_in_use_with_the_same_gaps(language):
    entries = polib.pofile(str(text.CATALOGUES / f"{language}.po"))
    assert set(map(update_catalogues.message_of, entries)) == set(update_catalogues.all_messages())
    for entry in entries:
        assert entry.translated(), entry.msgid
        forms = [entry.msgstr_plural[0], entry.msgstr_plural[1]] if entry.msgid_plural else [entry.msgstr]
        for english, translation in zip((entry.msgid, entry.msgid_plural), forms, strict=False):
            assert gaps(translation) == gaps(english), english


FRENCH = """
msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\\nPlural-Forms: nplurals=2; plural=(n > 1);\\n"

msgid "{count} sheep"
msgid_plural "{count} sheep"
msgstr[0] "{count} mouton"
msgstr[1] "{count} moutons"

msgid "Rules"
msgstr "Regles"
"""
IN_FRENCH = """
import vollschaf as vs
from vollschaf._base.text import ngettext
from vollschaf._cli import _parser

assert [ngettext("{count} sheep", "{count} sheep", n).read("fr") for n in (0, 2)] == ["0 mouton", "2 moutons"]
view = vs.play(language="fr-CH").get_state()["_view"]
assert "Regles" in view and "Undo" in view
for command in ("play", "lab", "lite", "host"):
    assert _parser().parse_args([command, "--language", "fr"]).language == "fr"
"""


@pytest.mark.slow
def test_a_new_language_is_one_file_which_boards_and_the_command_accept(tmp_path):
    package = shutil.copytree(update_catalogues.PACKAGE, tmp_path / "vollschaf")
    (package / "_base" / "languages" / "fr.po").write_text(FRENCH)
    subprocess.run([sys.executable, "-c", IN_FRENCH], env=os.environ | {"PYTHONPATH": str(tmp_path)}, check=True)
