from playwright.sync_api import expect
from support.lone_page import PHONE

import vollschaf as vs
from vollschaf._base.changes import state_lock
from vollschaf._boards.play.mode import Play
from vollschaf._boards.table import Refusal

SMALL = vs.Position.parse("0,0:r6..../0,1:...../0,2:....b6 2 r")

EARS = """
window.heard = {notes: 0, said: []};
OscillatorNode.prototype.start = () => heard.notes++;
OscillatorNode.prototype.stop = () => {};
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text } };
speechSynthesis.getVoices = () => [{lang: "en-GB", localService: false}, {lang: "de-DE", localService: true}];
speechSynthesis.speak = ({text}) => heard.said.push(text);
"""


def with_ears(board):
    board.page.add_init_script(EARS)
    board.page.reload()
    return board


def test_sheep_run_before_python_answers_and_run_back_when_refused(lone, monkeypatch):
    def refuse(self, seat):
        raise Refusal("not_now", "Not now.")

    monkeypatch.setattr(Play, "_own", refuse)
    board = lone(vs.play(game=SMALL))
    board.cell("0,0").click()
    board.cell("4,0").click()
    board.root.locator('[data-stack="4,0"]').wait_for()
    with state_lock:
        running = board.cell("4,0").evaluate(
            """cell => {
                cell.dispatchEvent(new MouseEvent("click", {bubbles: true}));
                window.runs = document.querySelector('[data-stack="4,0"]').getAnimations({subtree: true});
                return runs.length;
            }"""
        )
        board.page.wait_for_timeout(300)
        assert (running, board.stacks()) == (1, {"0,0": 3, "4,0": 3, "4,2": 6})
    expect(board.advice).to_have_text("Not now.")
    expect(board.root.locator("[data-stack]")).to_have_count(2)
    assert (board.page.evaluate("runs[0].playbackRate"), board.stacks()) == (-1, {"0,0": 6, "4,2": 6})


def test_sheep_run_back_when_the_coach_warns(lone):
    board = lone(vs.play(game=vs.Position.parse("0,0:.r6..../0,2:b1b1b1b1b1b1b1 2 r"), coach=True))
    for cell in ("1,0", "0,0"):
        board.cell(cell).click()
    board.page.keyboard.type("5")
    board.button("Go").click()
    board.button("Think again").wait_for()
    expect(board.root.locator('[data-stack="0,0"]')).to_have_count(0)


def test_with_reduced_motion_the_count_is_there_at_once_and_nothing_moves(lone):
    board = lone(vs.play(game=vs.Position.parse("0,0:r2.b3 2 r")), reduced_motion="reduce")
    board.split("0,0", "1,0")
    expect(board.root.locator(".vs-count text")).to_have_text(["1", "2", "1"])
    assert board.page.evaluate("document.getAnimations().length") == 0
    assert board.accessibility_violations() == []


def test_a_notebook_is_silent_until_sounds_are_turned_on_and_remembers_that(open_notebook):
    notebook = open_notebook()
    notebook.page.evaluate(EARS + ";0")
    show = f"vs.play(game=vs.Position.parse({SMALL.notation()!r}))"
    board = notebook.show(show)
    board.split("0,0", "4,0")
    assert notebook.page.evaluate("heard.notes") == 0
    board.button("Sounds").click()
    notebook.page.wait_for_function("heard.notes > 0")
    assert notebook.page.evaluate("localStorage['vollschaf sounds']") == "on"
    expect(notebook.show(show).button("Sounds")).to_have_attribute("aria-pressed", "true")


def test_reading_aloud_needs_a_local_voice_and_follows_the_steps(lone):
    board = with_ears(lone(widget := vs.learn(language="en")))
    board.button("More").wait_for()
    expect(board.button("Read aloud")).to_have_count(0)
    widget.language = "de"
    board.button("Vorlesen").click()
    board.page.wait_for_function("heard.said.length == 1")
    board.split("0,0", "3,0")
    board.page.wait_for_function("heard.said.length == 2")
    first, second = board.page.evaluate("heard.said")
    assert first.startswith("Schicke ein Schaf")
    assert second.startswith(board.status.inner_text())


def test_the_offer_to_learn_and_the_report_are_in_sight_on_a_phone(lone):
    board = lone(widget := vs.play("human", 1), PHONE)
    expect(board.button("New here? Learn to play")).to_be_in_viewport(ratio=1)
    with board.changing():
        widget.game = vs.Position.parse("0,0:.r6..../0,2:b1b1b1b1b1b1b1 2 r")
    board.split("1,0", "0,0", 5)
    board.button("Look back").click()
    board.button("Show the whole report").click()
    expect(board.root.locator(".vs-panel").get_by_text("5 sheep shut in")).to_be_in_viewport(ratio=1)
