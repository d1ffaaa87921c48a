"""A game as one HTML page that needs no network."""

from html import escape
from importlib.resources import files
from string import Template

from vollschaf._drawing.position_scene import position_scene
from vollschaf._drawing.svg import paint_svg
from vollschaf._records import Game
from vollschaf._text import game as words
from vollschaf._text import in_language, joined, valid_language


def game_page(game: Game, language: str) -> str:
    language = valid_language(language)

    def say(text: object) -> str:
        return escape(in_language(text, language))

    names = words.player_names(game.names)
    line = game._tree.line()
    frames, entries = [], []
    for node in line:
        scene = position_scene(node.position, node.move)
        scene.show_marks(node.marks)
        scene.in_view |= line[-1].position.cells
        mover = node.parent.position.to_move if node.parent else None
        happened = words.move_sentence(node.move, names[mover]) if node.move and mover is not None else words.START
        result = words.situation(node.position, names) if node.position.to_move is None else ""
        caption = joined([happened, result])
        frames.append(
            f"<figure>{paint_svg(scene, in_language(caption, language))}"
            f"<figcaption><b>{say(caption)}</b><p>{escape(node.comment)}</p></figcaption></figure>"
        )
        entry = joined([f"{node.ply}.", words.move_entry(node.move)]) if node.move else words.START
        entries.append(f"<li><button>{say(entry)}</button></li>")
    template = Template(files(__package__).joinpath("game_page.html").read_text(encoding="utf-8"))
    return template.substitute(
        language=language,
        title=say(joined(["Voll Schaf:", joined(names, " – ")])),
        frames="\n".join(frames),
        entries="".join(entries),
        last_ply=len(line) - 1,
        first=say(words.FIRST),
        previous=say(words.PREVIOUS),
        next=say(words.NEXT),
        last=say(words.LAST),
        move=say(words.MOVE),
        record=escape(game.notation()),
        record_title=say(words.RECORD),
    )
