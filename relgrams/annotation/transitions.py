"""Greedy decoding of spaCy's two transition systems, a passage at a time.

The parser is the non-monotonic arc-eager system of Honnibal and Johnson (2015), with a move that breaks
sentences. The entity recognizer begins, continues and ends spans. A state is scored from a few of its tokens.
"""

from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt
from numba import njit

from relgrams.annotation.boundaries import CONTINUES, MAY_START, STARTS
from relgrams.annotation.layers import find
from relgrams.annotation.products import Floats, pack
from relgrams.annotation.tokens import Indices

NONE = -1
SHIFT, REDUCE, LEFT, RIGHT, BREAK = range(5)
BEGIN, INSIDE, LAST, UNIT, OUTSIDE = range(5)
PARSER_MOVES, ENTITY_MOVES = "SDLRB", "BILUO"
"""spaCy's letters for the moves above."""


class Scorer(NamedTuple):
    """The weights that score a state. A hidden unit is the greater of two pieces."""

    lower: Floats
    """From a token's vector to what it adds to the pieces in each of a state's slots."""
    empty: Floats
    """What each slot adds when it holds no token."""
    bias: Floats
    upper: Floats
    """From the hidden units to the actions."""
    upper_bias: Floats
    moves: Indices
    """Each action's move, or `NONE` if it is never taken."""
    labels: Indices
    """Each action's label."""


def read_scorer(pipe: Any, letters: str) -> tuple[Scorer, list[str]]:
    """The scorer of spaCy's parser or entity recognizer, and the names of its labels."""
    narrow, upper = find(pipe.model, "linear")
    lower = pipe.model.get_ref("lower")
    slots, _, _, inputs = lower.get_param("W").shape
    weights = lower.get_param("W").transpose(3, 0, 2, 1).reshape(inputs, -1).astype(np.float64)
    # The narrowing layer's bias reaches only the slots that hold a token: add it to all, take it off the empty.
    shift = (narrow.get_param("b") @ weights).reshape(slots, -1)
    actions = [pipe.moves.get_class_name(n).partition("-") for n in range(pipe.moves.n_moves)]
    names = sorted({label for _, _, label in actions})
    unused = pipe.model.attrs["unseen_classes"]
    moves = [
        NONE if n in unused or move not in letters or (move == "U" and not label) else letters.index(move)
        for n, (move, _, label) in enumerate(actions)
    ]
    floats = (
        pack(narrow.get_param("W").T @ weights),
        lower.get_param("pad")[0].transpose(0, 2, 1).reshape(slots, -1) - shift,
        lower.get_param("b").T.ravel() + shift.sum(axis=0),
        upper.get_param("W"),
        upper.get_param("b"),
    )
    labels = [names.index(label) for _, _, label in actions]
    return Scorer._make(
        [*(np.ascontiguousarray(a, np.float32) for a in floats), *np.array([moves, labels])]
    ), names


@njit(cache=True, fastmath=True)
def _best_action(
    scorer: Scorer, parts: Floats, slots: Indices, allowed: npt.NDArray[np.bool_], label: int, pieces: Floats
) -> int:
    """The best action whose move is allowed, and whose label is `label` unless that is `NONE`."""
    size, hidden = len(pieces), len(pieces) // 2
    for n in range(size):
        pieces[n] = scorer.bias[n]
    for slot, token in enumerate(slots):
        part = scorer.empty[slot] if token == NONE else parts[token, slot * size : (slot + 1) * size]
        for n in range(size):
            pieces[n] += part[n]
    second = pieces[hidden:]
    for n in range(hidden):
        pieces[n] = max(pieces[n], second[n])
    best, best_score = NONE, np.float32(0)
    for action, move in enumerate(scorer.moves):
        if move != NONE and allowed[move] and (label == NONE or label == scorer.labels[action]):
            score = scorer.upper_bias[action]
            for n in range(hidden):
                score += scorer.upper[action, n] * pieces[n]
            if best == NONE or score > best_score:
                best, best_score = action, score
    return best


@njit(cache=True)
def parse_passage(
    scorer: Scorer, parts: Floats, starts: npt.NDArray[np.int8], heads: Indices, labels: Indices
) -> None:
    """Fill in each token's head within the passage and its label, both `NONE` for a root.

    `starts` comes in with what the punctuation says, and goes out with the parser's breaks.
    """
    size = len(starts)
    # Both have their top at the end, above enough `NONE`s that looking down needs no check.
    stack, depth = np.full(size + 3, NONE), 0
    buffer, waiting = np.full(size + 2, NONE), size
    for token in range(size):
        buffer[size + 1 - token] = token
    # Each token's latest children, and the right child that its head had before it. The last entry is `NONE`'s.
    left, right, sibling = np.full(size + 1, NONE), np.full(size + 1, NONE), np.full(size + 1, NONE)
    sent_back = np.zeros(size + 1, np.bool_)
    slots, allowed, pieces = np.empty(8, np.int64), np.empty(5, np.bool_), np.empty_like(scorer.bias)
    heads[:] = labels[:] = NONE
    while depth or waiting:
        top, front, behind = stack[depth + 2], buffer[waiting + 1], buffer[waiting]
        slots[0], slots[1], slots[2], slots[3], slots[4] = front, behind, top, stack[depth + 1], stack[depth]
        slots[5], slots[6], slots[7] = left[front], left[top], right[top]
        joins = waiting > 0 and starts[front] != STARTS
        allowed[SHIFT] = depth == 0 or (waiting > 1 and joins and not sent_back[front])
        allowed[REDUCE] = depth > 1 or (depth == 1 and (waiting == 0 or starts[front] != CONTINUES))
        allowed[LEFT] = allowed[RIGHT] = depth > 0 and joins
        allowed[BREAK] = waiting > 1 and behind == front + 1 and starts[behind] == MAY_START
        action = _best_action(scorer, parts, slots, allowed, NONE, pieces)
        move = scorer.moves[action]
        if move == BREAK:
            starts[behind] = STARTS
        elif move == REDUCE:
            if heads[top] == NONE and depth > 1:
                waiting += 1
                buffer[waiting + 1], sent_back[top] = top, True
            depth -= 1
        elif move == LEFT:
            if heads[top] != NONE:
                right[heads[top]] = sibling[top]
            heads[top], labels[top], left[front], sent_back[front] = front, scorer.labels[action], top, False
            depth -= 1
        else:
            if move == RIGHT:
                heads[front], labels[front] = top, scorer.labels[action]
                sibling[front], right[top] = right[top], front
            depth, waiting = depth + 1, waiting - 1
            stack[depth + 2] = front


@njit(cache=True)
def recognize_passage(scorer: Scorer, parts: Floats, firsts: npt.NDArray[np.bool_], actions: Indices) -> None:
    """Fill in the entity recognizer's action at each token. No entity runs into a sentence's first token."""
    slots, allowed, pieces = np.empty(3, np.int64), np.empty(5, np.bool_), np.empty_like(scorer.bias)
    begun = label = NONE
    for token in range(len(firsts)):
        inside, more = begun != NONE, token + 1 < len(firsts) and not firsts[token + 1]
        slots[0], slots[1], slots[2] = token, begun, token - 1 if inside else NONE
        allowed[BEGIN], allowed[INSIDE], allowed[LAST] = more and not inside, more and inside, inside
        allowed[UNIT] = allowed[OUTSIDE] = not inside
        action = actions[token] = _best_action(scorer, parts, slots, allowed, label, pieces)
        if scorer.moves[action] == BEGIN:
            begun, label = token, scorer.labels[action]
        elif scorer.moves[action] == LAST:
            begun = label = NONE
