//! A test on disk: `NAME.log`, `NAME.secret` and, if it failed, its fault.

use std::path::{Path, PathBuf};

use chomp_jury::{Fault, FaultFile, LogError, LogWriter, Message};
use chomp_output::{Batch, Output, Plan};
use chomp_review::{Beside, OpenedTest};
use chomp_spy::Tables;

use crate::input;

const SECRET: &str = "secret";
const FAULT_WORDS: &str = "fault";
const FAULT_DATA: &str = "fault.json";
/// The endings of the files that can stand beside a log.
const BESIDE: [&str; 6] = [SECRET, FAULT_WORDS, FAULT_DATA, "answer", "run1.stderr", "run2.stderr"];
/// Far more bytes than the judge writes for a fault.
const LONGEST_FAULT: usize = 1 << 20;

/// The log, and then the other files of its test, whether they exist or not.
pub fn files_of(log_path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let endings = if log_path == Path::new("-") { &[][..] } else { &BESIDE };
    let beside: Vec<_> = endings.iter().map(|ending| log_path.with_extension(ending)).collect();
    std::iter::once(log_path.to_owned()).chain(beside)
}

/// Makes all the files of a test outputs of the plan, and returns its log.
pub fn plan_test(plan: &mut Plan, log_path: &Path) -> Result<Output, chomp_output::Error> {
    let log = plan.output(log_path)?;
    files_of(log_path).skip(1).try_for_each(|path| plan.output(path).map(drop))?;
    Ok(log)
}

/// Writes all the files or none, so that no log stands without its fault, even on a full disk.
pub fn save(
    log_path: &Path,
    log: &mut LogWriter,
    message: &Message,
    fault: Option<&Fault>,
) -> anyhow::Result<()> {
    let mut batch = Batch::default();
    batch.write(&log_path.with_extension(SECRET), &[message.digits(), b"\n"].concat()[..])?;
    let [words, data] = fault_files(log_path);
    if let Some(fault) = fault {
        let file = FaultFile::new(fault.clone(), log.text()?)?;
        batch.write(&data, file.data().as_bytes())?;
        batch.write(&words, file.words().as_bytes())?;
    }
    // A fault comes before its log and goes after it, so a failed log never stands alone.
    batch.write(log_path, log.text()?)?;
    if fault.is_none() {
        batch.remove(&words);
        batch.remove(&data);
    }
    Ok(batch.commit()?)
}

/// Opens the test of a log. `note` hears of a fault file that is passed over. The outer error says
/// that the log is unreadable, and the inner one that its header is bad.
pub fn open<'t>(
    log_path: &Path,
    candidates: &'t [Tables],
    note: impl FnOnce(String),
) -> anyhow::Result<Result<OpenedTest<'t>, LogError>> {
    let (salvage, beside) = (input::salvage(log_path)?, beside(log_path)?);
    let test = salvage.map(|salvage| OpenedTest::open(salvage, &beside, candidates));
    if let Ok(OpenedTest { ignored_fault: Some(why), .. }) = &test {
        let ending = if beside.fault_words.is_none() { FAULT_DATA } else { FAULT_WORDS };
        note(format!("note: {} is ignored: {why}", log_path.with_extension(ending).display()));
    }
    Ok(test)
}

/// The fault files that must go when a new log takes this path. Those of another log stay:
/// `a.fault` stands beside both `a.log` and `a.txt`.
pub fn fault_files_of_replaced(log_path: &Path) -> Vec<PathBuf> {
    let Ok(Some(file)) = beside(log_path).map(|it| it.faults().into_iter().next()) else {
        return Vec::new();
    };
    let is_own = || {
        let old = log_path.is_file().then(|| input::salvage(log_path));
        matches!(old, Some(Ok(Ok(old))) if file.belongs_to(&old.log))
    };
    let is_outdated = if log_path.extension().is_some_and(|it| it.eq_ignore_ascii_case("log")) {
        // Without a checksum, the new log would inherit it.
        !file.has_checksum() || is_own()
    } else {
        !log_path.with_extension("log").exists() && is_own()
    };
    // Words that name no run may be somebody's own notes.
    if is_outdated && file.fault.run > 0 { fault_files(log_path).into() } else { Vec::new() }
}

fn fault_files(log_path: &Path) -> [PathBuf; 2] {
    [FAULT_WORDS, FAULT_DATA].map(|ending| log_path.with_extension(ending))
}

fn beside(log_path: &Path) -> anyhow::Result<Beside> {
    let existing = |ending| {
        let path = log_path.with_extension(ending);
        (log_path != Path::new("-") && path != log_path && path.is_file()).then_some(path)
    };
    let named = |path: PathBuf| {
        let name = path.file_name().unwrap_or_default().display().to_string();
        input::first_bytes(&path, LONGEST_FAULT).map(|content| (name, content))
    };
    Ok(Beside {
        fault_words: existing(FAULT_WORDS).map(named).transpose()?,
        fault_data: existing(FAULT_DATA).map(named).transpose()?,
        has_secret: existing(SECRET).is_some(),
        is_own: false,
    })
}
