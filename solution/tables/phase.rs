//! How far a game has come, measured by the square root of the cells that are left.

/// Weights that change during a game are stored at this many evenly spaced phases.
pub const KNOTS: usize = 5;
/// Roots, phases and values in fine units have this many binary digits after the point.
pub const FINE_BITS: usize = 16;

/// Phases and bands are laid out for a board of at least this side. Finer ones would change too
/// much within one move for the move to be rated by its difference.
pub const SMALLEST_LAYOUT: usize = 32;

/// The square root, exact at squares and linear between them.
pub fn root(cells: usize) -> i64 {
    let whole = (1..).take_while(|side| side * side <= cells).last().unwrap_or(0);
    ((whole << FINE_BITS) + ((cells - whole * whole) << FINE_BITS) / (2 * whole + 1)) as i64
}

/// The whole root of the first knot: the model has no use below the exact values.
pub fn first_root(n: usize, exact_cells: usize) -> usize {
    ((root(exact_cells) >> FINE_BITS) as usize).min(n - 1)
}

/// The phase for each number of cells: from 0 at the first knot to `KNOTS - 1` at the last.
pub fn phases(n: usize, exact_cells: usize) -> Vec<i64> {
    let start = first_root(n, exact_cells) as i64;
    let above_first = |cells| (root(cells) - (start << FINE_BITS)).max(0);
    (0..=n * n)
        .map(|cells| {
            above_first(cells) * (KNOTS as i64 - 1) / (n.max(SMALLEST_LAYOUT) as i64 - start)
        })
        .collect()
}

/// Splits a point into the knot below it, among `knots`, and its distance from that knot.
pub fn split(point: i64, knots: usize) -> (usize, i64) {
    let below = (point >> FINE_BITS).min(knots as i64 - 2);
    (below as usize, point - (below << FINE_BITS))
}

/// Goes from `low` at distance 0 to `high` at distance 1.
pub fn blend([low, high]: [i64; 2], distance: i64) -> i64 {
    low + (((high - low) * distance) >> FINE_BITS)
}
