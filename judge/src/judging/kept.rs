//! The folder of `run --out`. It holds the tests of one run, so that no command that reads it mixes
//! two solutions.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::Context;
use chomp_output::Plan;

use super::test::Played;
use crate::saved;

/// With a number, the name of a folder for an earlier run's tests.
const EARLIER: &str = "earlier-";

pub fn log_path(folder: &Path, test: u32) -> PathBuf {
    folder.join(format!("test-{test:02}.log"))
}

pub struct OutFolder<'a> {
    path: &'a Path,
    planned: RangeInclusive<u32>,
    /// An earlier run's tests that are neither replaced nor moved yet.
    left_over: BTreeSet<u32>,
    moved: BTreeSet<u32>,
    earlier: PathBuf,
    has_saved: bool,
}

impl<'a> OutFolder<'a> {
    /// Refuses a folder in which some file could not be written, or is one of the plan's inputs.
    pub fn prepare(
        path: &'a Path,
        planned: RangeInclusive<u32>,
        mut plan: Plan,
    ) -> anyhow::Result<Self> {
        plan.folder(path)?;
        let left_over: BTreeSet<_> = entries(path).filter_map(|file| test_of(&file)).collect();
        for test in planned.clone().chain(left_over.iter().copied()).collect::<BTreeSet<_>>() {
            saved::plan_test(&mut plan, &log_path(path, test))?;
        }
        let earlier = (1..)
            .map(|number| path.join(format!("{EARLIER}{number}")))
            .find(|folder| folder.symlink_metadata().is_err())
            .expect("some number is free");
        Ok(Self { path, planned, left_over, moved: BTreeSet::new(), earlier, has_saved: false })
    }

    /// What could give a message away: the whole folder, unless it also holds the user's own files.
    pub fn secrets(&self) -> Vec<PathBuf> {
        let is_ours = |path: &PathBuf| test_of(path).is_some() || is_earlier_run(path);
        let (ours, theirs): (Vec<_>, Vec<_>) = entries(self.path).partition(is_ours);
        if theirs.is_empty() {
            return vec![self.path.to_owned()];
        }
        let to_come = self.planned.clone().flat_map(|it| saved::files_of(&log_path(self.path, it)));
        ours.into_iter().chain(to_come).chain([self.earlier.clone()]).collect()
    }

    pub fn save(&mut self, played: &mut Played) -> anyhow::Result<()> {
        played.save(self.path)?;
        self.left_over.remove(&played.result.number);
        if !std::mem::replace(&mut self.has_saved, true) {
            let planned = self.planned.clone();
            self.set_aside(|test| !planned.contains(&test))?;
        }
        Ok(())
    }

    /// Call this after the last test. Says which of an earlier run's tests were moved, and where.
    pub fn finish(mut self) -> anyhow::Result<Option<String>> {
        if self.has_saved {
            self.set_aside(|_| true)?;
        }
        let moved = Vec::from_iter(self.moved);
        let spans = moved.chunk_by(|&before, &after| before + 1 == after).map(|span| match span {
            [first, .., last] => format!("{first} to {last}"),
            _ => span[0].to_string(),
        });
        let noun = if moved.len() == 1 { "test" } else { "tests" };
        let (earlier, spans) = (self.earlier.display(), spans.collect::<Vec<_>>().join(", "));
        Ok((!moved.is_empty())
            .then(|| format!("moved an earlier run's {noun} {spans} to {earlier}")))
    }

    fn set_aside(&mut self, is_due: impl Fn(u32) -> bool) -> anyhow::Result<()> {
        for test in self.left_over.clone().into_iter().filter(|&test| is_due(test)) {
            let log = log_path(self.path, test);
            self.move_test(test).with_context(|| {
                format!("cannot move {} to {}", log.display(), self.earlier.display())
            })?;
            self.left_over.remove(&test);
            self.moved.insert(test);
        }
        Ok(())
    }

    fn move_test(&self, test: u32) -> io::Result<()> {
        fs::create_dir_all(&self.earlier)?;
        let [old, new] = [self.path, &self.earlier].map(|it| saved::files_of(&log_path(it, test)));
        let mut pairs = old.into_iter().zip(new).filter(|(old, _)| old.symlink_metadata().is_ok());
        pairs.try_for_each(|(old, new)| fs::rename(old, new))
    }
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// The test that this is a file of, if the judge writes one of that name.
fn test_of(file: &Path) -> Option<u32> {
    let name = file.file_name()?.to_str()?;
    let test = name.strip_prefix("test-")?.split_once('.')?.0.parse().ok()?;
    saved::files_of(&log_path(file.parent()?, test))
        .into_iter()
        .any(|it| it == file)
        .then_some(test)
}

fn is_earlier_run(path: &Path) -> bool {
    let number = path.file_name().and_then(|name| name.to_str()?.strip_prefix(EARLIER));
    number.is_some_and(|number| number.parse::<u32>().is_ok())
}
