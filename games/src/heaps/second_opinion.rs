//! Checks the method of rare values against the plain one.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Rules;
use super::plain::Plain;
use super::rare::RareValues;
use super::search::Method;
use super::values::Value;

/// The first `count` values and their steps. No period ends this early.
fn run<V: Value>(mut method: impl Method, count: usize) -> (Vec<usize>, u64) {
    let (mut values, mut steps) = (Vec::<V>::new(), 0);
    while values.len() < count {
        let end = count.min(values.len() + values.len() / 4 + 50);
        let mut next_value = method.stage(&values, end);
        while values.len() < end {
            let (value, more) = next_value(&values);
            values.push(V::try_from(value).ok().expect("the test's type holds its values"));
            steps += more;
        }
    }
    (values.into_iter().map(V::index).collect(), steps)
}

/// Returns the steps of the rare values, and of the plain method.
fn compare(code: &str, count: usize) -> (u64, u64) {
    let rules = Rules::octal(code).unwrap();
    let (plain, plain_steps) = run::<u32>(Plain::new(&rules), count);
    let run = match plain.iter().max().unwrap() {
        0..200 => run::<u8>,
        200..1000 => run::<u16>,
        _ => run::<u32>,
    };
    let [vector, portable] = [true, false].map(|may| run(RareValues::new(&rules.once, may), count));
    let wrong = (0..count).find(|&heap| vector.0[heap] != plain[heap]);
    assert_eq!(wrong, None, "{code}");
    assert!(vector == portable, "{code} differs on the portable path");
    (vector.1, plain_steps)
}

#[test]
fn random_codes_get_the_plain_values() {
    for seed in 0..150 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let length = if seed % 10 == 0 { 30 } else { random.random_range(1..=5) };
        let mut digits: Vec<u8> = (0..=length).map(|_| random.random_range(0..8)).collect();
        digits[0] &= 4;
        digits[random.random_range(0..=length)] |= 4;
        let mut written: Vec<_> = digits
            .iter()
            .map(|digit| format!("{digit}{}", if random.random_ratio(1, 6) { "!" } else { "" }))
            .collect();
        written.insert(1, ".".into());
        compare(&written.concat(), 2500);
    }
}

#[test]
fn hard_games_get_the_plain_values_and_the_sparse_ones_in_far_fewer_steps() {
    // The first two need the parity of the heap's size.
    for code in ["0.106", "0.104", "0.454", "0.16", "0.56", "0.354"] {
        let (steps, plain_steps) = compare(code, 12_000);
        assert!(5 * steps < plain_steps, "{code}: {steps} steps against {plain_steps}");
    }
    for code in ["0.6", "0.376", "0.007", "4!.0"] {
        compare(code, 12_000);
    }
    compare(&format!("0.{}", "7".repeat(100)), 3000);
}
