"""A made-up class of 30, with the usual mistakes."""

import io
import json
import zipfile

FIRST = "def champion(position):\n    return position.legal_moves()[0]\n"
DICE = "import random\n\ndef champion(position):\n    return random.choice(position.legal_moves())\n"
COUNTING = """calls = 0
def pick(moves):
    global calls
    calls += 1
    return moves[calls % len(moves)]
"""
USES_HELPER = "from helpers import pick\n\ndef champion(position):\n    return pick(position.legal_moves())\n"


def notebook(*sources):
    return json.dumps({"cells": [{"cell_type": "code", "source": text.splitlines(True)} for text in sources]})


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


LESSON = notebook(
    "%pip install vollschaf\nimport random\nimport vollschaf as vs\nimport not_installed",
    "def unfinished(position:\n",
    "position = vs.Position.named('meadow')\nname = input()\nvs.play('human', vs.bot('strong'))",
    "WEIGHTS = {}\ndef fill():\n    for sheep in range(17):\n        WEIGHTS[sheep] = -abs(sheep - 3)\nfill()",
    "def champion(position):\n    pass",
    "def champion(position):\n    return max(position.legal_moves(), key=lambda m: WEIGHTS[getattr(m, 'sheep', 0)])\n"
    "results = vs.tournament({'me': champion, 'easy': 'easy'}, games=1000)\nresults.review(0)",
)
PLAYING = {
    "ada.py": FIRST,
    "Jörg Müller.py": ("# Größte Herde\r\n" + FIRST.replace("\n", "\r\n")).encode("cp1252"),
    "dana.py": "import functools\nlog = open('log.txt', 'a')\n@functools.cache\ndef index(n):\n    return n // 2\n"
    "def champion(p):\n    log.write('hi')\n    return p.legal_moves()[index(len(p.legal_moves()))]\n",
    "easy.py": DICE,
    "finn.py": "from random import choice\nchampion = lambda position: choice(position.legal_moves())\n",
    "gus.ipynb": LESSON,
    "hana/bot.py": USES_HELPER,
    "hana/helpers.py": COUNTING,
    "ida.zip": zipped({"ida/main.py": USES_HELPER, "ida/helpers.py": "pick = lambda m: m[-1]", "__MACOSX/._main": ""}),
    "jan.py": "import jan_tools\nN = int(open('weights.txt').read())\nchampion = lambda p: jan_tools.nth(p, N)\n",
    "jan_tools.py": "def nth(position, n):\n    return position.legal_moves()[n]\n",
    "weights.txt": "-1",
    "kim.py": "def champion(p):\n    print('<b>thinking</b>' * 10_000)\n    return p.legal_moves()[0]\n",
    "lea.py": "import vollschaf as vs\n" + FIRST + "vs.tournament({'a': champion, 'b': vs.bot('easy')}, games=999)\n",
    "max.py": "from vollschaf import bot as mine\nchampion = mine('easy', seed=1)\n",
    "nia.py": "import os, random, vollschaf as vs\nos.chdir('..')\nrandom.Random.choice = None\n"
    "vs.Position.after = None\n" + FIRST,
    "a;=1+1.py.txt": FIRST.encode("utf-16"),
    ".ipynb_checkpoints/ada-checkpoint.py": FIRST,
    "Thumbs.db": b"\0",
}
FORFEITING = {
    "ole.py": "import vollschaf as vs\ndef champion(position):\n    return vs.PlaceStack((10**5000, 0))\n",
    "pia.py": "import random\ndef champion(position):\n    return random.choice([])\n",
    "quin.py": "def champion(position):\n    while True:\n        print('again')\n",
    "rio.py": "def champion(position):\n    return input('Your move? ')\n",
}
# These play, although one statement in each goes wrong.
FLAWED = {
    "sam.py": (FIRST + "import sys\nsys.exit()\n", "ends the program, or can't be stopped: sam.py, line 4"),
    "tea.py": ("name = input()\n" + FIRST, "(tea.py, line 1: name = input()): EOFError: input() waits"),
    "udo.py": (FIRST + "while True:\n    pass\n", "had not finished running after 2 s, and was stopped: udo.py, line"),
    "dov.ipynb": (notebook(FIRST, "def champion(position):\nreturn 1"), "dov.ipynb, cell 2, line"),
}
LEFT_OUT = {
    "val.py": ("champion = None\n", "champion is None"),
    "wim.py": ("def champion(position)\n    pass\n", "wim.py, line 1: expected ':'"),
    "xia.py": (FIRST.replace("champion", "my_bot"), "no function named champion"),
    "yan.docx": (b"PK", "only: yan.docx"),
    "zoe.ipynb": (LESSON[:200], "not a whole notebook"),
    "abe.py": ("import tensorfloe\nchampion = lambda p: tensorfloe.best(p)", "No module named 'tensorfloe'"),
    "bea.zip": (zipped({"v1.py": FIRST, "v2.py": DICE}), "v1.py, v2.py"),
    "cal.zip": (zipped({"cal.py": FIRST})[:40], "cal.zip can't be read"),
}
CLASS = PLAYING | FORFEITING | {name: content for name, (content, _) in (FLAWED | LEFT_OUT).items()}
