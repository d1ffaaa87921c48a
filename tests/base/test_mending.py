import pytest

from vollschaf._base.mending import Latest

CLASS = "class Bot:\n    def __call__(self): return {}\n    def move(self): return self()\n"


def cell(names, source):
    exec(source, names)


@pytest.mark.parametrize(
    ("source", "given"),
    [
        ("def bot(): return {}", "bot"),
        ("bot = lambda: {}", "bot"),
        ("import functools\n@functools.cache\ndef bot(): return {}", "bot"),
        ("import functools\nbot = functools.lru_cache(lambda: {})", "bot"),
        ("import functools\ndef f(x): return {}\nbot = functools.partial(f, 0)", "bot"),
        (CLASS + "bot = Bot()", "bot"),
        (CLASS + "bot = Bot()", "bot.move"),
        (CLASS, "Bot()"),
        ("import functools\ndef search(depth): return {}", "functools.partial(search, depth=2)"),
    ],
)
def test_a_mended_bot_is_used_at_once(source, given):
    cell(names := {}, source.format(0))
    latest = Latest(eval(given, names))
    assert latest.get() is latest.given
    for version in (0, 1, 2):
        cell(names, source.format(version))
        assert latest.get()() == version


@pytest.mark.parametrize(
    "source",
    [
        "def bot(): return 0\nold = bot\ndef bot(): return 1\nfirst = Latest(old)\ndef bot(): return 2",
        "for number in (0, 1):\n    bot = lambda n=number: n\n    first = globals().get('first') or Latest(bot)",
        "class Bot(int):\n    def __call__(self): return +self\nbot = Bot(0)\nfirst = Latest(bot)\nbot = Bot(1)",
        "bot = lambda: 0\nfirst = Latest(bot)\nbot = 5",
        "bot = lambda: 0\nfirst = Latest(bot)\ndel bot",
    ],
)
def test_another_bot_of_the_same_name_does_not_take_over(source):
    cell(names := {"Latest": Latest}, source)
    assert names["first"].get()() == 0


def test_a_lambda_that_grows_into_a_function_is_followed():
    cell(names := {}, "bot = lambda: 0")
    latest = Latest(names["bot"])
    cell(names, "def bot(): return 1")
    assert latest.get()() == 1


@pytest.mark.parametrize(
    "source",
    [
        "@cache\ndef bot(): return worth()",
        "@cache\ndef value(): return worth()\ndef bot(): return value()",
        "@cache\ndef value(): return worth()\nclass Bot:\n    def __call__(self): return value()\nbot = Bot()",
    ],
)
def test_a_cache_is_emptied_when_a_helper_is_mended_and_only_then(source):
    helper = "def worth():\n    calls.append({0})\n    return {0}\n"
    cell(names := {"calls": []}, f"from functools import cache\n{helper.format(0)}{source}")
    latest = Latest(names["bot"])
    for version in (1, 2):
        assert [latest.get()(), latest.get()()] == [version - 1] * 2
        cell(names, helper.format(version))
    assert (latest.get()(), names["calls"]) == (2, [0, 1, 2])
