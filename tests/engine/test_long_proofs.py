"""Threads, memory, checkpoints and executors: each must leave the result as it is."""

import json
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path
from unittest.mock import Mock

import pytest
from support.engine import ENDGAMES, check_solution, position_of

import vollschaf as vs
from vollschaf._engine.search import compiler, memory, solve_steps, solving, spread, threads
from vollschaf._engine.search.searcher import Searcher

ROWS = [row for row in ENDGAMES if row["free"] == 18]
LONG = vs.Position.parse(
    "-2,-2:./-3,-1:.r2b1r3../-3,0:.b4...b2/-4,1:./-2,1:b4..b2/-5,2:r1.r3..r4./-5,3:./-3,3:...r3/-2,4:b3. 2 r"
)
OPENING = vs.Position.named("meadow")


def helpers():
    return [thread for thread in threading.enumerate() if thread.name == "vollschaf search"]


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.mark.parametrize("options", [{"workers": 3}, {"workers": 3, "memory": 2**20}])
@pytest.mark.slow
def test_threads_agree_with_the_known_results(compiled, monkeypatch, options):
    monkeypatch.setattr(threads, "WAIT_SECONDS", 0)
    for row in ROWS:
        check_solution(row, vs.solve(position_of(row), **options))
    assert vs.solve(LONG, **options).result == "win"


def test_a_limit_on_nodes_keeps_to_one_thread(compiled, monkeypatch):
    monkeypatch.setattr(threads.HelperThreads, "_work", Mock(side_effect=AssertionError))
    assert vs.solve(LONG, nodes=10**9, workers=4) == vs.solve(LONG, nodes=10**9)


def test_helpers_rest_when_the_search_does(compiled):
    steps = solve_steps(OPENING, workers=2)
    for _ in range(2):
        wait_until(lambda: next(steps) or helpers())
        wait_until(lambda: not helpers())
    steps.close()


def test_searches_side_by_side_leave_no_core_for_helpers(compiled, monkeypatch):
    monkeypatch.setattr(threads, "cores", lambda: 2)
    monkeypatch.setattr(threads.HelperThreads, "_work", work := Mock())
    monkeypatch.setattr(threads, "_SEARCHING", {0: float("inf")})
    searches = [lambda: vs.bot("strong", seconds=0.2)(OPENING), lambda: vs.analyse(OPENING, seconds=0.2)]
    for search in searches:
        search()
    assert not work.called
    del threads._SEARCHING[0]
    for search in searches:
        work.reset_mock()
        wait_until(lambda search=search: search() and work.called)  # On a busy machine, one may end too soon.


def test_a_helper_that_fails_is_heard(compiled, monkeypatch):
    monkeypatch.setattr(Searcher, "_help", lambda *_: (1 // 0 for _ in "x"))
    with pytest.raises(ZeroDivisionError):
        vs.solve(OPENING, workers=2, seconds=60)


def test_memory_sets_the_size_of_the_table(either_compiled, monkeypatch):
    sizes, allocate = [], memory.Tables._allocate
    monkeypatch.setattr(memory.Tables, "_allocate", lambda tables, size: sizes.append(size) or allocate(tables, size))
    with pytest.raises(vs.UnsolvedError):
        vs.solve(OPENING, nodes=2000, memory=6e8)
    assert max(sizes) == 2**29


def test_a_proof_starts_again_with_threads_once_numba_is_ready(compiled, monkeypatch):
    expected, kernels, asked = vs.solve(LONG, nodes=10**9), compiler.compiled_kernels(), []
    monkeypatch.setattr(compiler, "compiled_kernels", lambda: asked.append(1) or (kernels if len(asked) > 4 else None))
    monkeypatch.setattr(solving, "proof_tables", made := Mock(wraps=solving.proof_tables))
    assert vs.solve(LONG, nodes=10**9) == expected
    assert made.call_count == 2


@pytest.mark.parametrize(
    "options",
    [{"workers": 0}, {"workers": 1.5}, {"memory": 500}, {"memory": "2 GB"}, {"executor": 4}, {"checkpoint": 1}],
)
def test_bad_options_are_named(options):
    with pytest.raises((TypeError, ValueError), match=f"^{next(iter(options))}"):
        vs.solve(LONG, **options)


@pytest.mark.slow
def test_short_runs_add_up_through_a_checkpoint(either_compiled, tmp_path):
    whole, file, runs = vs.solve(LONG, workers=1), tmp_path / "new" / "proof.json", []
    while len(runs) < 20 and not any(runs):
        try:
            runs.append(vs.solve(LONG, nodes=whole.nodes // 3, checkpoint=file))
        except vs.UnsolvedError as error:
            runs.append("goes on from the checkpoint" not in str(error))
    assert 3 <= len(runs) <= 8
    assert runs[-1].result == whole.result


def test_an_interrupt_saves_what_was_proved(compiled, monkeypatch, tmp_path):
    monkeypatch.setattr(solving, "PROGRESS_SECONDS", 0)
    file, whole = tmp_path / "proof.json", vs.solve(LONG, workers=1)

    def interrupt(text):
        if int(text.split(", ")[1].split()[0].replace(",", "")) > whole.nodes * 0.6:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        vs.solve(LONG, workers=1, checkpoint=file, progress=interrupt)
    assert vs.solve(LONG, workers=1, checkpoint=file).nodes < whole.nodes * 0.8


@pytest.mark.slow
def test_a_checkpoint_survives_a_kill(compiled, tmp_path):
    file = tmp_path / "proof.json"
    code = (
        "import sys, vollschaf as vs; from vollschaf._engine.search import checkpoints\n"
        "checkpoints.SAVE_SECONDS = 0.05\n"
        "vs.warm_up(); vs.solve(vs.Position.named('meadow'), checkpoint=sys.argv[1], seconds=100, workers=1)"
    )
    with subprocess.Popen([sys.executable, "-c", code, file]) as process:
        try:
            wait_until(lambda: file.exists() and file.stat().st_size > 2000)
        finally:
            process.kill()
    before = len(json.loads(file.read_text())["data"]["facts"])
    with pytest.raises(vs.UnsolvedError, match="checkpoint"):
        vs.solve(OPENING, checkpoint=file, nodes=1)
    assert len(json.loads(file.read_text())["data"]["facts"]) >= 0.95 * before > 1000


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (lambda text: text.replace(" 2 r", " 2 b"), "another position"),
        (lambda text: text.replace('"version":1', '"version":2'), "Update vollschaf"),
        (lambda text: text.replace('"facts":"', '"facts":"AAAA'), "checksum"),
        (lambda text: text[:40], "damaged"),
        (lambda text: '{"cells": []}', "no checkpoint"),
    ],
)
def test_a_file_that_does_not_fit_is_refused_and_kept(tmp_path, change, complaint):
    file, position = tmp_path / "proof.json", vs.Position.parse("0,0:r3...b3 2 r")
    vs.solve(position, checkpoint=file)
    file.write_text(text := change(file.read_text()))
    with pytest.raises(ValueError, match=complaint):
        vs.solve(position, checkpoint=file)
    assert file.read_text() == text


def test_a_checkpoint_of_the_first_version_still_saves_work(either_compiled, tmp_path):
    file = tmp_path / "proof.json"
    file.write_bytes((Path(__file__).parents[1] / "vectors" / "checkpoint-1.json").read_bytes())
    resumed, whole = vs.solve(LONG, checkpoint=file, workers=1), vs.solve(LONG, workers=1)
    assert resumed.result == whole.result
    assert resumed.nodes < whole.nodes / 2


@pytest.fixture
def tiny_jobs(monkeypatch):
    monkeypatch.setattr(spread, "LOCAL_NODES", 300)
    monkeypatch.setattr(spread, "FIRST_JOB_SECONDS", 0.002)


@pytest.mark.slow
def test_an_executor_agrees_with_the_known_results(compiled, tiny_jobs):
    with ThreadPoolExecutor(2) as pool:
        for row in ROWS[:6]:
            check_solution(row, vs.solve(position_of(row), executor=pool, workers=4))
        for text in ("0,0:...../0,1:...../0,2:... 2 r sheep 6", "0,0:...../0,1:...../0,2:... 2 r sheep 6,5 last_move"):
            here, there = (vs.solve(vs.Position.parse(text), margin=True, executor=each) for each in (None, pool))
            assert (there.result, there.margin) == (here.result, here.margin)


@pytest.mark.slow
def test_a_proof_spreads_over_a_dask_cluster(compiled, tiny_jobs, tmp_path):
    distributed, file = pytest.importorskip("distributed"), tmp_path / "proof.json"
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(**options) as cluster, distributed.Client(cluster) as client:
        spread_out = vs.solve(LONG, executor=client, checkpoint=file, seconds=150)
        assert all(client.run(lambda dask_worker: dask_worker.state.executed_count).values())
    assert spread_out.result == "win"
    assert vs.solve(LONG, checkpoint=file, workers=1).nodes < vs.solve(LONG, workers=1).nodes


def test_a_limit_cancels_the_jobs_and_a_failed_job_is_heard(compiled, tiny_jobs):
    executor = Mock()
    executor.submit.return_value.done.return_value = False
    steps = solve_steps(LONG, executor=executor)
    wait_until(lambda: [*islice(steps, 5)] and executor.submit.called)
    steps.close()
    assert executor.submit.return_value.cancel.call_count == executor.submit.call_count
    executor.submit.return_value = Mock(**{"result.side_effect": OSError("worker lost")})
    with pytest.raises(OSError, match="worker lost"):
        vs.solve(LONG, executor=executor)
