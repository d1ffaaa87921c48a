"""Each test runs a fresh interpreter, since the compiled search is loaded once in a process."""

import os
import subprocess
import sys
from unittest.mock import Mock

import pytest

from vollschaf._engine.search import compiler

pytestmark = pytest.mark.slow

THINK = """
import sys, time
import vollschaf as vs
from vollschaf._engine.search import compiler
position = vs.Position.random(seed=1)
position.after(vs.bot("strong", nodes=NODES)(position))
"""
THINK_BRIEFLY, THINK = THINK.replace("NODES", "3500"), THINK.replace("NODES", "450_000")


def run(code, **variables):
    environment = {name: value for name, value in os.environ.items() if name != "VOLLSCHAF_JIT"} | variables
    done = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.split()


@pytest.mark.slow
def test_switched_off_it_loads_nothing():
    code = THINK_BRIEFLY + "print(vs.warm_up(), *(name in sys.modules for name in ('numba', 'numpy', 'wasmtime')))"
    assert run(code, VOLLSCHAF_JIT="0") == ["False"] * 4


@pytest.mark.parametrize(("missing", "is_compiled"), [("numba=None", "True"), ("numba=None, wasmtime=None", "False")])
@pytest.mark.slow
def test_without_a_compiler(missing, is_compiled):
    assert run(f"import sys; sys.modules.update({missing})" + THINK_BRIEFLY + "print(vs.warm_up())") == [is_compiled]


@pytest.mark.slow
def test_a_move_does_not_wait_for_the_compiler_and_neither_does_exit(tmp_path):
    pytest.importorskip("numba")
    code = THINK + "time.sleep(0.2); print(compiler._COMPILER._process.poll(), 'numba' in sys.modules)"
    assert run(code, NUMBA_CACHE_DIR=str(tmp_path)) == ["None", "False"]
    assert not list(tmp_path.rglob("*prove*"))


@pytest.mark.slow
def test_the_cached_search_arrives_by_itself(compiled):
    assert run(THINK + "compiler._COMPILER._thread.join(); print(bool(compiler.compiled_kernels()))") == ["True"]


@pytest.mark.slow
def test_exit_while_it_is_being_loaded(compiled):
    assert run(THINK + "while 'numba' not in sys.modules: time.sleep(0.01)\nprint('bye')") == ["bye"]


def test_without_a_cache_it_compiles_all_the_same(compiled, monkeypatch):
    from vollschaf._engine.search import native

    def compile_kernel(*, cache):
        if cache:
            raise RuntimeError("cannot cache function: no locator available")
        return kernels

    kernels = compiler.compiled_kernels()
    monkeypatch.setattr(native, "compile_kernel", compile_kernel)
    monkeypatch.setattr(compiler, "_COMPILER", compiler._Compiler())
    with pytest.warns(RuntimeWarning, match="compiled anew in each process.*no locator available"):
        assert compiler.wait_for_kernels()


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        (
            "vollschaf._engine.search.compiler._FILL_CACHE",
            "raise TypeError('no\\ncast')",
            r"failed \(TypeError: no cast\)",
        ),
        ("vollschaf._engine.search.compiler._FILL_CACHE", "import os; os._exit(7)", "exit status 7"),
        ("sys.executable", "/no/such/python", "no process could be started"),
        ("threading.Thread.start", Mock(side_effect=RuntimeError("none here")), "no thread could be started"),
    ],
)
@pytest.mark.slow
def test_a_failure_to_compile_is_told(monkeypatch, name, value, cause):
    monkeypatch.setattr(name, value)
    with pytest.warns(RuntimeWarning, match=f"without numba.*{cause}"):
        assert prepared(compiler._Compiler()) is None


def test_a_fork_in_the_middle_of_loading_is_told():
    forked = compiler._Compiler()
    with forked._loading:
        forked.forget_thread()
    with pytest.warns(RuntimeWarning, match="forked while numba was loading"):
        assert prepared(forked) is None


def prepared(fresh):
    fresh.start()
    if fresh._thread.ident:
        fresh._thread.join()
    return fresh.kernels
