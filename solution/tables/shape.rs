//! The model's view of the board as a whole: a quadratic form in its coarse profile.
//!
//! Windows see ten steps, but what a cell is worth also depends on whether its part of the
//! boundary is ahead of the rest or behind it.

use super::phase::{FINE_BITS, KNOTS, SMALLEST_LAYOUT, blend};
use super::section::Section;
use crate::{Error, Staircase};

/// The profile has 13 overlapping bands of diagonals, then a constant for the linear terms.
pub const BANDS: usize = 14;
const MIDDLE_BAND: usize = 6;
const CONSTANT: usize = BANDS - 1;
/// Cell `(x, y)` lies on diagonal `MAIN_DIAGONAL + x - y`, which leaves room for the outer bands.
pub const MAIN_DIAGONAL: usize = 128;

type Profile = [i64; BANDS];
/// By diagonal: running totals of running totals of what one cell on it is worth, in fine units.
pub type Prices = [i64; 2 * MAIN_DIAGONAL];

/// Where the bands lie. A cell counts `spacing` in the middle of a band, and 0 at its edges.
#[cfg_attr(not(single_file), derive(Clone))]
pub struct Bands {
    /// The diagonals from one band's middle to the next: enough for the bands to span the board.
    spacing: usize,
    /// By diagonal and band: what one cell on each diagonal up to this one counts. A column is the
    /// difference of two entries. Four bands share a word, so that they add at once.
    totals: [[u64; 4]; 2 * MAIN_DIAGONAL],
}

impl Bands {
    /// For tables of this `n`.
    pub fn new(n: usize) -> Bands {
        let spacing = (n.max(SMALLEST_LAYOUT) + MIDDLE_BAND) / (MIDDLE_BAND + 1);
        let mut sums = [0; 4];
        let totals = std::array::from_fn(|diagonal| {
            for band in 0..CONSTANT {
                let middle = MAIN_DIAGONAL + band * spacing - MIDDLE_BAND * spacing;
                let count = spacing.saturating_sub(diagonal.abs_diff(middle));
                sums[band / 4] += (count as u64) << (band % 4 * 16);
            }
            sums
        });
        Bands { spacing, totals }
    }

    /// What the board's cells count in each band.
    pub fn profile(&self, board: &Staircase) -> Profile {
        let mut sums = [0; 4];
        for (x, (foot, &height)) in
            self.totals[MAIN_DIAGONAL..].iter().zip(board.heights()).enumerate()
        {
            let top = &self.totals[MAIN_DIAGONAL + x - height as usize];
            sums = std::array::from_fn(|word| sums[word] + foot[word] - top[word]);
        }
        let mut profile: Profile =
            std::array::from_fn(|band| (sums[band / 4] >> (band % 4 * 16)) as u16 as i64);
        profile[CONSTANT] = (SMALLEST_LAYOUT * self.spacing * self.spacing) as i64;
        profile
    }
}

/// For each pair of bands, the index of its weight; and how many weights there are. Swapping the
/// two bands or transposing the board changes nothing.
pub fn shape_classes() -> ([[usize; BANDS]; BANDS], usize) {
    let mirror = |band| if band == CONSTANT { band } else { CONSTANT - 1 - band };
    let (mut classes, mut count) = ([[0; BANDS]; BANDS], 0);
    for i in 0..BANDS {
        for j in 0..BANDS {
            let least = (j, i).min((mirror(i), mirror(j))).min((mirror(j), mirror(i)));
            classes[i][j] = if least < (i, j) {
                classes[least.0][least.1]
            } else {
                count += 1;
                count - 1
            };
        }
    }
    (classes, count)
}

#[cfg_attr(not(single_file), derive(Clone))]
pub struct Shape {
    bands: Bands,
    /// A symmetric matrix for each knot, in fine units. The term is half of profile * matrix * profile.
    /// The high half of an entry holds the next knot's, so that one product serves both.
    matrices: Vec<[Profile; BANDS]>,
}

impl Shape {
    pub fn read(section: &mut Section, n: usize) -> Result<Shape, Error> {
        let (classes, count) = shape_classes();
        let (mut matrices, mut low) = (Vec::new(), section.list(count)?);
        for _ in 1..KNOTS {
            let high = section.list(count)?;
            matrices.push(classes.map(|row| row.map(|class| low[class] + (high[class] << 32))));
            low = high;
        }
        Ok(Shape { bands: Bands::new(n), matrices })
    }

    /// The term at `knot` and at the next one. Its slope between them goes into `prices`.
    pub fn rate(
        &self,
        board: &Staircase,
        knot: usize,
        distance: i64,
        prices: &mut Prices,
    ) -> [i64; 2] {
        let (profile, spacing) = (self.bands.profile(board), self.bands.spacing);
        let (mut terms, mut slopes) = ([0, 0], [0; BANDS]);
        for ((row, slope), &count) in self.matrices[knot].iter().zip(&mut slopes).zip(&profile) {
            let add = |sum: i64, (a, b): (&i64, &i64)| sum.wrapping_add(a.wrapping_mul(*b));
            let both = row.iter().zip(&profile).fold(0, add);
            // A negative low half has borrowed 1 from the high one.
            let (low, high) = (both as i32 as i64, (both >> 32) + ((both >> 31) & 1));
            terms = [terms[0] + low * count, terms[1] + high * count];
            *slope = blend([low, high], distance);
        }
        slopes[CONSTANT] = 0;

        let start = MAIN_DIAGONAL - (MIDDLE_BAND + 1) * spacing;
        let (mut previous, mut price, mut total, mut totals) = (0, 0, 0, 0);
        for (entries, &slope) in prices[start + 1..].chunks_exact_mut(spacing).zip(&slopes) {
            for entry in entries {
                total += price;
                price += slope - previous;
                totals += total;
                *entry = totals;
            }
            previous = slope;
        }
        terms.map(|term| term >> (FINE_BITS + 1))
    }
}
