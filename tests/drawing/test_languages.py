import importlib
import pkgutil
from string import Formatter

from vollschaf import _text


def texts_in(value):
    if isinstance(value, _text.Text):
        yield value
    elif isinstance(value, dict | tuple | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from texts_in(item)


def test_every_text_is_in_every_language_with_the_same_gaps():
    modules = [
        importlib.import_module(f"vollschaf._text.{module.name}") for module in pkgutil.iter_modules(_text.__path__)
    ]
    texts = [text for module in modules for text in texts_in(list(vars(module).values()))]
    assert len(texts) > 250
    for text in texts:
        assert set(text) == set(_text.LANGUAGES), text
        gaps = {frozenset(name for _, name, _, _ in Formatter().parse(wording) if name) for wording in text.values()}
        assert len(gaps) == 1 or "1 Schaf" in text["de"], text
