"""Programs keep working. released_names.txt lists the names that a release's manual and notebooks have shown."""

import ast
import inspect
import re
from pathlib import Path

import pytest
import traitlets
from anywidget import AnyWidget

import vollschaf as vs
from vollschaf import env
from vollschaf._cli import _parser

SMALL = vs.Position.parse("0,0:r3../0,1:..b2 2 r")


def signature(function):
    parameters = inspect.signature(function).parameters.values()
    return str(inspect.Signature([p.replace(annotation=p.empty) for p in parameters if p.name != "self"]))


def members(label, value):
    """What `value` has beyond the classes of other libraries that it is built on."""
    kind = value if inspect.isclass(value) else type(value)
    ours = [base for base in kind.__mro__ if base.__module__.startswith("vollschaf")]
    names = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    if isinstance(value, AnyWidget):
        is_trait = {name for name in names if isinstance(getattr(kind, name, None), traitlets.TraitType)}
        names = is_trait | (names - set(dir(AnyWidget)))
    elif value is not kind:
        names |= set(getattr(value, "__dict__", ()))
    for name in sorted(names):
        if name[0].islower():
            member = getattr(kind, name, None)
            yield f"{label}.{name}{signature(member) if inspect.isfunction(member) else ''}"


def exports(module):
    for name in module.__all__:
        value, label = getattr(module, name), f"{module.__name__}.{name}"
        if inspect.isclass(value) and issubclass(value, Exception):
            yield f"{label} is a {'ValueError' if issubclass(value, ValueError) else value.__base__.__name__}"
            yield from (f"{label} for {reason}" for reason in getattr(value, "MESSAGES", ()))
        elif inspect.isclass(value) and value.__module__.startswith("vollschaf"):
            yield label if value is vs.Position else label + signature(value)
            yield from members(label, value)
        else:
            yield label + (signature(value) if inspect.isfunction(value) else "")


def returned_values(folder):
    (folder / "anna.py").write_text("def champion(position):\n    return position.legal_moves()[0]\n")
    blunder, quiz = vs.Game(vs.Position.parse("0,0:.r6..../0,2:b1b1b1b1b1b1b1 2 r")), vs.quiz("slide")
    blunder.play("1,0>0,0:5")
    report = vs.report(blunder, nodes=1000)
    results = vs.tournament({"a": "easy", "b": lambda position: None}, games=2, fields=[SMALL], workers=0)
    puzzles, tree, analysis = vs.play_puzzle(), vs.game_tree(SMALL), vs.analyse(SMALL, nodes=100)
    puzzles.solved = [puzzles.puzzle]
    return {
        "position.stacks[]": SMALL.stacks[0, 0],
        "position.sight_lines()[]": SMALL.sight_lines((0, 0))[0],
        "position.why_illegal()": SMALL.why_illegal("@0,0"),
        "draw()": vs.draw(SMALL),
        "bot()": vs.bot("easy"),
        "solve()": vs.solve(SMALL),
        "analyse()": analysis,
        "analyse().moves[]": analysis.moves[0],
        "check()": vs.check("distance", vs.hexes.distance),
        "game_tree()": tree,
        "game_tree().root": tree.root,
        "worksheet()": vs.worksheet([SMALL]),
        "tournament()": results,
        "tournament().standings[]": results.standings[0],
        "tournament().games[]": results.games[0],
        "tournament().forfeits[]": results.forfeits[0],
        "env().unwrapped": env.env().unwrapped,
        "play()": vs.play(),
        "play_puzzle()": puzzles,
        "play_puzzle().results[]": puzzles.results[puzzles.solved[0]],
        "explore_hexes()": vs.explore_hexes(),
        "grid()": vs.grid(),
        "trace()": vs.trace(lambda: None),
        "explain()": vs.explain(SMALL, SMALL.legal_moves()[0], nodes=100),
        "report()": report,
        "report().mistakes[]": report.mistakes[0],
        "load_bots()": vs.load_bots(folder),
        "tournament().grades()": results.grades(),
        "quiz()": quiz,
        "quiz().tasks[]": quiz.tasks[0],
        "classroom()": vs.classroom(folder / "class"),
    }


def command_line():
    for name, command in _parser()._subparsers._group_actions[0].choices.items():
        yield from (f"$ vollschaf {name} {(action.option_strings or [action.dest])[-1]}" for action in command._actions)


def public_names(folder):
    for module in (vs, vs.hexes, vs.puzzles, env):
        yield from exports(module)
    for label, value in returned_values(folder).items():
        yield from members(label, value)
        if isinstance(value, AnyWidget):
            value.close()
    yield from command_line()


def parameters(line):
    """The name that a line is about, and its parameters as (name, default) in order and as keywords."""
    found = re.fullmatch(r"(.*\w)\((.*)\)", line)
    if not found:
        return line, [], {}
    arguments = ast.parse(f"def f({re.sub('<.*?>', '...', found[2])}): pass").body[0].args
    ordered = [*arguments.posonlyargs, *arguments.args]
    defaults = [None] * (len(ordered) - len(arguments.defaults)) + arguments.defaults + arguments.kw_defaults
    pairs = [(one.arg, d and ast.unparse(d)) for one, d in zip(ordered + arguments.kwonlyargs, defaults, strict=True)]
    starred = [(sign, "any") for sign, has in (("*", arguments.vararg), ("**", arguments.kwarg)) if has]
    return found[1], pairs[: len(ordered)], dict(pairs + starred)


def still_works(released, today):
    (_, old_order, old), (_, new_order, new) = parameters(released), parameters(today)
    added = new.keys() - old.keys()
    return new_order[: len(old_order)] == old_order and old.items() <= new.items() and all(map(new.get, added))


@pytest.mark.parametrize("today", ["f(b, a=1)", "f(a)", "f(a, b=2)", "f(a, *, b=1)", "f(a, b=1, *, c)"])
def test_a_changed_signature_is_noticed(today):
    assert still_works("f(a, b=1)", "f(a, b=1, *, c=None)")
    assert not still_works("f(a, b=1)", today)


@pytest.mark.slow
def test_every_name_that_a_release_showed_takes_the_same_calls_unless_the_changelog_names_it(tmp_path):
    today = {parameters(line)[0]: line for line in public_names(tmp_path)}
    changelog = (Path(__file__).parents[2] / "CHANGELOG.md").read_text(encoding="utf-8")
    broken = []
    for line in Path(__file__).with_name("released_names.txt").read_text(encoding="utf-8").splitlines():
        name = parameters(line)[0]
        if not (name in today and still_works(line, today[name])) and f"`{name}`" not in changelog:
            broken.append(line)
    assert broken == []
