// Chomp on a plain list of cells, to check the page by another route.

export function square(n) {
  return Array.from({ length: n * n }, (_, at) => [(at % n) + 1, Math.floor(at / n) + 1]);
}

export function bite(cells, [x, y]) {
  return cells.filter(([column, row]) => column < x || row < y);
}

export function botChoices(cells, k) {
  const isAllowed = (cell) => cells.length - bite(cells, cell).length <= k;
  return cells.length === 1 ? cells : cells.slice(1).filter(isAllowed);
}

const known = new Map();

/** Whether the spy can force a win after leaving these cells to a bot with this k. */
export function isSafe(cells, k) {
  if (cells.length <= 1) return cells.length === 1;
  const key = `${k} ${cells}`;
  if (!known.has(key)) {
    const spyWins = (left) => left.some((cell) => isSafe(bite(left, cell), k));
    known.set(
      key,
      botChoices(cells, k).every((cell) => spyWins(bite(cells, cell))),
    );
  }
  return known.get(key);
}

export function names(cells) {
  return cells.map((cell) => cell.join(" ")).sort();
}

/** Each game's moves. */
export function gamesOf(log) {
  const games = [[]];
  for (const line of log.trim().split("\n").slice(3)) {
    games.at(-1).push(line.split(" ").map(Number));
    if (line === "1 1") games.push([]);
  }
  return games.slice(0, -1);
}

/** A log of a spy that bites at random, like a bot with k = 3. It blunders, and loses often. */
export function carelessLog(n, k, m, games) {
  let seed = 2021;
  const pick = (moves) => moves[(seed = (seed * 48_271) % 2_147_483_647) % moves.length];
  const lines = ["2", `${n} ${k} ${m}`, games];
  for (let game = 0; game < games; game++) {
    for (let cells = square(n), turn = game; cells.length > 0; turn++) {
      const move = pick(botChoices(cells, turn % 2 === 0 ? 3 : k));
      lines.push(move.join(" "));
      cells = bite(cells, move);
    }
  }
  return `${lines.join("\n")}\n`;
}
