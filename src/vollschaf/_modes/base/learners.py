"""Choosing and adding the players of a profile, on the board."""

from unicodedata import normalize

from vollschaf._base.text import Words, joined
from vollschaf._bots.words import RUNG_NAMES
from vollschaf._modes.base import controls
from vollschaf._modes.base.views import Block, Button, Dialog
from vollschaf._people import Learner, Profile, words
from vollschaf._records.marks import MAX_LABEL, valid_label
from vollschaf._table import Refusal

MAX_LEARNERS = 40


def who_button(profile: Profile) -> Button:
    name = profile.learner.name
    return controls.button(words.PLAYING(name=name) if name else words.WHO, "who", look="link")


def dialog(profile: Profile) -> Dialog:
    blocks: list[Block] = []
    for key, learner in profile.family.learners.items():
        label = learner.name or words.NAMELESS
        choose = controls.button(label, "learner", {"key": key}, look="primary" if key == profile.key else None)
        blocks += [controls.form([], choose), controls.text(_summary(learner), "quiet")]
    name = controls.field("text", "name", words.NAME, "", most=MAX_LABEL)
    add, rename = controls.button(words.ADD, "add_learner"), controls.button(words.RENAME, "rename_learner")
    kept = controls.text(words.KEPT_IN(file=profile.path and profile.path.name), "quiet")
    # Enter presses the first, and who has played without a name will most likely give their own.
    submits = (add, rename) if profile.learner.name else (rename, add)
    return controls.dialog(words.WHO, *blocks, controls.form([name], *submits), kept)


def _summary(learner: Learner) -> Words:
    parts: list[Words] = [
        words.STEPS(len(learner.steps)),
        words.PUZZLES(sum(result.solved for result in learner.puzzles.values())),
        words.GAMES(len(learner.games), won=sum(game.score == 1 for game in learner.games)) if learner.games else "",
        words.QUIZZES(len(learner.quizzes)) if learner.quizzes else "",
        words.NEXT_RUNG(name=RUNG_NAMES[learner.next_rung]),
    ]
    return joined(parts, " · ")


def add(profile: Profile, typed: str) -> None:
    name = _name(typed)
    if len(profile.family.learners) >= MAX_LEARNERS and not profile.key_of(name):
        raise Refusal("profile_full", words.FULL(count=MAX_LEARNERS))
    profile.add(name)


def rename(profile: Profile, typed: str) -> None:
    name = _name(typed)
    if profile.key_of(name) not in (None, profile.key):
        raise Refusal("name_taken", words.NAME_TAKEN(name=name))
    profile.rename(name)


def _name(typed: str) -> str:
    name = valid_label(" ".join(normalize("NFC", typed).split()))
    if not name:
        raise Refusal("no_name", words.NO_NAME)
    return name


def saving_problem(profile: Profile) -> Words:
    error, path = profile.problem, profile.path
    if error is None or path is None:
        return ""
    return words.NOT_SAVED(file=path.name, why=(getattr(error, "strerror", None) or str(error)).rstrip("."))
