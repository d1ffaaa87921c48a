"""The inner loops of the search, in the part of Python that numba can compile.

Everything here is integers, flat lists and records of them, so the same source runs as plain Python, as WebAssembly
and as machine code, and visits the same nodes each way. Run `tools/build_wasm.py` after any change in this folder.

A set of cells is an integer with one bit for each. Compiled, that integer has 64 bits and a sign, so nothing here
adds to a set or compares sets by order.

Nothing recurses. A search keeps its path in a list of nodes, and so can stop after any node and go on later.
"""
