"""Noughts and crosses. The board is nine letters, row by row, with a dot for a free cell."""

from __future__ import annotations


def is_won(board: str) -> bool:
    lines = {board[:3], board[3:6], board[6:], board[::3], board[1::3], board[2::3]}
    return bool({"xxx", "ooo"} & {*lines, board[::4], board[2:7:2]})


def moves(board: str) -> list[str]:
    mark = "x" if board.count(".") % 2 else "o"
    free = [] if is_won(board) else [cell for cell in range(9) if board[cell] == "."]
    return [board[:cell] + mark + board[cell + 1 :] for cell in free]


def ending(board: str) -> str:
    return "loss" if is_won(board) else "tie"
