"""Builds the notebooks, their solutions and the teacher's guide, in English and German, from notebook_sources/.

A source starts with a line `de: <German file name>`. Each part after that starts with a mark:

    %% en, %% de    a text in that language
    %% code         a cell for both languages; `«words|Wörter»` is the one or the other
    %% exercise     a solved function with its check; students get it without its body

`solutions` after a mark puts the part in the solutions only, and `both` there as well as in the lesson.
German calls get `language="de"` by themselves. With `--check` nothing is written, and stale files are an error.
"""

import argparse
import ast
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
GUIDE = "teaching"
FOLDERS = {"en": "", "de": "de"}
YOUR_CODE = {"en": "# Your code here.", "de": "# Hier kommt dein Code hin."}
BOARDS = {"classroom", "edit", "explore_hexes", "grid", "learn", "play", "play_puzzle", "quiz", "review", "trace"}
SPEAKING = {"board.game.html"} | {
    f"vs.{name}"
    for name in (*BOARDS, "check", "game_tree", "grade", "load_bots", "rate", "ready", "tournament", "worksheet")
}
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


class Part(NamedTuple):
    kind: str
    audience: str
    text: str


def read_source(source: Path) -> tuple[str, list[Part]]:
    """Its German name, and its parts."""
    head, *pieces = re.split(r"^%% *(.*)\n", source.read_text(encoding="utf-8"), flags=re.MULTILINE)
    parts = []
    for mark, text in zip(pieces[::2], pieces[1::2], strict=True):
        if not (found := re.fullmatch(r"(en|de|code|exercise)(?: (solutions|both))?", mark)):
            raise ValueError(f"{source.name}: '%% {mark}' is no mark.")
        parts.append(Part(found[1], found[2] or ("both" if found[1] == "exercise" else "lesson"), text.strip("\n")))
    outlines = [
        [(part.audience, part.kind == language) for part in parts if part.kind != other]
        for language, other in (("en", "de"), ("de", "en"))
    ]
    if outlines[0] != outlines[1] or not head.startswith("de: "):
        raise ValueError(f"{source.name} needs a German name, and each text in both languages.")
    return head.removeprefix("de: ").strip(), parts


def code_in(language: str, code: str) -> str:
    code = re.sub(r"«(.*?)\|(.*?)»", r"\1" if language == "en" else r"\2", code)
    if language == "en":
        return code
    lines = code.encode().split(b"\n")  # The parser counts columns in bytes.
    calls = [node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.end_lineno, call.end_col_offset), reverse=True):
        if ast.unparse(call.func) in SPEAKING:
            assert call.end_lineno
            assert call.end_col_offset
            line, bracket = lines[call.end_lineno - 1], call.end_col_offset - 1
            comma = b", " if call.args or call.keywords else b""
            lines[call.end_lineno - 1] = line[:bracket] + comma + b'language="de"' + line[bracket:]
    return b"\n".join(lines).decode()


def function_of(exercise: str) -> ast.FunctionDef:
    (function,) = (node for node in ast.parse(exercise).body if isinstance(node, ast.FunctionDef))
    return function


def unsolved(exercise: str, language: str) -> str:
    function, lines = function_of(exercise), exercise.split("\n")
    lines[function.body[0].end_lineno : function.end_lineno] = [f"    {YOUR_CODE[language]}"]
    return "\n".join(lines)


def parts_for(parts: list[Part], language: str, audience: str) -> Iterator[tuple[str, str]]:
    for part in parts:
        if part.audience in (audience, "both") and part.kind in (language, "code", "exercise"):
            yield ("text", part.text) if part.kind == language else (part.kind, code_in(language, part.text))


def notebook(parts: list[Part], language: str, audience: str) -> str:
    cells = []
    for number, (kind, text) in enumerate(parts_for(parts, language, audience)):
        cell: dict[str, object] = {"cell_type": "markdown", "id": f"{kind}-{number}", "metadata": {}}
        if kind != "text":
            cell |= {"cell_type": "code", "execution_count": None, "outputs": []}
        if kind == "exercise":
            cell["id"] = f"exercise-{function_of(text).name}"
            text = unsolved(text, language) if audience == "lesson" else text
        cells.append(cell | {"source": text.splitlines(keepends=True)})
    whole = {"cells": cells, "metadata": METADATA, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(whole, indent=1, ensure_ascii=False, sort_keys=True) + "\n"


def page(parts: list[Part], language: str) -> str:
    blocks = (
        text if kind == "text" else f"```python\n{text}\n```" for kind, text in parts_for(parts, language, "lesson")
    )
    return (
        "\n\n".join([f"<!-- Built from notebook_sources/{GUIDE}.txt by tools/build_notebooks.py. -->", *blocks]) + "\n"
    )


def built(root: Path) -> Iterator[tuple[Path, str]]:
    for source in sorted((root / "notebook_sources").glob("*.txt")):
        german, parts = read_source(source)
        for language, name in (("en", source.stem), ("de", german)):
            file = Path(FOLDERS[language], name)
            if source.stem == GUIDE:
                yield root / "docs" / f"{file}.md", page(parts, language)
                continue
            yield root / "notebooks" / f"{file}.ipynb", notebook(parts, language, "lesson")
            if any(part.audience == "solutions" for part in parts):
                yield root / "notebooks" / "solutions" / f"{file}.ipynb", notebook(parts, language, "solutions")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--check", action="store_true")
    parser.add_argument("--root", type=Path, default=ROOT)
    options = parser.parse_args()
    files = dict(built(options.root))
    stale = [path for path, text in files.items() if not path.exists() or path.read_text(encoding="utf-8") != text]
    if options.check and stale:
        raise SystemExit(
            f"Edit notebook_sources/ and run tools/build_notebooks.py. Stale: {', '.join(map(str, stale))}"
        )
    for path in stale:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(files[path], encoding="utf-8", newline="\n")
    notebooks = {path for path in (options.root / "notebooks").rglob("*.ipynb") if path.parent.name[0] != "."}
    if orphans := notebooks - files.keys():
        raise SystemExit(f"These have no source: {', '.join(sorted(map(str, orphans)))}")


if __name__ == "__main__":
    main()
