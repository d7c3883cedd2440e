"""Step 1 of docs/editorial.md: small bites. simple.cpp plays the same games.

The spy lists the moves that paint at most three cells. With 2^b or more of
them, the next b bits of the message are the number of the move to play.
It does not try to win. To score more, waste no move of the list, prefer
small moves, and plan the endgame.

    chomp-judge run -- python3 simple.py
"""

Move = tuple[int, int]  # column and row, both from 1

LARGEST_BITE = 3


def options(heights: list[int]) -> list[Move]:
    """List the spy's moves. Both runs must get the same list."""
    moves = []
    for x, height in enumerate(heights, 1):
        # A column deep inside a flat stretch has no small move.
        if height == 0 or heights[x - 1 + LARGEST_BITE] == height:
            continue
        cells, end = 0, x
        for y in range(height, 0, -1):
            while heights[end] >= y:
                end += 1
            cells += end - x + 1
            if cells > LARGEST_BITE:
                break
            if x > 1 or y > 1:
                moves.append((x, y))
    return moves or [(1, 1)]


def bits_carried(moves: list[Move]) -> int:
    return len(moves).bit_length() - 1


def new_board(n: int) -> list[int]:
    """Return the height of each column, with a few empty ones past the edge."""
    return [n] * n + [0] * LARGEST_BITE


def paint(heights: list[int], x: int, y: int) -> None:
    while heights[x - 1] >= y:
        heights[x - 1] = y - 1
        x += 1


def read_move() -> Move:
    x, y = input().split()
    return int(x), int(y)


def spy(n: int, message: str) -> None:
    sent = game = 0
    while sent < len(message):
        heights = new_board(n)
        spy_moves = game % 2 == 0
        while heights[0] > 0:
            if spy_moves:
                moves = options(heights)
                count = bits_carried(moves)
                bits = message[sent : sent + count].ljust(count, "0")
                sent += count
                x, y = moves[int("0" + bits, 2)]
                print(f"{x} {y}", flush=True)  # Unflushed, the bot never sees it.
            else:
                x, y = read_move()
            paint(heights, x, y)
            spy_moves = not spy_moves
        game += 1
    if game % 2 == 1:
        read_move()  # The bot has already opened the next game.
    print(0, flush=True)


def receiver(n: int, m: int) -> None:
    pieces = []
    for game in range(int(input())):
        heights = new_board(n)
        spy_moves = game % 2 == 0
        while heights[0] > 0:
            move = read_move()
            if spy_moves:
                moves = options(heights)
                if count := bits_carried(moves):
                    pieces.append(f"{moves.index(move):0{count}b}")
            paint(heights, *move)
            spy_moves = not spy_moves
    print("".join(pieces)[:m], flush=True)


def main() -> None:
    run = int(input())
    n, _k, m = map(int, input().split())
    if run == 1:
        spy(n, input().strip())
    else:
        receiver(n, m)


if __name__ == "__main__":
    main()
