"""Each claim is checked with the public rules, a flood fill and plain minimax, and nothing of the coach's."""

import re
from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from support.engine import scattered
from support.games import seeds

import vollschaf as vs
from vollschaf._engine.coach import reason_against, reason_for
from vollschaf._engine.coach.explaining import explain
from vollschaf._engine.coach.sentences import SENTENCES, reason_sentence
from vollschaf._rules import Rules

COLOURS = ("Red", "Blue", "Black", "White")


def free(position):
    return position.cells - set(position.stacks)


def room(position, cell):
    return vs.hexes.flood_fill(cell, free(position)) - {cell}


def tall(position, seats):
    return [cell for cell, (seat, sheep) in position.stacks.items() if seat in seats and sheep > 1]


def reach(position, seats):
    return set().union(*(room(position, cell) for cell in tall(position, seats)))


def others(position, seat):
    return set(range(position.players)) - {seat}


def exits(position, cell):
    return free(position).intersection(vs.hexes.neighbours(cell))


def is_nearest(position, seat, cell):
    def steps(seats):
        ways = (vs.hexes.breadth_first(stack, cell, free(position)) for stack in tall(position, seats))
        return min((len(way) for way in ways if way), default=9999)

    return cell in free(position) and steps({seat}) < steps(others(position, seat))


@cache
def best_play(position, seat):
    """The result (1, 0 or -1) and the lead."""
    if position.to_move is None:
        winners, pastures = position.outcome().winners, [score.pastures for score in position.scores()]
        return -1 if seat not in winners else int(len(winners) == 1), pastures.pop(seat) - max(pastures)
    choose = max if position.to_move == seat else min
    return choose(best_play(position.after(move), seat) for move in position.legal_moves())


def holds(code, sentence, cells, before, move, better):
    """The numbers and colours are read from the sentence, as a child would."""
    seat, after = before.to_move, before.after(move)
    ideal = before.after(better) if better else None
    numbers = [int(number) for number in re.findall(r"\d+", sentence)]
    named = next((number for number, colour in enumerate(COLOURS) if colour in sentence), None)
    first, rest, lit = cells[0], set(cells[1:]), set(cells)

    def penned(position, owner):
        sheep, space = (*numbers, 0)[:2]
        stack_is_there = position.stacks.get(first) == (owner, sheep)
        return stack_is_there and room(position, first) == rest and len(rest) == space < sheep - 1

    def replies():
        assert after.to_move == named != seat
        return map(after.after, after.legal_moves())

    def sealed(position):
        rivals = others(before, seat)
        ours_alone = reach(position, {seat}) & reach(before, rivals) - reach(position, rivals)
        return position.phase != "placing" and lit <= ours_alone

    def top():
        return best_play(before, seat)

    counted = numbers == [len(lit)]
    claims = {
        "shut_in no_room": lambda: penned(after, seat),
        "lets_shut_in lets_squeeze": lambda: any(penned(reply, seat) for reply in replies()),
        "shuts_in squeezes": lambda: named != seat and penned(after, named) and room(before, first) != rest,
        "missed_shuts_in missed_squeezes": lambda: named != seat and penned(ideal, named) and not penned(after, named),
        "abandons": lambda: counted and named == seat and lit <= reach(before, {seat}) - reach(after, {seat}),
        "lets_seal": lambda: (
            counted and any(lit <= reach(after, {seat}) & free(reply) - reach(reply, {seat}) for reply in replies())
        ),
        "seals": lambda: counted and sealed(after),
        "missed_seals": lambda: counted and named == seat and sealed(ideal),
        "gains_ground": lambda: counted and all(is_nearest(after, named, cell) for cell in lit),
        "gives_ground": lambda: (
            counted and all(is_nearest(ideal, named, cell) and not is_nearest(after, named, cell) for cell in lit)
        ),
        "too_few too_many": lambda: (
            better == vs.Split(move.origin, move.target, numbers[0])
            and (move.sheep < better.sheep) == (code == "too_few")
        ),
        "few_exits open_meadow": lambda: (
            after.stacks[first] == (seat, numbers[0]) and exits(after, first) == rest and len(rest) == numbers[1]
        ),
        "open_start": lambda: first == move.cell and [len(exits(after, first))] == numbers,
        "escapes": lambda: (
            first == move.origin and [before.stacks[first].sheep] == numbers and len(exits(before, first)) == 1
        ),
        "joins_herd": lambda: counted and move.target in lit and lit in after.herds(seat),
        "missed_herd": lambda: counted and lit in ideal.herds(seat) and top()[1] == best_play(after, seat)[1] == 0,
        "only_move": lambda: before.legal_moves() == [move],
        "wins": lambda: named == seat and best_play(after, seat)[0] == 1,
        "best": lambda: best_play(after, seat) == top(),
        "gives_up_win gives_up_draw": lambda: best_play(after, seat)[0] < top()[0] == (code == "gives_up_win"),
        "costs": lambda: [top()[1] - best_play(after, seat)[1]] == numbers,
        "seems_to_cost seems_fine": lambda: re.search("seems|looks", sentence),
        "not_judged improves": lambda: False,
        "tile": lambda: lit == set(move.cells),
    }
    assert set(" ".join(claims).split()) == set(SENTENCES)
    return next(claim() for codes, claim in claims.items() if code in codes.split())


def moments(seed):
    rng = Random(seed)
    players = rng.choice([2, 2, 3, 4])
    victory = rng.choice(["pastures", "pastures", "last_move"]) if players == 2 else "pastures"
    position = vs.Position.empty(players, rules=Rules(rng.randint(4, 12), rng.randint(1, 3), victory))
    while moves := position.legal_moves():
        move = rng.choice(moves)
        yield position, move, rng.choice(moves)
        position = position.after(move)


def check_facts(seed):
    codes = set()
    for position, move, other in moments(seed):
        against = None if position.phase == "laying" else reason_against(position, move, other)
        for reason in filter(None, (reason_for(position, move), against)):
            sentence = reason_sentence(reason, position.to_move).read("en")
            assert holds(reason.code, sentence, reason.cells, position, move, other), (position, move, other, sentence)
            codes.add(reason.code)
    return codes


@given(seeds)
@settings(max_examples=25)
@pytest.mark.slow
def test_facts_hold_for_any_two_moves(seed):
    check_facts(seed)


@pytest.mark.slow
def test_every_sentence_is_met_and_what_is_called_proved_is_so():
    codes = set().union(*map(check_facts, range(30)))
    for seed in range(100):
        position = scattered(seed, free=4 + seed % 2)
        for move in position.legal_moves():
            said, seat = explain(position, move), position.to_move
            assert holds(said.reason, said.text, said.cells, position, move, said.better), (position, move, said)
            top, own = best_play(position, seat), best_play(position.after(move), seat)
            assert (said.exact, said.cost, said.better is None) == (True, top[1] - own[1], top == own)
            assert said.better is None or best_play(position.after(said.better), seat) == top
            codes.add(said.reason)
    assert set(SENTENCES) - codes <= {"seems_to_cost", "gives_up_draw", "not_judged", "improves"}


@pytest.mark.parametrize("language", ["en", "de"])
def test_no_sentence_names_a_cell(language):
    for code, sentence in SENTENCES.items():
        text = sentence(count=2, room=3, name="A", rival="B").read(language)
        assert not re.search(r"\d, ?-?\d|[{}]", text), code
