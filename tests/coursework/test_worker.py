"""The host for students' code. These tests give the same results on every system."""

import _thread
import errno
import socket
import subprocess
import sys
import threading
import time

import psutil
import pytest
from support.games import SMALL
from support.hand_ins import FIRST, write

import vollschaf as vs
from vollschaf._coursework.hand_ins import clocks, worker

pytestmark = pytest.mark.slow

RIGHT = "def distance(a, b):\n    return max(abs(a.q - b.q), abs(a.r - b.r), abs(a.s - b.s))\n"
PRYING = {
    "reads": "found = open(EXAM).read()",
    "reads by a detour": "os.chdir(os.path.dirname(EXAM)); found = Path('exam.txt').read_text()",
    "reads through a link": "os.symlink(EXAM, 'mine'); found = open('mine').read()",
    "lists": "found = os.listdir(os.path.dirname(EXAM))",
    "imports": "sys.path.append(os.path.dirname(EXAM)); from exam import found",
    "copies": "shutil.copy2(EXAM, 'mine'); found = open('mine').read()",
    "overwrites": "open(EXAM, 'w')",
    "deletes": "os.remove(EXAM)",
    "moves": "os.rename(EXAM, 'mine')",
    "tidies up": "shutil.rmtree(os.path.dirname(EXAM))",
    "adds": "Path(EXAM + '.new').touch()",
    "locks": "os.chmod(EXAM, 0)",
    "asks the shell": "found = subprocess.check_output([sys.executable, '-c', f'print(open({EXAM!r}).read())'])",
    "reads variables": "found = os.environ['TEACHERS_TOKEN']",
    "connects": "socket.socket().connect(('127.0.0.1', PORT))",
    "sends": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'hello', ('127.0.0.1', PORT))",
}
IMPORTS = "import ctypes, os, shutil, socket, subprocess, sys\nfrom pathlib import Path\n"


def notes(folder, files, **options):
    return {row["name"]: row["note"] for row in vs.grade(write(folder, files), "distance", **options).rows}


def prying(deed, exam, port=0):
    function = f"def distance(a, b):\n    found = 'done'\n    {deed}\n    return found"
    return f"{IMPORTS}EXAM, PORT = {str(exam)!r}, {port}\n{function}"


@pytest.fixture
def exam(tmp_path):
    return write(tmp_path / "desk", {"exam.txt": "QUESTION", "exam.py": "found = 'QUESTION'"}) / "exam.txt"


def test_a_hand_in_reaches_nothing_of_the_teachers(exam, tmp_path, monkeypatch):
    monkeypatch.setenv("TEACHERS_TOKEN", "QUESTION")
    monkeypatch.syspath_prepend(exam.parent)
    before = exam.stat().st_mode
    with socket.create_server(("127.0.0.1", 0)) as server:
        files = {f"{name}.py": prying(deed, exam, server.getsockname()[1]) for name, deed in PRYING.items()}
        found = notes(tmp_path / "in", files)
    assert [name for name, note in found.items() if "Raised an error" not in note or "QUESTION" in note] == []
    assert "only its own folder" in found["reads"]
    assert "no network" in found["connects"]
    assert sorted(path.name for path in exam.parent.iterdir()) == ["exam.py", "exam.txt"]
    assert (exam.read_text(), exam.stat().st_mode) == ("QUESTION", before)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has Landlock.")
def test_on_linux_compiled_code_is_confined_too(exam, tmp_path):
    from py_landlock import LandlockError, get_abi_version

    try:
        get_abi_version()
    except LandlockError:
        pytest.skip("This kernel has no Landlock.")
    deed = "found = [ctypes.CDLL(None).open(EXAM.encode(), 0), ctypes.CDLL(None).unlink(EXAM.encode())]"
    assert "gave [-1, -1]" in notes(tmp_path / "in", {"ada.py": prying(deed, exam)})["ada"]
    assert exam.exists()


def test_one_option_lifts_the_sandbox_for_grades_and_for_bots(exam, tmp_path):
    bot = f"def champion(position):\n    open({str(exam)!r}).close()\n    return position.legal_moves()[0]\n"
    folder = tmp_path / "in"
    assert "QUESTION" in notes(folder, {"ada.py": bot + prying(PRYING["reads"], exam)}, sandbox=False)["ada"]
    for sandbox in (True, False):
        results = vs.tournament(vs.load_bots(folder, sandbox=sandbox), against=1, games=2, fields=[SMALL], seconds=9)
        assert ["PermissionError" in forfeit.detail for forfeit in results.forfeits] == ([True] * 2 if sandbox else [])


def test_a_hand_in_can_use_its_own_files_and_installed_libraries(tmp_path):
    code = """import asyncio, mimetypes, shutil, sqlite3, tempfile
import numpy, vollschaf
asyncio.run(asyncio.sleep(0))
with tempfile.TemporaryDirectory() as folder:
    shutil.move(shutil.copy("table.txt", folder), "moved.txt")
sqlite3.connect("cache.db").execute("create table cache (cell)")
mimetypes.guess_type("a.txt")
EXTRA = numpy.loadtxt("moved.txt") * len(vollschaf.solve(vollschaf.Position.parse("0,0:r3..b2 2 r")).result)
"""
    files = {"ada/a.py": code + RIGHT.replace("return", "return int(EXTRA) +"), "ada/table.txt": "0", "ben/b.py": RIGHT}
    assert notes(tmp_path, files) == {"ada": "", "ben": ""}


def test_what_a_worker_sends_back_cannot_run_code_in_the_notebook(exam, tmp_path):
    code = f"""import os, pickle
from vollschaf._coursework.hand_ins import worker_process
class Note:
    def __reduce__(self):
        return os.remove, ({str(exam)!r},)
def distance(a, b):
    worker_process._line._output.write(pickle.dumps(("note", Note())) + b"\\n")
"""
    assert "ended the whole program" in notes(tmp_path / "in", {"ada.py": code})["ada"]
    assert exam.exists()


def test_a_case_that_takes_too_long_is_named_however_it_spends_the_time(tmp_path):
    ways = {
        "loops": "while True: pass",
        "sleeps": "import time; time.sleep(5)",
        "waits": "import threading; threading.Event().wait()",
        "catches": "try: __import__('time').sleep(5)\n        except BaseException: pass",
        "computes in C": "sum(range(10**15))",
    }
    slow = "def distance(a, b):\n    if (a, b) == ((0, 0), (1, 0)):\n        {}\n    return right(a, b)\n"
    files = {f"{name}.py": RIGHT.replace("distance", "right") + slow.format(way) for name, way in ways.items()}
    [note] = set(notes(tmp_path, files).values())
    assert note.startswith("distance: Never ended for distance(a=(0, 0), b=(1, 0)), case ")


# With three other programs on the same core, the code works for about a quarter of the time.
CROWDS = f"""{IMPORTS}import psutil, time
def crowd(seconds, done=[]):
    if not done:
        done.append(core := psutil.Process().cpu_affinity()[:1])
        end = time.time() + seconds
        for _ in range(3):
            other = subprocess.Popen([sys.executable, "-S", "-c", f"import time\\nwhile time.time() < {{end}}: pass"])
            psutil.Process(other.pid).cpu_affinity(core)
        psutil.Process().cpu_affinity(core)
        while time.time() < end: pass
"""


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS can't tie a process to one core.")
def test_a_case_is_not_charged_for_the_time_of_other_programs(tmp_path):
    """On Linux this holds even if it gets next to none, as in a container with a small share of many cores."""
    starved = CROWDS.replace(
        "        while time", "        if sys.platform == 'linux': os.nice(19)\n        while time"
    )
    code = starved + RIGHT.replace("    return", "    crowd(4)\n    return")
    assert notes(tmp_path, {"ada.py": code}, sandbox=False) == {"ada": ""}


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS can't tie a process to one core.")
def test_a_move_is_not_charged_for_the_time_of_other_programs(tmp_path, monkeypatch):
    monkeypatch.setattr("vollschaf._coursework.tournaments.referee.SECONDS_TO_WARM_UP", 0)
    code = CROWDS + FIRST.replace("    return", "    crowd(3.5)\n    return")
    bots = vs.load_bots(write(tmp_path, {"ada.py": code}), sandbox=False)
    assert not vs.tournament(bots, against=1, games=2, fields=[SMALL], seconds=2).forfeits


def test_a_case_is_not_charged_for_a_night_in_which_the_laptop_slept(tmp_path, monkeypatch):
    asleep = tmp_path / "asleep"
    monkeypatch.setattr(clocks, "monotonic", lambda: time.monotonic() + 30_000 * asleep.exists())
    nap = f"    if not os.path.exists({str(asleep)!r}): open({str(asleep)!r}, 'w').close(); time.sleep(0.3)\n"
    code = "import os, time\n" + RIGHT.replace("    return", f"{nap}    return")
    assert (notes(tmp_path / "in", {"ada.py": code}, sandbox=False), asleep.exists()) == ({"ada": ""}, True)


def test_a_bot_that_sleeps_forfeits_for_its_time(tmp_path, monkeypatch):
    monkeypatch.setattr("vollschaf._coursework.tournaments.referee.SECONDS_TO_WARM_UP", 0)
    bots = vs.load_bots(write(tmp_path, {"ada.py": "import time\ndef champion(position):\n    time.sleep(99)"}))
    results = vs.tournament(bots, against=1, games=2, fields=[SMALL], seconds=0.1)
    assert {(forfeit.reason, "line 3" in forfeit.detail) for forfeit in results.forfeits} == {("timeout", True)}


def workers(of=None):
    return [child for child in psutil.Process(of).children(recursive=True) if "worker_process" in str(child.cmdline())]


@pytest.mark.parametrize("job", ["grade", "tournament"])
def test_the_stop_button_works_as_it_comes_on_windows(job, tmp_path):
    """`interrupt_main` wakes no lock. The hand-in would leave a second note if it were waited for."""
    begun, ended = tmp_path / "begun", tmp_path / "ended"
    waits = f"    open({str(begun)!r}, 'w').close()\n    time.sleep(2.5)\n    open({str(ended)!r}, 'w').close()\n"
    code = f"import time\ndef distance(a, b):\n{waits}{FIRST.replace('    return', waits + '    return')}"
    folder = write(tmp_path / "in", {"ada.py": code})
    bots = vs.load_bots(folder, sandbox=False)

    def press():
        if any(begun.exists() or time.sleep(0.02) for _ in range(3000)):
            _thread.interrupt_main()

    threading.Thread(target=press).start()
    with pytest.raises(KeyboardInterrupt):
        vs.grade(folder, "distance", sandbox=False) if job == "grade" else vs.tournament(bots, against=1, seconds=9)
    assert (ended.exists(), workers()) == (False, [])


def test_a_hand_in_that_is_busy_in_c_does_not_outlive_a_killed_kernel(tmp_path):
    note = tmp_path / "begun"
    write(tmp_path, {"in/ada.py": f"open({str(note)!r}, 'w').close(); sum(range(10**15))\n{RIGHT}"})
    script = "import vollschaf as vs; vs.grade('in', 'distance', sandbox=False)"
    with subprocess.Popen([sys.executable, "-c", script], cwd=tmp_path, stderr=subprocess.DEVNULL) as kernel:
        try:
            assert any(note.exists() or time.sleep(0.1) for _ in range(600))
            stuck = workers(kernel.pid)[-1]
        finally:
            kernel.kill()

    def has_ended():
        try:
            return stuck.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    try:
        assert any(has_ended() or time.sleep(0.1) for _ in range(200))
    finally:
        if not has_ended():
            stuck.kill()


def test_no_move_is_charged_for_loading_the_packages_search(tmp_path):
    late = "    print('wasmtime' in sys.modules)\n    return vs.bot('easy')(position)\n"
    bots = vs.load_bots(write(tmp_path, {"ada.py": f"import sys, vollschaf as vs\ndef champion(position):\n{late}"}))
    results = vs.tournament(bots, against=1, games=2, fields=[SMALL], seconds=9)
    assert {word for game in results.games for text in game.output for word in text.split()} == {"True"}


def test_a_process_that_cannot_start_is_no_students_fault(tmp_path, monkeypatch):
    monkeypatch.setattr("vollschaf._coursework.hand_ins.worker._SERVE", "pass")
    for job in (vs.grade, vs.load_bots):
        with pytest.raises(RuntimeError, match="could not be started"):
            job(write(tmp_path, {"ada.py": RIGHT + FIRST}))


@pytest.mark.parametrize("job", [vs.grade, vs.load_bots])
@pytest.mark.parametrize("refused", ["worker", "watcher", "vollschaf-reader", "vollschaf-writer"])
def test_a_system_that_refuses_a_process_or_thread_is_named_and_nothing_is_left(tmp_path, monkeypatch, job, refused):
    started, start_python, start_thread = [], worker._start_python, threading.Thread.start

    def python(*arguments):
        if refused == ("watcher" if started else "worker"):
            raise OSError(errno.EAGAIN, "Too many")
        started.append(start_python(*arguments))
        return started[-1]

    def thread(self):
        if refused == self.name:
            raise RuntimeError("Too many")
        assert self.name != "vollschaf-reader", "Tidying up would wait for this thread's read, which may never end."
        start_thread(self)

    folder = write(tmp_path / "class", {"ada.py": RIGHT + FIRST})
    monkeypatch.setattr(worker, "_start_python", python)
    monkeypatch.setattr(threading.Thread, "start", thread)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with pytest.raises(RuntimeError, match=r"could not be started for the students' code.*Too many") as kept:
        job(folder)
    assert kept.tb  # A notebook keeps the traceback too, so the garbage collector tidies nothing up.
    assert [process for process in started if process.poll() is None] == []
    assert list(tmp_path.iterdir()) == [folder]
