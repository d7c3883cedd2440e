use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

pub const FORMATS: [&str; 4] = ["kattis", "icpc", "dmoj", "polygon"];
/// Tests that take no time, and in which our spy gets full marks.
pub const SMALL: &str = "--n 8 --k 3 --m 300 --tests 2 --full-marks 10";

/// A folder's files by their paths in it. The picture's text is garbled, but stays comparable.
pub type Files = BTreeMap<String, String>;

#[derive(Debug)]
pub struct Answer {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Answer {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: output.status.code(), stdout, stderr }
    }
}

pub struct Desk(TempDir);

impl Desk {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_chomp-judge"));
        // With no compiler in sight, no solution is judged, and the tests stay quick.
        command.current_dir(&self.0).args(words.split_whitespace()).env("PATH", self.path("none"));
        command
    }

    pub fn judge(&self, words: &str) -> Answer {
        Answer::of(&mut self.command(words))
    }

    #[track_caller]
    pub fn package(&self, options: &str) -> Answer {
        let answer = self.judge(&format!("package {options}"));
        assert_eq!(answer.code, Some(0), "{answer:#?}");
        answer
    }

    pub fn unzipped(&self, name: &str) -> Files {
        let unpacked = Self::new();
        let mut zip = zip::ZipArchive::new(fs::File::open(self.path(name)).unwrap()).unwrap();
        zip.extract(&unpacked.0).unwrap();
        unpacked.files("")
    }

    pub fn files(&self, folder: &str) -> Files {
        let mut files = Files::new();
        collect(&self.path(folder), "", &mut files);
        files
    }
}

fn collect(folder: &Path, prefix: &str, files: &mut Files) {
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = format!("{prefix}{}", entry.file_name().to_str().unwrap());
        if entry.path().is_dir() {
            collect(&entry.path(), &format!("{name}/"), files);
        } else {
            files.insert(name, String::from_utf8_lossy(&fs::read(entry.path()).unwrap()).into());
        }
    }
}

#[track_caller]
pub fn package(format: &str, options: &str) -> (Files, Answer) {
    let desk = Desk::new();
    let answer = desk.package(&format!("--format {format} -o made {options}"));
    (desk.files("made"), answer)
}
