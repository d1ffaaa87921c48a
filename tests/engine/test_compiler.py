"""Each test runs a fresh interpreter, since the compiled search is loaded once in a process."""

import os
import subprocess
import sys

import pytest

THINK = """
import sys, time
import vollschaf as vs
from vollschaf._search import compiler
position = vs.Position.random(seed=1)
position.after(vs.bot("strong", nodes=3500)(position))
"""


def run(code, **variables):
    environment = {name: value for name, value in os.environ.items() if name != "VOLLSCHAF_JIT"} | variables
    done = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.split()


def test_switched_off_it_loads_nothing():
    code = THINK + "print(vs.warm_up(), 'numba' in sys.modules, 'numpy' in sys.modules)"
    assert run(code, VOLLSCHAF_JIT="0") == ["False"] * 3


def test_without_numba():
    assert run("import sys; sys.modules['numba'] = None" + THINK + "print(vs.warm_up())") == ["False"]


def test_a_move_does_not_wait_for_the_compiler_and_neither_does_exit(tmp_path):
    pytest.importorskip("numba")
    code = THINK + "time.sleep(0.2); print(compiler._COMPILER._process.poll(), 'numba' in sys.modules)"
    assert run(code, NUMBA_CACHE_DIR=str(tmp_path)) == ["None", "False"]
    assert not list(tmp_path.rglob("*prove*"))


def test_the_cached_search_arrives_by_itself(compiled):
    assert run(THINK + "compiler._COMPILER._thread.join(); print(bool(compiler.compiled_kernels()))") == ["True"]


def test_exit_while_it_is_being_loaded(compiled):
    assert run(THINK + "while 'numba' not in sys.modules: time.sleep(0.01)\nprint('bye')") == ["bye"]


def test_without_a_cache_it_compiles_all_the_same(compiled, monkeypatch):
    from vollschaf._search import compiler, native

    def compile_kernel(*, cache):
        if cache:
            raise RuntimeError("cannot cache function: no locator available")
        return kernels

    kernels = compiler.compiled_kernels()
    monkeypatch.setattr(native, "compile_kernel", compile_kernel)
    monkeypatch.setattr(compiler, "_COMPILER", compiler._Compiler())
    assert compiler.warm_up()
