"""Choosing, adding and removing the players of a profile, on the board."""

from vollschaf._base.text import Words, _, joined, ngettext
from vollschaf._boards import controls
from vollschaf._boards.context import ViewerContext
from vollschaf._boards.faces import PLAYER_FACES, face_of, face_svg
from vollschaf._boards.people import Learner, Profile
from vollschaf._boards.people.person import tidy_name
from vollschaf._boards.table import Refusal
from vollschaf._boards.views import Block, Button, Dialog, Row
from vollschaf._engine.bots import RUNG_NAMES
from vollschaf._records.marks import MAX_LABEL

MAX_LEARNERS = 40


def who_button(profile: Profile) -> Button:
    name = profile.learner.name
    return controls.button(_("Playing: {name}", name=name) if name else _("Who is playing?"), "who", look="link")


def dialog(profile: Profile, *, offers_duels: bool) -> Dialog:
    chosen, blocks = profile.learner, list[Block]()
    for key, learner in profile.family.players.items():
        label = learner.name or _("No name yet")
        buttons = [controls.button(label, "learner", {"key": key}, look="primary" if key == chosen.id else None)]
        if offers_duels and key != chosen.id and learner.name and chosen.name:
            buttons.append(controls.button(_("Play against {name}", name=label), "duel", {"key": key}, look="link"))
        face = controls.picture(face_svg(face_of(profile.family, key), size=56), "")
        blocks.append(Row(kind="row", blocks=[controls.form([face], *buttons)], look="person"))
        blocks.append(controls.text(_summary(learner), "quiet"))
    blocks += [controls.text(_("Choose your face"), "heading"), _faces(profile)]
    # Enter presses the first button, and whoever has played without a name will most likely give their own.
    submits = [controls.button(_("Add a player"), "add_learner", {"is_me": False})]
    if not chosen.name:
        submits.insert(0, controls.button(_("That's my name"), "add_learner", {"is_me": True}))
    blocks.append(controls.form([controls.field("text", "name", _("Name"), "", most=MAX_LABEL)], *submits))
    if chosen.name:
        name = controls.field("text", "spelling", _("Name"), chosen.name, most=MAX_LABEL)
        form = controls.form([name], controls.button(_("Save the name"), "rename_learner", {"key": chosen.id}))
        blocks.append(controls.folded(_("Correct the name {name}", name=chosen.name), form))
        blocks.append(_removal(chosen))
    return controls.dialog(_("Who is playing?"), *blocks)


def _faces(profile: Profile) -> Row:
    chosen, pictures = face_of(profile.family, profile.key), []
    for face, (label, __) in PLAYER_FACES.items():
        picture = controls.picture(face_svg(face, size=72), label, "face", {"face": face})
        picture["pressed"] = face == chosen
        pictures.append(picture)
    return Row(kind="row", blocks=pictures, look="faces")


def _removal(learner: Learner) -> Block:
    """Only a player with a name can be removed, since the name is the way back."""
    name = learner.name
    kept = _("The games and stars are kept. Add a player called {name} to get them back.", name=name)
    confirm = controls.button(_("Yes, remove {name}", name=name), "remove_learner", {"key": learner.id}, icon="trash")
    return controls.folded(_("Remove {name}", name=name), controls.text(kept), controls.form([], confirm))


def _summary(learner: Learner) -> Words:
    games, quizzes = learner.activities_of("game"), learner.activities_of("quiz")
    parts: list[Words] = [
        ngettext("{count} step learned", "{count} steps learned", len(learner.steps)),
        ngettext(
            "{count} puzzle solved", "{count} puzzles solved", sum(result.solved for result in learner.puzzles.values())
        ),
        ngettext(
            "{won} of {count} game won",
            "{won} of {count} games won",
            len(games),
            won=sum(game.score == 1 for game in games),
        )
        if games
        else "",
        ngettext("{count} quiz finished", "{count} quizzes finished", len(quizzes)) if quizzes else "",
        _("next rival: {name}", name=RUNG_NAMES[learner.next_rung]),
    ]
    return joined(parts, " · ")


def add(context: ViewerContext, typed: str, *, is_me: bool) -> None:
    profile, name = context.profile, _name(typed)
    if len(profile.family.players) >= MAX_LEARNERS and not profile.family.called(name):
        raise Refusal("profile_full", _("A profile holds up to {count} players.", count=MAX_LEARNERS))
    if context.table and (context.table.tree.has_work() or context.table.shelf.works):
        profile.note_beginning()
    profile.add(name, claim_progress=is_me)


def rename(profile: Profile, key: str, typed: str) -> None:
    name = _name(typed)
    if (other := profile.family.called(name)) and other.id != key:
        taken = _("There is a player called {name} already.", name=name)
        removed = _("A player called {name} was removed. Add that name to bring them back.", name=name)
        raise Refusal("name_taken", removed if other.removed else taken)
    profile.rename(name, key)


def _name(typed: str) -> str:
    if not (name := tidy_name(typed)):
        raise Refusal("no_name", _("Type a name first."))
    return name


def empty_file_notice(profile: Profile) -> Words:
    store = profile.file.store
    return (
        _(
            "{file} was empty, so progress starts from the beginning. If you have a copy of the file, put it back.",
            file=store.path.name,
        )
        if store and store.was_empty
        else ""
    )
