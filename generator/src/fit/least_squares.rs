//! Normal equations, and their solution by Cholesky's method.
//!
//! Linear-algebra crates choose their order of summation by processor, which would change the
//! tables. Here every sum has one order, however the work is shared among threads.

use rayon::prelude::*;

/// Coefficients by ascending index.
pub type Sparse = Vec<(u32, f32)>;

/// Rows that are worked on together: enough to share out, few enough to stay in cache.
const BLOCK: usize = 32;

/// The lower triangle of a sum of outer products.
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

impl Gram {
    pub fn new(size: usize) -> Gram {
        Gram { rows: (1..=size).into_par_iter().map(|length| vec![0.0; length]).collect() }
    }

    pub fn add(&mut self, samples: &[Sparse]) {
        self.rows.par_chunks_mut(BLOCK).with_max_len(1).enumerate().for_each(|(block, rows)| {
            let first_row = block * BLOCK;
            for sample in samples {
                let start = sample.partition_point(|&(index, _)| (index as usize) < first_row);
                for (at, &(index, coefficient)) in sample.iter().enumerate().skip(start) {
                    let Some(row) = rows.get_mut(index as usize - first_row) else { break };
                    for &(column, other) in &sample[..=at] {
                        row[column as usize] += f64::from(coefficient) * f64::from(other);
                    }
                }
            }
        });
    }

    /// `damping` is added to the diagonal. It must be positive, which makes the factor exist.
    pub fn factor(self, damping: f64) -> Factor {
        let mut rows = self.rows;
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
        let mut sample = || -> Sparse {
            (0..size as u32)
                .map(|index| (index, roll(&mut dice) as f32))
                .filter(|&(_, x)| x > 0.8)
                .collect()
        };
        let samples: Vec<Sparse> = (0..1000).map(|_| sample()).collect();
        let mut solution = vec![0.0; size];
        for sample in &samples {
            let target: f64 =
                sample.iter().map(|&(index, x)| truth[index as usize] * f64::from(x)).sum();
            sample.iter().for_each(|&(index, x)| solution[index as usize] += target * f64::from(x));
        }
        let mut gram = Gram::new(size);
        gram.add(&samples);
        gram.factor(1e-9).solve(&mut solution);
        assert!(solution.iter().zip(&truth).all(|(found, wanted)| (found - wanted).abs() < 1e-8));
    }
}
