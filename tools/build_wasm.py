"""Compiles the search's kernel to src/vollschaf/_engine/search/kernel.wasm. Run it after any change to the kernel.

    python tools/build_wasm.py [--check]

Building needs numba, and `wasm-ld` (Debian's package lld). numba turns the kernel into LLVM code, which is then
compiled for WebAssembly in place of this processor. Each release of LLVM gives other bytes, so the module carries a
hash of its sources, and `--check` compares only that. It needs neither numba nor the linker.
"""

# mypy: disable-error-code="import-untyped, no-untyped-call, call-overload"

import argparse
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from vollschaf._engine.search.sources import source_digest
from vollschaf._engine.search.wasm import ENTRY_POINTS, FILE

TRIPLE = "wasm32-unknown-unknown"
EXPORTS = [entry.__name__ for entry in ENTRY_POINTS]
FEATURES = "+simd128,+bulk-memory,+sign-ext,+mutable-globals"  # Safari has had all of these since 16.4.


def stamp() -> bytes:
    """A custom section of the module, which has nothing but a name."""
    name = f"sources {source_digest(Path(__file__))}".encode()
    return bytes([0, len(name) + 1, len(name)]) + name


def entry_point(name: str, callee: str) -> str:
    """LLVM code for a function that takes its arguments from memory, as `wasm.ARGUMENTS` lays them out.

    numba's function wants a place for its result, a place for an error, and then each array as seven values: its
    owner, its parent, its length, the size of an item, its address, its shape and its stride.
    """
    from vollschaf._engine.search.states import WORD, PackedNode
    from vollschaf._engine.search.wasm import ARGUMENTS

    count = ARGUMENTS.size // WORD
    lines = [f"define void @{name}() {{", "%error = alloca ptr"]
    for index in range(count):
        lines += [
            f"%at{index} = getelementptr i64, ptr @__heap_base, i32 {index}",
            f"%number{index} = load i64, ptr %at{index}",
            f"%address{index} = inttoptr i64 %number{index} to ptr",
        ]
    arguments = ["ptr %at0", "ptr %error", "ptr %address0"]
    for index in range(1, count - 1, 2):
        length, item = f"i64 %number{index + 1}", f"i64 {WORD * (len(PackedNode._fields_) if index == 1 else 1)}"
        arguments += ["ptr null", "ptr null", length, item, f"ptr %address{index}", length, item]
    arguments.append(f"i64 %number{count - 1}")
    lines += [f'call i32 @"{callee}"({", ".join(arguments)})', "ret void", "}", "@__heap_base = external global i64"]
    return "\n".join(lines)


def object_code() -> bytes:
    os.environ["NUMBA_CPU_NAME"] = "generic"
    import llvmlite.binding as llvm
    import numba

    from vollschaf._engine.search import native

    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    target = llvm.Target.from_triple(TRIPLE).create_target_machine(cpu="mvp", features=FEATURES, opt=3)
    # More inlining would double the time that each process takes to load the module.
    twins, modules = native.kernel_twins(native.SMALL_HELPERS), list[Any]()
    for entry in ENTRY_POINTS:
        signature = native.signature_of(entry)
        jitted = numba.njit(twins[entry].py_func, no_cpython_wrapper=True, **native.OPTIONS)
        jitted.compile(signature)
        text = re.sub(r"(?m)^target (triple|datalayout).*$", "", jitted.inspect_llvm(signature))
        text += entry_point(entry.__name__, jitted.overloads[signature].fndesc.mangled_name)
        modules.append(llvm.parse_assembly(text))
        modules[-1].triple, modules[-1].data_layout = TRIPLE, str(target.target_data)
    module, *others = modules
    for other in others:
        module.link_in(other)
    # Once they are private, LLVM may drop the dozens of arguments that numba's functions pass on without using them.
    for symbol in (*module.functions, *module.global_variables):
        if not symbol.is_declaration and symbol.name not in EXPORTS:
            symbol.linkage = "internal"
    builder = llvm.create_pass_builder(target, llvm.create_pipeline_tuning_options(speed_level=3))
    builder.getModulePassManager().run(module, builder)
    module.verify()
    return bytes(target.emit_object(module))


def build() -> None:
    if not (linker := shutil.which("wasm-ld")):
        sys.exit("wasm-ld is missing. It comes with LLVM's linker, whose package is usually called lld.")
    with TemporaryDirectory() as folder:
        compiled, linked = Path(folder, "kernel.o"), Path(folder, "kernel.wasm")
        compiled.write_bytes(object_code())
        exports = [f"--export={name}" for name in (*EXPORTS, "__heap_base")]
        subprocess.run([linker, "--no-entry", "--strip-all", *exports, compiled, "-o", linked], check=True)
        FILE.write_bytes(linked.read_bytes() + stamp())
    print(f"{FILE}: {FILE.stat().st_size:,} bytes")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--check", action="store_true", help="fail if the module was built from other sources")
    if not parser.parse_args().check:
        build()
    elif not FILE.read_bytes().endswith(stamp()):
        sys.exit(f"{FILE} is stale: run python tools/build_wasm.py.")


if __name__ == "__main__":
    main()
