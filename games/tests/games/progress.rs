use chomp_games::games::{chomp, graph_sum};
use chomp_games::heaps::{HeapGame, Rules, Search};
use chomp_games::{Digraph, Progress, input};

/// `work` must report a rise from nothing to `total`, and at least `bytes` of memory.
#[track_caller]
fn check<T>(
    total: u64,
    bytes: u64,
    work: impl FnOnce(&mut dyn FnMut(Progress)) -> chomp_games::Result<T>,
) {
    let mut reports = Vec::new();
    work(&mut |progress| reports.push(progress)).unwrap();
    let done: Vec<u64> = reports.iter().map(|progress| progress.done).collect();
    assert!(matches!(done[..], [0, _, .., last] if last == total) && done.is_sorted(), "{done:?}");
    assert!(done.len() <= 1002, "{} reports", done.len());
    assert!(reports.iter().all(|report| report.total == total && report.bytes >= bytes));
}

#[test]
fn progress_runs_from_nothing_to_all() {
    // A bit for each of the C(28, 13) staircases that lack the first line.
    check(77_558_760, 37_442_160 / 8, |report| chomp::solve(15, 14, report));
    let (rules, search) =
        (Rules::octal("0.3F").unwrap(), Search::UpTo { heap: 2500, memory: 9999 });
    check(2500, 2500, |report| HeapGame::new(rules, search, report));

    let edges: Vec<_> = (1..100).map(|to| (to - 1, to)).collect();
    let line = Digraph::new(100, &edges).unwrap();
    check(10_000, 12 * 10_000, |report| graph_sum::solve([&line, &line], [0, 0], report));

    let loops = format!("1 5000\n{}", "1 1\n".repeat(5000));
    check(5000, 16 * 5000, |report| input::read_graph(loops.as_bytes(), report));
    check(5000, 16 * 5000, |report| input::read_documents(format!("{loops}0").as_bytes(), report));
}
