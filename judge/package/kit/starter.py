"""A solution to start from. The spy always moves in the top unpainted row.

If that row has at least 2^b cells, the next b bits of the message choose the column.
"""


def bits_carried(widths: "list[int]") -> int:
    return widths[-1].bit_length() - 1


def paint(widths: "list[int]", x: int, y: int) -> None:
    """Play a move. `widths` has the length of each row that is not empty, from the bottom."""
    for row in range(y - 1, len(widths)):
        widths[row] = min(widths[row], x - 1)
    while widths and widths[-1] == 0:
        widths.pop()


def send(n: int, message: str) -> None:
    sent = game = 0
    while sent < len(message):
        widths = [n] * n
        is_spys_turn = game % 2 == 0
        while widths:
            if is_spys_turn:
                count = bits_carried(widths)
                bits = message[sent : sent + count].ljust(count, "0")
                sent += count
                x, y = 1 + int("0" + bits, 2), len(widths)
                print(f"{x} {y}", flush=True)  # Unflushed, the bot never sees it.
            else:
                x, y = map(int, input().split())
            paint(widths, x, y)
            is_spys_turn = not is_spys_turn
        game += 1
    print(0, flush=True)


def receive(n: int, m: int) -> None:
    pieces = []
    for game in range(int(input())):
        widths = [n] * n
        is_spys_turn = game % 2 == 0
        while widths:
            x, y = map(int, input().split())
            count = bits_carried(widths)
            if is_spys_turn and count > 0:
                pieces.append(f"{x - 1:0{count}b}")
            paint(widths, x, y)
            is_spys_turn = not is_spys_turn
    print("".join(pieces)[:m], flush=True)


def main() -> None:
    run = int(input())
    n, _k, m = map(int, input().split())
    if run == 1:
        send(n, input().strip())
    else:
        receive(n, m)


if __name__ == "__main__":
    main()
