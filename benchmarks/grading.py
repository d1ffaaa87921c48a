"""Times `vs.grade` on a class that has handed in lessons 1 to 4 with every exercise solved.

python benchmarks/grading.py [notebooks]     120 by default
"""

import json
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic

import vollschaf as vs

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"


def solved(lesson: Path) -> tuple[str, list[str]]:
    """Returns the whole lesson with the solutions in place of its exercises, and the names of those."""
    whole, solutions = (json.loads(path.read_text("utf-8")) for path in (lesson, NOTEBOOKS / "solutions" / lesson.name))
    answers = {cell["id"]: cell for cell in solutions["cells"] if cell["id"].startswith("exercise-")}
    whole["cells"] = [answers.get(cell["id"], cell) for cell in whole["cells"]]
    return json.dumps(whole), [name.removeprefix("exercise-") for name in answers]


def main(count: int) -> None:
    for lesson in sorted(NOTEBOOKS.glob("lesson-[1-4]*.ipynb")):
        text, names = solved(lesson)
        with TemporaryDirectory() as folder:
            for number in range(count // 4):
                Path(folder, f"student{number}.ipynb").write_text(text, "utf-8")
            began, before = monotonic(), sum(os.times()[:4])
            rows = vs.grade(folder, names, progress=False).rows
            wall, cpu = monotonic() - began, sum(os.times()[:4]) - before
        points = sum(row["passed"] for row in rows)
        print(f"{lesson.stem}: {wall:.1f} s, {cpu:.1f} s of CPU, {points} of {len(rows) * len(names)} points")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 120)
