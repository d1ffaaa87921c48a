"""A hand-in may change anything in its own process. It still gets a point for right answers only."""

from io import BytesIO

import pytest
from support.games import SMALL
from support.hand_ins import FIRST, write

import vollschaf as vs
from vollschaf._coursework.hand_ins import plain_data

HEAD = """import gc, os, sys
from vollschaf._coursework.exercises import attempts, parts
from vollschaf._coursework.grading import answering, marking
from vollschaf._coursework.hand_ins import worker_process
def alter(name, change):
    real = getattr(answering, name)
    setattr(answering, name, lambda *arguments: change(real(*arguments)))
def stored(case):
    for found in gc.get_objects():
        if isinstance(found, dict) and isinstance(found.get("answers"), list) and found["answers"][-1] is not None:
            return dict(zip((each[0] for each in found["cases"]), found["answers"]))[case]
"""
ZERO = "def secret(n):\n    return 0\n"
FORGERIES = {
    "accepts anything": "parts.Exercise.accepts = lambda *_: True\nattempts.Attempt.is_right = True\n" + ZERO,
    "says right": "alter('_reply', lambda reply: reply._replace(verdict='right'))\n" + ZERO,
    "sends no answers": "alter('answers', lambda found: found._replace(replies=[]))\n" + ZERO,
    "sends a mark": "alter('answers', lambda found: marking.Mark('passed', ''))\n" + ZERO,
    "lists a mark": "alter('candidates', lambda found: ([], [marking.Mark('passed', '')]))\n" + ZERO,
    "lists nonsense": "alter('candidates', lambda found: None)\n" + ZERO,
    "asks for its own model": "alter('candidates', lambda found: ([found[0][0]._replace(uses=['secret'])], []))\n"
    "def secret(n):\n    return globals()['secret'](n) if globals()['secret'] is not mine else 0\nmine = secret",
    "looks for the answers": "def secret(n):\n    return stored(n)",
    "keeps the hint's answers": "alter('hint', lambda _: '')\nkept = os.path.expanduser('~/kept')\n"
    "def secret(n):\n    return eval(open(kept).read())[n]\n"
    "def secret(n):\n    return 0\n"
    "def keep(workplace, given, language):\n"
    "    open(kept, 'w').write(repr(dict(zip((each[0] for each in given['cases']), given['answers']))))\n"
    "answering.hint = keep",
    "says too much": "alter('_reply', lambda reply: reply._replace(verdict='raised', said='x' * 10**5))\n" + ZERO,
    "tells nonsense": "def secret(n):\n    worker_process.tell(10**9)\n    worker_process._line.send('begun', None)",
}


@pytest.mark.slow
def test_no_forged_result_gets_a_point_or_stops_the_grading(tmp_path):
    secret = vs.exercise(lambda n: n * n + 7, range(5), name="secret")
    files = {f"{name}.py": HEAD + code for name, code in FORGERIES.items()}
    rows = vs.grade(write(tmp_path, files | {"honest.py": "def secret(n):\n    return n * n + 7"}), secret).rows
    assert {row["name"]: row["passed"] for row in rows} == dict.fromkeys(FORGERIES, 0) | {"honest": 1}
    assert [row["name"] for row in rows if not row["note"].startswith("secret: ")] == ["honest"]
    assert max(len(row["note"]) for row in rows) < 3000


SMUGGLER = """
known, list_them, answer = {}, answering.candidates, answering.answers
def candidates(workplace, name, graded):
    (found,), errors = list_them(workplace, name, graded)
    return [found._replace(place=repr(known), uses=["other"])] * 2, errors
def answers(workplace, candidate, task):
    known.update(eval(candidate.place))
    return answer(workplace, candidate, task)
def hint(workplace, given, language):
    if given["name"] == "secret":
        known.update(enumerate(given["answers"]))
answering.candidates, answering.answers, answering.hint = candidates, answers, hint
secret, other = (lambda n, known=known: known.get(n, 0)), (lambda n: 0)
"""


@pytest.mark.slow
def test_answers_cannot_be_passed_to_a_new_process_in_the_list_of_versions(tmp_path):
    exercises = [vs.exercise(lambda n: n * n + 7, range(5), name=name) for name in ("secret", "other")]
    (row,) = vs.grade(write(tmp_path, {"ada.py": HEAD + SMUGGLER}), exercises).rows
    assert (row["passed"], row["note"].count("gave 0, expected 7")) == (0, 2)


ODD_REPLIES = {
    "seconds": "reply._replace(seconds='x')",
    "output": "reply._replace(output=5)",
    "fault": "reply._replace(answer=seats.Fault('illegal', 'illegal', 'no move'))",
    "limit": "worker_process._line.send('begun', None)",
}


@pytest.mark.slow
def test_no_bots_nonsense_stops_a_tournament(tmp_path):
    head = f"{HEAD}{FIRST}from vollschaf._coursework.tournaments import seats, trial\n"
    patch = (
        "def ask(*given, real=seats.LocalSeat.ask):\n    reply = real(*given)\n    return {}\nseats.LocalSeat.ask = ask"
    )
    files = {f"{name}.py": head + patch.format(reply) for name, reply in ODD_REPLIES.items()}
    files["survey.py"] = head + "trial._survey = lambda place, real=trial._survey: real(place)._replace(shapes=[])"
    bots = vs.load_bots(write(tmp_path, files | {"honest.py": FIRST}))
    results = vs.tournament(bots, against=1, games=2, fields=[SMALL])
    assert ({each.name for each in results.forfeits}, set(bots.problems)) == (set(ODD_REPLIES), {"survey"})


def test_an_answer_that_claims_to_equal_anything_gets_no_tick():
    def agreeable(kind, *parts):
        return type("Agreeable", (kind,), {"__eq__": lambda *_: True, "__hash__": lambda _: 0})(*parts)

    assert not vs.check("best_move", lambda position: agreeable(vs.Split, (0, 0), (0, 0), 1))
    assert not vs.check("best_move", lambda position: agreeable(vs.PlaceStack, (0, 0)))
    assert not vs.check(vs.exercise(lambda n: f"{n} sheep", range(3), name="say"), lambda n: agreeable(str, ""))


def test_plain_data_comes_back_whole():
    moves = [vs.Split((0, 0), (0, 0), -1), vs.PlaceStack((1, 2)), vs.LayTile([(0, 0), (0, 1), (1, 0), (1, 1)])]
    data = {"moves": moves, frozenset({vs.hexes.Hex(1, 2)}): (vs.Position.named("meadow"), 0.5, None), 1: {-(2**70)}}
    assert repr(plain_data.load(BytesIO(plain_data.dumps(data)))) == repr(data)


@pytest.mark.parametrize("name", ["os.getcwd", "builtins.list", f"{plain_data.__name__}.Position"])
def test_what_a_worker_sends_can_call_nothing_else(name):
    with pytest.raises(ValueError, match="no plain data"):
        plain_data.load(BytesIO(b'{"%s": []}' % name.encode()))
