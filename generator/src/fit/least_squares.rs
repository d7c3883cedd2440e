//! Normal equations, and their solution by Cholesky's method.
//!
//! Linear-algebra crates choose their order of summation by processor, which would change the
//! tables. Here every sum has one order, however the work is shared among threads.

use rayon::prelude::*;

/// A vector that is mostly zeros, but for one run near its end.
pub struct Sparse {
    /// The coefficients before the run, by ascending index.
    scattered: Vec<(usize, f64)>,
    run_start: usize,
    run: Vec<f64>,
}

/// Rows that are worked on together: enough to share out, few enough to stay in cache.
const BLOCK: usize = 64;

/// The upper triangle of a sum of outer products. Each row starts at the diagonal.
pub struct Gram {
    rows: Vec<Vec<f64>>,
}

/// A lower triangle that, times its transpose, is a damped `Gram`.
pub struct Factor {
    rows: Vec<Vec<f64>>,
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    const LANES: usize = 8;
    let ((a_chunks, a_rest), (b_chunks, b_rest)) = (a.as_chunks::<LANES>(), b.as_chunks::<LANES>());
    let mut sums = [0.0; LANES];
    for (a, b) in a_chunks.iter().zip(b_chunks) {
        for lane in 0..LANES {
            sums[lane] += a[lane] * b[lane];
        }
    }
    sums.iter().sum::<f64>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f64>()
}

/// Works out one entry of `row` from the finished row for that column.
fn eliminate(row: &mut [f64], finished: &[f64]) {
    let column = finished.len() - 1;
    row[column] = (row[column] - dot(&row[..column], &finished[..column])) / finished[column];
}

impl Sparse {
    /// Rounds `dense` to single precision, and leaves it all zeros. The run lies from `tail` on.
    pub fn take(dense: &mut [f64], tail: usize) -> Sparse {
        let take = |entry: &mut f64| f64::from(std::mem::take(entry) as f32);
        let used = dense[..tail].iter_mut().enumerate().filter(|(_, entry)| **entry != 0.0);
        let scattered = used.map(|(index, entry)| (index, take(entry))).collect();
        let end = dense.iter().rposition(|&entry| entry != 0.0).map_or(tail, |last| last + 1);
        let run_start = (tail..end).find(|&index| dense[index] != 0.0).unwrap_or(end);
        Sparse { scattered, run_start, run: dense[run_start..end].iter_mut().map(take).collect() }
    }

    /// Adds the outer product with itself to the rows of a `Gram` that start at `first_row`.
    fn add_square(&self, rows: &mut [Vec<f64>], first_row: usize) {
        let add_run = |sums: &mut [f64], factor: f64, run: &[f64]| {
            sums.iter_mut().zip(run).for_each(|(sum, other)| *sum += factor * other);
        };
        let start = self.scattered.partition_point(|&(index, _)| index < first_row);
        for (at, &(index, coefficient)) in self.scattered.iter().enumerate().skip(start) {
            let Some(row) = rows.get_mut(index - first_row) else { return };
            for &(column, other) in &self.scattered[at..] {
                row[column - index] += coefficient * other;
            }
            add_run(&mut row[self.run_start - index..], coefficient, &self.run);
        }
        let skipped = first_row.saturating_sub(self.run_start);
        let rows = rows.iter_mut().skip(self.run_start.saturating_sub(first_row));
        for (row, at) in rows.zip(skipped..self.run.len()) {
            add_run(row, self.run[at], &self.run[at..]);
        }
    }
}

impl Gram {
    pub fn new(size: usize) -> Gram {
        Gram { rows: (0..size).into_par_iter().map(|row| vec![0.0; size - row]).collect() }
    }

    pub fn add(&mut self, samples: &[Sparse]) {
        self.rows.par_chunks_mut(BLOCK).with_max_len(1).enumerate().for_each(|(block, rows)| {
            samples.iter().for_each(|sample| sample.add_square(rows, block * BLOCK));
        });
    }

    /// `damping` is added to the diagonal. It must be positive, which makes the factor exist.
    pub fn factor(self, damping: f64) -> Factor {
        let column = |at: usize| (0..=at).map(|row| self.rows[row][at - row]).collect();
        let mut rows: Vec<Vec<f64>> = (0..self.rows.len()).into_par_iter().map(column).collect();
        drop(self);
        for start in (0..rows.len()).step_by(BLOCK) {
            let end = rows.len().min(start + BLOCK);
            let (block, below) = rows[start..].split_at_mut(end - start);
            for at in 0..block.len() {
                let (finished, rest) = block.split_at_mut(at);
                let row = &mut rest[0];
                finished.iter().for_each(|finished| eliminate(row, finished));
                let (diagonal, left) = row.split_last_mut().expect("a row ends at the diagonal");
                *diagonal = (*diagonal + damping - dot(left, left)).sqrt();
            }
            below
                .par_iter_mut()
                .for_each(|row| block.iter().for_each(|finished| eliminate(row, finished)));
        }
        Factor { rows }
    }
}

impl Factor {
    /// Divides `vector` by the damped Gram matrix.
    pub fn solve(&self, vector: &mut [f64]) {
        for row in &self.rows {
            eliminate(vector, row);
        }
        for (at, row) in self.rows.iter().enumerate().rev() {
            let solved = vector[at] / row[at];
            vector[at] = solved;
            for (entry, factor) in vector[..at].iter_mut().zip(row) {
                *entry -= solved * factor;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::self_play::{dice, roll};

    #[test]
    fn recovers_the_weights_of_a_linear_function() {
        let (size, mut dice) = (3 * BLOCK + 5, dice(1, 0));
        let truth: Vec<f64> = (0..size).map(|_| roll(&mut dice) - 0.5).collect();
        let (mut samples, mut solution) = (Vec::new(), vec![0.0; size]);
        for _ in 0..1000 {
            let mut coefficient = || Some(roll(&mut dice) as f32).filter(|&x| x > 0.8);
            let mut dense: Vec<f64> =
                (0..size).map(|_| coefficient().map_or(0.0, f64::from)).collect();
            let target = dot(&truth, &dense);
            solution.iter_mut().zip(&dense).for_each(|(sum, x)| *sum += target * x);
            samples.push(Sparse::take(&mut dense, BLOCK + 7));
        }
        let mut gram = Gram::new(size);
        gram.add(&samples);
        gram.factor(1e-9).solve(&mut solution);
        assert!(solution.iter().zip(&truth).all(|(found, wanted)| (found - wanted).abs() < 1e-8));
    }
}
