"""What is particular to the WebAssembly search. test_kernel.py holds it to the plain one."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import pytest
from support.engine import random_game, use_backend

import vollschaf as vs
from vollschaf._engine.search import backends
from vollschaf._engine.search import wasm as wasm_backend
from vollschaf._engine.search import wasm as wasm_hosts

GAME = random_game(2, 3)


def think(position):
    return vs.analyse(position, nodes=1500)


@pytest.mark.slow
def test_searches_in_many_threads_do_not_disturb_each_other(wasm):
    positions = GAME[:-1]
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(think, positions)) == list(map(think, positions))


def test_a_used_instance_keeps_nothing_of_its_last_search(wasm, monkeypatch):
    monkeypatch.setattr(wasm_backend, "_IDLE", idle := [])
    first = vs.solve(GAME[-12], margin=True, nodes=10**6)
    assert len(idle) == 1
    assert vs.solve(GAME[-12], margin=True, nodes=10**6) == first


def test_tall_stacks_get_longer_lists_of_moves(either_compiled, monkeypatch):
    position = vs.Position.parse("0,0:r900..../0,1:...../0,2:....b900 2 r")
    fast = vs.bot("strong", nodes=3000)(position)
    use_backend(monkeypatch, "plain Python")
    assert vs.bot("strong", nodes=3000)(position) == fast


def test_warming_up_leaves_nothing_for_the_first_timed_search_to_load(monkeypatch):
    monkeypatch.delenv("VOLLSCHAF_JIT", raising=False)
    monkeypatch.setattr(backends.compiler, "wait_for_kernels", Mock())
    monkeypatch.setattr(backends, "_wasm_module", load := Mock())
    assert vs.warm_up()
    load.assert_called_once()


@pytest.mark.parametrize("fault", ["module", "instance"])
def test_the_plain_search_takes_over_with_a_warning(wasm, monkeypatch, tmp_path, fault):
    expected = think(GAME[8])
    if fault == "module":
        (tmp_path / "kernel.wasm").write_bytes(wasm_hosts.FILE.read_bytes()[:999])
        monkeypatch.setattr(wasm_hosts, "FILE", tmp_path / "kernel.wasm")
        monkeypatch.setattr(backends, "_wasm_module", backends._wasm_module.__wrapped__)
        monkeypatch.setattr(wasm_hosts, "_wasmtime_module", wasm_hosts._wasmtime_module.__wrapped__)
    else:
        monkeypatch.setattr(wasm_backend, "_IDLE", [])
        monkeypatch.setattr(sys.modules["wasmtime"], "Instance", Mock(side_effect=OSError("no address space")))
    with pytest.warns(RuntimeWarning, match="plain Python.*WebAssembly failed"):
        assert think(GAME[8]) == expected


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces this limit")
@pytest.mark.parametrize("loads_first", [False, True])
def test_under_a_limit_on_address_space_the_search_stays_compiled(wasm, monkeypatch, loads_first):
    script = f"""
import resource, vollschaf as vs
if {loads_first}:
    vs.warm_up()
resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))
position = vs.Position.parse({GAME[8].notation()!r})
print(vs.bot("strong", nodes=300_000)(position), vs.playouts(position, 1000, seed=1))
"""
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    printed = subprocess.check_output([sys.executable, "-W", "error::RuntimeWarning", "-c", script], text=True)
    assert printed == f"{vs.bot('strong', nodes=300_000)(GAME[8])} {vs.playouts(GAME[8], 1000, seed=1)}\n"
