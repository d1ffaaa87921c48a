"""Choosing and adding the players of a profile, on the board."""

from vollschaf._base.text import Words, joined
from vollschaf._bots.words import RUNG_NAMES
from vollschaf._modes.base import controls
from vollschaf._modes.base.views import Block, Button, Dialog
from vollschaf._people import Learner, Profile, words
from vollschaf._people.person import tidy_name
from vollschaf._records.marks import MAX_LABEL
from vollschaf._table import Refusal

MAX_LEARNERS = 40


def who_button(profile: Profile) -> Button:
    name = profile.learner.name
    return controls.button(words.PLAYING(name=name) if name else words.WHO, "who", look="link")


def dialog(profile: Profile, *, offers_duels: bool) -> Dialog:
    chosen, blocks = profile.learner, list[Block]()
    for key, learner in profile.family.learners.items():
        label = learner.name or words.NAMELESS
        buttons = [controls.button(label, "learner", {"key": key}, look="primary" if key == chosen.id else None)]
        if offers_duels and key != chosen.id and learner.name and chosen.name:
            buttons.append(controls.button(words.PLAY_AGAINST(name=label), "duel", {"key": key}, look="link"))
        blocks += [controls.form([], *buttons), controls.text(_summary(learner), "quiet")]
    # Enter presses the first button, and whoever has played without a name will most likely give their own.
    submits = [controls.button(words.ADD, "add_learner", {"is_me": False})]
    if not chosen.name:
        submits.insert(0, controls.button(words.RENAME, "add_learner", {"is_me": True}))
    blocks.append(controls.form([controls.field("text", "name", words.NAME, "", most=MAX_LABEL)], *submits))
    if chosen.name:
        name = controls.field("text", "spelling", words.NAME, chosen.name, most=MAX_LABEL)
        form = controls.form([name], controls.button(words.SAVE_NAME, "rename_learner", {"key": chosen.id}))
        blocks.append(controls.folded(words.CORRECT_NAME(name=chosen.name), form))
    return controls.dialog(words.WHO, *blocks)


def _summary(learner: Learner) -> Words:
    games, quizzes = learner.activities_of("game"), learner.activities_of("quiz")
    parts: list[Words] = [
        words.STEPS(len(learner.steps)),
        words.PUZZLES(sum(result.solved for result in learner.puzzles.values())),
        words.GAMES(len(games), won=sum(game.score == 1 for game in games)) if games else "",
        words.QUIZZES(len(quizzes)) if quizzes else "",
        words.NEXT_RUNG(name=RUNG_NAMES[learner.next_rung]),
    ]
    return joined(parts, " · ")


def add(profile: Profile, typed: str, *, is_me: bool) -> None:
    name = _name(typed)
    if len(profile.family.learners) >= MAX_LEARNERS and not profile.family.called(name):
        raise Refusal("profile_full", words.FULL(count=MAX_LEARNERS))
    profile.add(name, claim_progress=is_me)


def rename(profile: Profile, key: str, typed: str) -> None:
    name = _name(typed)
    if (other := profile.family.called(name)) and other.id != key:
        raise Refusal("name_taken", words.NAME_TAKEN(name=name))
    profile.rename(name, key)


def _name(typed: str) -> str:
    if not (name := tidy_name(typed)):
        raise Refusal("no_name", words.NO_NAME)
    return name


def empty_file_notice(profile: Profile) -> Words:
    store = profile.file.store
    return words.WAS_EMPTY(file=store.path.name) if store and store.was_empty else ""


def saving_problem(profile: Profile) -> Words:
    error, path = profile.problem, profile.path
    if error is None or path is None:
        return ""
    return words.NOT_SAVED(file=path.name, why=(getattr(error, "strerror", None) or str(error)).rstrip("."))
