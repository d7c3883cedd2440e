//! `analyse`, `compare`, and what `run` says beyond the score.

mod blunders;
mod compare;
mod following;
mod players;
mod run_report;
mod waste;

use serde_json::Value;

#[track_caller]
pub fn assert_near(value: &Value, wanted: f64, within: f64) {
    let is_near = value.as_f64().is_some_and(|value| (value - wanted).abs() <= within);
    assert!(is_near, "{value} is not within {within} of {wanted}");
}

/// Following the advice must gain what it promised, to within a third or 0.3 points a test.
#[track_caller]
pub fn assert_kept(advice: &Value, gained: f64, tests: u32) {
    let promised = advice["points"].as_f64().unwrap();
    println!("{advice} gained {gained:.2}");
    assert_near(&gained.into(), promised, (promised / 3.0).max(0.3 * f64::from(tests)));
}
