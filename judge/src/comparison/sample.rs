//! What a few tests say about the mean of all possible tests.

use distrs::{Normal, StudentsT};
use serde::Serialize;

/// How often the margin of error holds the true difference.
const CONFIDENCE: f64 = 0.95;
/// How often the number of tests that we name would show the difference.
const POWER: f64 = 0.8;

#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub count: usize,
    pub mean: f64,
    /// Of one value; 0 if there is only one.
    variance: f64,
}

impl Sample {
    pub fn of(values: impl Iterator<Item = f64>) -> Option<Self> {
        let values: Vec<_> = values.collect();
        // Measured from the first value, equal values have exactly their own mean.
        let (first, count) = (*values.first()?, values.len());
        let mean = first + values.iter().map(|value| value - first).sum::<f64>() / count as f64;
        let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
        Some(Self { count, mean, variance: squares / (count - 1).max(1) as f64 })
    }

    /// One value shows no spread, and so has none.
    pub fn standard_error(self) -> Option<f64> {
        (self.count > 1).then(|| self.variance_of_mean().sqrt())
    }

    /// For values that come in steps: a few of them are often equal by chance.
    pub fn with_variance_of_at_least(self, variance: f64) -> Self {
        Self { variance: self.variance.max(variance), ..self }
    }

    fn variance_of_mean(self) -> f64 {
        self.variance / self.count as f64
    }
}

/// The second sample's mean less the first's.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Difference {
    pub difference: f64,
    /// Half the width of Welch's 95% interval, if both samples have two values.
    pub margin_of_error: Option<f64>,
    #[serde(skip)]
    variance: f64,
}

impl Difference {
    pub fn between(a: Sample, b: Sample) -> Self {
        let margin_of_error = a.standard_error().zip(b.standard_error()).map(|(of_a, of_b)| {
            let error = of_a.hypot(of_b);
            let part = |of: f64, sample: Sample| (of / error).powi(4) / (sample.count - 1) as f64;
            // Rounding the degrees of freedom down errs on the side of doubt.
            let freedom = (1.0 / (part(of_a, a) + part(of_b, b)) + 1e-9).floor().max(1.0);
            error * StudentsT::ppf(0.5 + CONFIDENCE / 2.0, freedom)
        });
        Self { difference: b.mean - a.mean, margin_of_error, variance: a.variance + b.variance }
    }

    pub fn is_clear(self) -> bool {
        self.margin_of_error.is_some_and(|margin| self.difference.abs() > margin)
    }

    /// How many values each sample needs to show a true difference of `size`.
    pub fn count_to_show(self, size: f64) -> f64 {
        let [sure, likely] = [0.5 + CONFIDENCE / 2.0, POWER].map(|it| Normal::ppf(it, 0.0, 1.0));
        // The last term is the usual correction for Student's t in place of the normal.
        ((sure + likely).powi(2) * self.variance / size.powi(2) + sure.powi(2) / 4.0).ceil()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample(values: &[f64]) -> Sample {
        Sample::of(values.iter().copied()).unwrap()
    }

    #[test]
    fn the_standard_error_is_the_usual_one() {
        let sample = sample(&[2.0, 4.0, 4.0, 4.0, 5.0, 5.0, 7.0, 9.0]);
        assert_eq!(sample.mean, 5.0);
        assert!((sample.standard_error().unwrap() - (32.0_f64 / 7.0 / 8.0).sqrt()).abs() < 1e-12);
        assert_eq!(self::sample(&[3.0]).standard_error(), None);
    }

    #[test]
    fn the_margin_follows_the_table_of_students_t() {
        // Each mean has variance 0.5, and there are 8 degrees of freedom.
        let (a, b) = (sample(&[1.0, 2.0, 3.0, 4.0, 5.0]), sample(&[3.0, 4.0, 5.0, 6.0, 7.0]));
        let difference = Difference::between(a, b);
        assert!((difference.margin_of_error.unwrap() - 2.306).abs() < 1e-3);
        assert!(!difference.is_clear());
        // The textbook's 17 for each group, when the difference is one standard deviation.
        assert_eq!(difference.count_to_show(2.5_f64.sqrt()), 17.0);
    }
}
