//! Verdicts that rest on a process's CPU time, or on its peak memory after its end. Wine reports
//! neither, so `make test-windows` skips this module.

use crate::support::{Desk, TINY, then_solve};

#[test]
fn spinning_is_over_the_time_limit() {
    let desk = Desk::new();
    let test = desk.expect_cause("TL", "--time-limit 0.2", "spin", "over 0.2 s of CPU");
    assert!(test["runs"][0]["cpu_seconds"].as_f64().unwrap() > 0.2);
    assert_eq!(desk.expect("TL", "--m 9 --time-limit 0.2", "echo 0 | spin")["fault"]["run"], 2);
}

#[test]
fn computing_at_the_wall_limit_is_not_idle() {
    Desk::new().expect_cause("TL", "--time-limit 100 --wall-limit 2", "spin", "still computing");
}

#[test]
fn the_time_of_children_and_orphans_counts() {
    let desk = Desk::new();
    desk.expect("TL", "--time-limit 0.2", "start spin; sleep 100");
    desk.expect("TL", "--time-limit 0.2", "call start spin; sleep 100");
}

#[cfg(unix)]
#[test]
fn the_time_of_children_that_nobody_waits_for_counts() {
    let script = format!("ignore-children; {}", "call compute-ms 300;".repeat(8));
    Desk::new().expect("TL", &format!("{TINY} --time-limit 1"), &then_solve(&script));
}

#[cfg(unix)]
#[test]
fn the_time_of_children_counts_once() {
    let test =
        Desk::new().expect("OK", "--m 0", "call compute-ms 300; call compute-ms 300; echo 0 |");
    let seconds = test["runs"][0]["cpu_seconds"].as_f64().unwrap();
    assert!((0.59..0.9).contains(&seconds), "{seconds}");
}

#[test]
fn touched_memory_counts_however_briefly() {
    let (desk, options) = (Desk::new(), format!("{TINY} --memory-limit 30"));
    desk.expect_cause("ML", &options, &then_solve("hold-mb 40; hold-mb 0"), "over 30 MB");
    desk.expect("ML", &options, "hold-mb 40; crash");
}

#[test]
fn the_judges_own_memory_does_not_count() {
    // The judge holds a message of 10 MB.
    let test = Desk::new().expect("WA", "--m 10000000", "exit 0");
    let memory = test["runs"][0]["memory_mb"].as_f64().unwrap();
    assert!(memory > 0.1 && memory < 9.0, "{memory}");
}
