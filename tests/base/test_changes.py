import logging
import os
import threading
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from support.page import eventually
from support.stop_button import Stop, needs_signals, press_stop_during

from vollschaf._base.changes import Job, SharedState, Stage, atomic, changes_state, in_background, state_lock


class Counter(SharedState):
    count = 0

    @changes_state
    def add(self):
        self.count += 1

    def follow(self, work, stage=Stage.SEND):
        self.watch(Job(work, stage).request)


def lock_is_free():
    def try_it():
        if got_it := state_lock.acquire(timeout=20):
            state_lock.release()
        return got_it

    with ThreadPoolExecutor() as other:
        return other.submit(try_it).result()


def test_jobs_run_once_by_stage_after_the_outermost_change_and_without_the_lock():
    counter, ran = Counter(), []
    for stage in reversed(Stage):
        counter.follow(lambda stage=stage: ran.append((stage, counter.count, lock_is_free())), stage)
    atomic(lambda: [counter.add() for _ in range(3)])()
    assert ran == [(stage, 3, True) for stage in Stage]


def test_a_job_that_fails_stops_no_other_and_its_error_reaches_the_cell_or_the_log(caplog):
    counter, seen = Counter(), []
    counter.follow(lambda: 1 / 0, Stage.SAVE)
    counter.follow(lambda: seen.append(counter.count))
    with pytest.raises(ZeroDivisionError):
        counter.add()
    with caplog.at_level(logging.ERROR):
        in_background(counter.add)
    assert (seen, "ZeroDivisionError" in caplog.text) == ([1, 2], True)


def test_a_change_that_fails_halfway_is_followed_too():
    counter, seen = Counter(), []
    counter.follow(lambda: seen.append(counter.count))
    with pytest.raises(ZeroDivisionError):
        atomic(lambda: (counter.add(), 1 / 0))()
    assert seen == [1]


def test_a_busy_job_holds_up_nobody_and_runs_once_more_for_all_that_it_missed():
    counter, seen, started, may_end = Counter(), [], threading.Event(), threading.Event()
    counter.follow(lambda: (seen.append(counter.count), started.set(), may_end.wait(60)))
    with ThreadPoolExecutor() as threads:
        threads.submit(counter.add)
        assert started.wait(60)
        counter.add()
        counter.add()
        may_end.set()
    assert seen == [1, 3]


def test_a_job_that_another_thread_runs_in_the_middle_of_a_change_runs_again_after_it():
    counter, seen = Counter(), []
    job = Job(lambda: seen.append(counter.count), Stage.SEND)
    counter.watch(job.request)

    @atomic
    def change():
        counter.mark_changed()
        with ThreadPoolExecutor() as other:
            other.submit(job.run).result()
        counter.count = 1

    change()
    assert seen == [0, 1]


def test_after_an_interrupt_a_timer_finishes_our_jobs_and_leaves_the_users_code_for_the_next_change():
    counter, saved, observed, stops = Counter(), [], [], [Stop]

    def save():
        if stops:
            raise stops.pop()
        saved.append(counter.count)

    counter.follow(save, Stage.SAVE)
    counter.follow(lambda: observed.append(counter.count), Stage.USER_CODE)
    with pytest.raises(Stop):
        counter.add()
    eventually(lambda: saved == [1])
    counter.add()
    assert (saved, observed) == ([1, 2], [2])


@needs_signals
@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
def test_no_interrupt_leaves_a_lock_held_or_a_job_stuck():
    counter, seen, rng = Counter(), {}, Random(1)
    for stage in Stage:
        counter.follow(lambda stage=stage: seen.update({stage: counter.count}), stage)
    presses = 0
    for _ in range(600):
        presses += press_stop_during([counter.add], rng.uniform(0.00001, 0.0005))
        counter.add()
        eventually(lambda: seen == dict.fromkeys(Stage, counter.count), 20)
    assert presses > 500
    assert lock_is_free()


@pytest.mark.skipif(not hasattr(os, "fork"), reason="Windows can't fork.")
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.slow
def test_a_forked_child_does_not_inherit_the_lock_from_another_thread():
    holding = threading.Event()
    threading.Thread(target=atomic(lambda: (holding.set(), threading.Event().wait(0.1)))).start()
    assert holding.wait(60)
    if not (child := os.fork()):
        os._exit(0 if state_lock.acquire(blocking=False) else 1)
    assert os.waitpid(child, 0)[1] == 0
