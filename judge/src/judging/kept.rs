//! Keeping tests on disk. The folder of `run --out` holds the tests of one run, so that no command
//! that reads it mixes two solutions.

use std::collections::BTreeSet;
use std::fs;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::Context;
use chomp_output::{Batch, Folder, Plan, unused_path};

use super::test::Test;
use crate::saved;

/// With a number, the name of a folder for an earlier run's tests.
const EARLIER: &str = "earlier";

pub fn log_path(folder: &Path, test: u32) -> PathBuf {
    folder.join(format!("test-{test:02}.log"))
}

impl Test<'_> {
    /// Writes `test-NN.log` and the files beside it.
    pub fn save(&mut self, folder: &Path) -> anyhow::Result<()> {
        let log_path = log_path(folder, self.result.number);
        let message = self.setup.message(self.result.number);
        saved::save(&log_path, &mut self.log, &message, self.result.fault.as_ref())?;
        // Where nothing was printed there is no file, not even an earlier run's.
        let mut batch = Batch::default();
        let [first, second] = &self.stderr;
        let files = [("run1.stderr", first), ("run2.stderr", second), ("answer", &self.answer)]
            .map(|(ending, bytes)| (log_path.with_extension(ending), &bytes[..]));
        for (path, bytes) in &files {
            if bytes.is_empty() { batch.remove(path) } else { batch.write(path, *bytes)? }
        }
        batch.commit()?;
        for (run, (path, _)) in self.result.runs.iter_mut().zip(files) {
            run.stderr_file = (!run.stderr.is_empty()).then(|| path.display().to_string());
        }
        Ok(())
    }
}

pub struct OutFolder {
    folder: Folder,
    planned: RangeInclusive<u32>,
    /// An earlier run's tests that are neither replaced nor moved yet.
    left_over: BTreeSet<u32>,
    moved: BTreeSet<u32>,
    earlier: PathBuf,
    has_saved: bool,
}

impl OutFolder {
    /// Refuses a folder that another command is using, or in which some file could not be written
    /// or is one of the plan's inputs.
    pub fn prepare(
        path: &Path,
        planned: RangeInclusive<u32>,
        mut plan: Plan,
    ) -> anyhow::Result<Self> {
        let folder = Folder::claim(path)?;
        let left_over: BTreeSet<_> =
            folder.entries()?.iter().filter_map(|file| test_of(file)).collect();
        for test in planned.clone().chain(left_over.iter().copied()).collect::<BTreeSet<_>>() {
            saved::plan_test(&mut plan, &log_path(path, test))?;
        }
        let earlier = unused_path(&path.join(EARLIER));
        Ok(Self { folder, planned, left_over, moved: BTreeSet::new(), earlier, has_saved: false })
    }

    /// What could give a message away: the whole folder, unless it also holds the user's own files.
    pub fn secrets(&self) -> Vec<PathBuf> {
        let is_ours = |path: &PathBuf| test_of(path).is_some() || is_earlier_run(path);
        let (ours, theirs): (Vec<_>, Vec<_>) =
            self.folder.entries().into_iter().flatten().partition(is_ours);
        if theirs.is_empty() {
            return vec![self.folder.path().to_owned()];
        }
        let to_come =
            self.planned.clone().flat_map(|it| saved::files_of(&log_path(self.folder.path(), it)));
        ours.into_iter().chain(to_come).chain([self.earlier.clone()]).collect()
    }

    pub fn save(&mut self, test: &mut Test) -> anyhow::Result<()> {
        test.save(self.folder.path())?;
        self.left_over.remove(&test.result.number);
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
            let [old, new] = [self.folder.path(), &self.earlier].map(|it| log_path(it, test));
            let failure = || format!("cannot move {} to {}", old.display(), self.earlier.display());
            fs::create_dir_all(&self.earlier).with_context(failure)?;
            for (old, new) in saved::files_of(&old).zip(saved::files_of(&new)) {
                if old.symlink_metadata().is_ok() {
                    fs::rename(old, new).with_context(failure)?;
                }
            }
            self.left_over.remove(&test);
            self.moved.insert(test);
        }
        Ok(())
    }
}

/// The test that this is a file of, if the judge writes one of that name.
fn test_of(file: &Path) -> Option<u32> {
    let name = file.file_name()?.to_str()?;
    let test = name.strip_prefix("test-")?.split_once('.')?.0.parse().ok()?;
    saved::files_of(&log_path(file.parent()?, test)).any(|it| it == file).then_some(test)
}

fn is_earlier_run(path: &Path) -> bool {
    let number =
        path.file_name().and_then(|name| name.to_str()?.strip_prefix(EARLIER)?.strip_prefix('-'));
    number.is_some_and(|number| number.parse::<u32>().is_ok())
}
