"""Tables that follow from a definition, so they are worked out and not stored."""

from itertools import product

import numpy as np
import pandas as pd

SQUARES = [
    f"{row}-{column}"
    for row in ("top", "middle", "bottom")
    for column in ("left", "middle", "right")
]
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
BLANK = "b"

MONKS_VALUES = {"a1": 3, "a2": 3, "a3": 2, "a4": 3, "a5": 4, "a6": 2}
MONKS_NOISE = 0.05


def tic_tac_toe() -> pd.DataFrame:
    """Every board on which a game can end, when x moves first."""
    playing, ended = {BLANK * 9}, set()
    for player in "xoxoxoxox":
        boards = {
            board[:square] + player + board[square + 1 :]
            for board in playing
            for square in range(9)
            if board[square] == BLANK
        }
        ended |= {board for board in boards if _has_won(player, board) or BLANK not in board}
        playing = boards - ended
    rows = [[*board, "yes" if _has_won("x", board) else "no"] for board in sorted(ended)[::-1]]
    return pd.DataFrame(rows, columns=[*SQUARES, "x wins"])


def _has_won(player: str, board: str) -> bool:
    return any(board[a] == board[b] == board[c] == player for a, b, c in LINES)


def monks_1() -> pd.DataFrame:
    robots = _robots()
    return _labelled(robots, (robots.a1 == robots.a2) | (robots.a5 == 1))


def monks_2() -> pd.DataFrame:
    robots = _robots()
    return _labelled(robots, (robots == 1).sum(axis="columns") == 2)


def monks_3() -> pd.DataFrame:
    robots = _robots()
    concept = ((robots.a5 == 3) & (robots.a4 == 1)) | ((robots.a5 != 4) & (robots.a2 != 3))
    flipped = np.random.default_rng(0).permutation(len(robots)) < round(MONKS_NOISE * len(robots))
    return _labelled(robots, concept ^ flipped)


def _robots() -> pd.DataFrame:
    """The MONK's problems describe robots by six attributes. This is every such robot."""
    values = [range(1, number + 1) for number in MONKS_VALUES.values()]
    return pd.DataFrame(product(*values), columns=list(MONKS_VALUES))


def _labelled(robots: pd.DataFrame, concept: pd.Series) -> pd.DataFrame:
    return robots.assign(**{"class": concept.astype(int)})
