//! The rules on plain column heights. The verifier shares no move code with the solver.

pub type Heights = Vec<u8>;

pub fn cells(heights: &[u8]) -> usize {
    heights.iter().map(|&height| usize::from(height)).sum()
}

/// What is left after naming column `x` and row `y`, both from 0.
pub fn bite(heights: &[u8], x: usize, y: u8) -> Heights {
    let cut = |(column, &height): (usize, &u8)| if column < x { height } else { height.min(y) };
    heights.iter().enumerate().map(cut).take_while(|&height| height > 0).collect()
}

/// For each cell but the poison, its bit in a move mask and what naming it leaves.
pub fn successors(heights: &[u8]) -> impl Iterator<Item = (usize, Heights)> {
    let columns = heights.iter().enumerate();
    let all = columns.flat_map(move |(x, &height)| (0..height).map(move |y| bite(heights, x, y)));
    all.enumerate().skip(1)
}

/// Those successors that a bot limited to `k` cells can make.
pub fn replies(heights: &[u8], k: usize) -> impl Iterator<Item = (usize, Heights)> {
    let before = cells(heights);
    successors(heights).filter(move |(_, left)| before - cells(left) <= k)
}

/// Visits `heights` and all that extend it to at most `n` columns by at most `spare` cells.
pub fn for_each_extension<E>(
    heights: &mut Heights,
    n: usize,
    spare: usize,
    visit: &mut impl FnMut(&[u8]) -> Result<(), E>,
) -> Result<(), E> {
    visit(heights)?;
    let tallest = if heights.len() < n { spare.min(heights[heights.len() - 1].into()) } else { 0 };
    for height in 1..=tallest {
        heights.push(height as u8);
        for_each_extension(heights, n, spare - height, visit)?;
        heights.pop();
    }
    Ok(())
}
