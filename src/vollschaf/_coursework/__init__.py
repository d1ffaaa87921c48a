"""Students' own code: exercises, traces, hand-ins, grades and tournaments."""
