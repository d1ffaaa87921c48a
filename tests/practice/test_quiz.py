import json
from math import atan2, degrees, dist, isclose

import pytest
from support.games import SMALL
from support.page import Page, blocks_in

import vollschaf as vs
from vollschaf import hexes
from vollschaf._practice.quizzes import TOPICS, tasks_from
from vollschaf._practice.quizzes.tasks import question_of, read_task, task_data, task_scene


def tasks(topic):
    return [(task, question_of(task)) for task in tasks_from(topic, count=12, seed=1)]


def answer(page, question):
    for cell in question.cells:
        page.do("click", cell=f"{cell.q},{cell.r}")
    if question.cells and not question.only_one:
        page.do("check")
    for value in question.choices:
        page.do("answer", value=value)


def test_every_topic_can_be_answered_and_says_why():
    page = Page(vs.quiz(seed=3))
    assert [task.topic for task in page.board.tasks] == list(TOPICS)
    for task in page.board.tasks:
        why = question_of(task).why.read("de")
        assert why not in page.says("de")
        answer(page, question_of(task))
        assert why in page.says("de")
        page.ask("onward")
    assert "first try: 10 of 10" in page.says()
    assert (page.board.solved, page.board.mistakes) == (tuple(range(10)), (0,) * 10)


def test_the_answer_is_shown_only_after_two_wrong_tries_and_is_not_counted():
    page = Page(vs.quiz((SMALL, "Where are the <b>stacks</b>?", SMALL.stacks, "Look for sheep.")))
    for cell, complaint in (("0,0", "1 is missing"), ("1,1", "1 of your marks is wrong")):
        assert page.ask("reveal")["reason"] == "not_now"
        page.do("click", cell=cell)
        page.do("check")
        assert complaint in page.says()
    page.press("Show me")
    assert (page.view["prompt"], page.board.solved, page.board.mistakes) == ("Look for sheep.", (), (2,))


def test_slides_and_moves_agree_with_the_legal_moves():
    for task, question in tasks("slide") + tasks("moves"):
        targets = {move.target for move in task.position.legal_moves()}
        if task.topic == "slide":
            origin, first = task._cells
            targets = {target for target in targets if hexes.line(origin, target)[1] == first}
        assert question.cells == targets


@pytest.mark.slow
def test_distances_herds_and_trees_agree_with_other_code():
    networkx = pytest.importorskip("networkx")
    for task, question in tasks("distance"):
        free = task.position.cells.difference(task.position.stacks)
        graph = networkx.Graph((cell, other) for cell in free for other in hexes.neighbours(cell) if other in free)
        assert question.choices == [networkx.shortest_path_length(graph, *task._cells)]
    for task, question in tasks("herd"):
        assert question.choices == [task.position.scores()["Blue" in repr(task)].largest_herd]
    for task, question in tasks("tree"):
        assert question.choices[-1] == {"win": 1, "draw": 0, "loss": -1}[vs.solve(task.position).result]
    assert len({list(question.options).index(question.choices[0]) for _, question in tasks("distance")}) > 2


def test_images_are_where_the_picture_and_the_words_say():
    def point(cell):
        x, y = hexes.to_pixel(cell)
        return complex(x, -y)

    for task, question in tasks("turn"):
        sixths = next(n for n, word in enumerate(("to the next", "by two", "half way"), 1) if word in repr(task))
        for cell in task.position.stacks:
            ratios = [point(image) / point(cell) for image in question.cells]
            assert any(
                isclose(abs(z), 1) and round(degrees(atan2(z.imag, z.real))) % 360 == 60 * sixths for z in ratios
            )
    for task, question in tasks("mirror"):
        line = Page(vs.quiz(task)).view["scene"]["over"][-1]["d"]
        ends = [tuple(map(float, end.split())) for end in line[1:].split("L")]

        def from_the_ends(cells, ends=ends):
            return sorted([round(dist(end, hexes.to_pixel(cell, size=50))) for end in ends] for cell in cells)

        for image, sheep in zip(from_the_ends(question.cells), from_the_ends(task.position.stacks), strict=True):
            assert image == pytest.approx(sheep, abs=1)


def test_a_seed_repeats_and_tasks_are_stored_whole():
    made = tasks_from([*TOPICS, (SMALL, "How many?", 12), (SMALL, "Where?", (0, 0))], seed=5)
    assert made[:10] == tasks_from(seed=5) != tasks_from(seed=6)
    assert [read_task(json.loads(json.dumps(task_data(task)))) for task in made] == made
    assert "12" in [block["label"] for block in blocks_in(Page(vs.quiz(made[10])).view) if "label" in block]


def test_worksheets_take_the_same_tasks_and_a_teachers_own():
    board = vs.quiz(seed=1)
    sheet = vs.worksheet([*board.tasks, (SMALL, "slide"), (SMALL, "How many <i>stacks</i>?", 2)], language="de").html
    assert sheet.count("<li") == 24
    assert all(question_of(task).prompt.read("de") in sheet for task in board.tasks)
    assert ("&lt;i&gt;stacks" in sheet, "Antwort: 2." in sheet) == (True, True)
    assert vs.worksheet(board).html.count("<li") == 20


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("mirrors", "no topic 'mirrors'"),
        ([], "1 to 50"),
        (SMALL, "A task is"),
        ((SMALL, "Who wins here?"), "needs its answer"),
        ((SMALL, "Where?", (9, 9)), "9,9, which is no pasture"),
        ((SMALL, "Where?", "here"), "a cell, several cells or a whole number"),
        ((SMALL, "tree"), "2 to 15 positions"),
        ((vs.Position.named("pond"), "slide"), "a stack that can be split"),
    ],
)
def test_misuse_is_explained(given, message):
    with pytest.raises((TypeError, ValueError), match=message):
        vs.quiz(given)


BLOCKED = vs.Position.parse("0,0:r4...b1./0,1:... 2 r")


@pytest.mark.parametrize(
    ("cell", "said"),
    [
        ("1,0", "could still run on"),
        ("4,0", "sheep on this pasture"),
        ("5,0", "can't jump"),
        ("2,1", "not on their way"),
    ],
)
def test_a_wrong_mark_is_shown_and_explained(cell, said):
    page = Page(vs.quiz((BLOCKED, "moves")))
    for marked in ("3,0", cell):
        page.do("click", cell=marked)
    page.do("check")
    assert (said in page.says(), page.view["is_bad_news"]) == (True, True)
    assert json.dumps(page.view["scene"]).count("marked, and wrong") == 1
    page.do("click", cell=cell)
    page.do("check")
    assert "1 is missing. Look at all six sides" in page.says()
    assert "marked, and wrong" not in json.dumps(page.view["scene"])


@pytest.mark.parametrize("topic", TOPICS)
def test_every_wrong_answer_has_a_reason(topic):
    for task in tasks_from(topic, count=3, seed=2):
        question = question_of(task)
        assert all(map(question.why_not_cell, task.position.cells - question.cells if question.cells else ()))
        assert all(map(question.why_not_choice, question.options))


def test_distances_vary_number_every_step_and_offer_the_likely_mistakes():
    for seed in range(5):
        made = tasks_from("distance", count=3, seed=seed)
        assert len({question_of(task).choices[0] for task in made}) == 3
        for task in made:
            (steps,), scene = question_of(task).choices, task_scene(task)
            assert {steps - 1 or 1, steps + 1, hexes.distance(*task._cells)} <= question_of(task).options.keys()
            question_of(task).draw_why(scene, "green")
            assert [shape["text"] for shape in scene.over if "text" in shape][2:] == [str(n + 1) for n in range(steps)]


def test_mirrors_and_turns_start_easy():
    for seed in range(5):
        mirror, _, turn, _ = tasks_from(["mirror", "turn"], count=2, seed=seed)
        assert {cell.r for cell in question_of(mirror).cells} == {cell.r for cell in mirror.position.stacks}
        assert question_of(turn).cells == set(map(hexes.rotate, turn.position.stacks))


def test_a_worksheet_has_a_blank_for_each_number():
    sheet = vs.worksheet(tasks_from(["slide", "distance"], count=2, seed=1), answers=False).html
    assert sheet.count("___</p>") == 2
