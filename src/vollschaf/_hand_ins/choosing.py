"""Chooses which of a student's files holds their bot."""

import re
from contextlib import suppress
from pathlib import PurePosixPath

from vollschaf._hand_ins.collecting import Submission
from vollschaf._hand_ins.flags import flags
from vollschaf._hand_ins.problems import HandInError
from vollschaf._hand_ins.running import Program
from vollschaf._hand_ins.source import BOT_NAME, cells, defines, imported, is_notebook, texts
from vollschaf._hand_ins.words import listed


def bot_program(name: str, submission: Submission) -> Program:
    code = submission.code
    imports_it = re.compile(rf"(?m)^\s*from\s.*\simport\s.*\b{BOT_NAME}\b")
    choices = [
        path
        for path, own in code.items()
        if defines(BOT_NAME, own.values()) or any(map(imports_it.search, own.values()))
    ]
    choices = choices or [path for path, own in code.items() if any(f"{BOT_NAME} =" in text for text in own.values())]
    if not choices and (submission.errors or len(code) > 1):
        raise next(iter(submission.errors), HandInError("no_champion"))
    choices = choices or list(code)  # The only file may get its champion in a way that only running it shows.
    modules = imported(text for path in choices for text in code[path].values())
    choices = [path for path in choices if PurePosixPath(path).stem not in modules] or choices
    choices = [path for path in choices if not is_notebook(path)] or choices
    choices = [path for path in choices if PurePosixPath(path).stem.lower() in (name.lower(), BOT_NAME)] or choices
    if len(choices) > 1:
        raise HandInError("several_champions", files=listed(choices))
    return Program(choices[0], cells(code[choices[0]]), submission.files)


def not_its_own(program: Program, submission: Submission) -> tuple[str, ...]:
    """Names this package's players, the solutions and the classmates' files that the bot or its modules use."""
    found = flags([node for cell in program.cells for node in cell.statements()], BOT_NAME) | set(submission.borrowed)
    reached = [[cell.text for cell in program.cells]]
    modules = {path: data for path, data in program.files.items() if path.endswith(".py") and path != program.main}
    for code in reached:
        names = {
            word for text in code for line in re.findall(r".*\bimport\b.*", text) for word in re.findall(r"\w+", line)
        }
        for path in [path for path in modules if PurePosixPath(path).stem in names]:
            with suppress(HandInError):  # If the bot needs a broken helper, loading it says so.
                (cell,) = cells(texts(path, modules.pop(path)))
                found |= flags(cell.statements())
                reached.append([cell.text])
    return tuple(sorted(found))
