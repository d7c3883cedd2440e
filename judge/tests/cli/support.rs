use std::ffi::OsStr;
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

use crate::puppet;

/// The games that the puppet's step `solve` can play.
pub const TINY: &str = "--n 2 --k 1 --m 9";

/// Written by the jury's visualizer, for another player.
pub const JURY_LOG: &str = include_str!("fixtures/n10-k3-m200.log");

pub fn fixture(name: &str) -> String {
    format!("{}/tests/cli/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// A script that runs `first`, and then is a correct solution for [`TINY`].
pub fn then_solve(first: &str) -> String {
    format!("{first}; solve")
}

/// Whether the kernel lacks Landlock, so that a test of confinement has nothing to try. The judge
/// must then say so, and CI must not be such a machine.
#[cfg(target_os = "linux")]
pub fn lacks_landlock() -> bool {
    // SAFETY: with these arguments it only asks for the version.
    if unsafe { nix::libc::syscall(nix::libc::SYS_landlock_create_ruleset, 0_usize, 0_usize, 1) }
        > 0
    {
        return false;
    }
    assert!(std::env::var_os("CI").is_none(), "CI needs a kernel with Landlock");
    let report = Desk::new().run("--tests 1 --m 0", "echo 0 |").stdout;
    assert!(report.contains("not kept apart"), "{report}");
    true
}

/// Makes the command meet a kernel without Landlock, where runs are as free as on other systems.
pub fn without_landlock(command: &mut Command) -> &mut Command {
    #[cfg(target_os = "linux")]
    {
        use std::os::unix::process::CommandExt;

        use nix::libc::{self, BPF_ABS, BPF_JEQ, BPF_JMP, BPF_LD, BPF_RET};

        let step = |code: u32, jf, k| libc::sock_filter { code: code as u16, jt: 0, jf, k };
        let mut steps = [
            step(BPF_LD | BPF_ABS, 0, 0),
            step(BPF_JMP | BPF_JEQ, 1, libc::SYS_landlock_create_ruleset as u32),
            step(BPF_RET, 0, libc::SECCOMP_RET_ERRNO | libc::ENOSYS as u32),
            step(BPF_RET, 0, libc::SECCOMP_RET_ALLOW),
        ];
        let install = move || {
            nix::sys::prctl::set_no_new_privs()?;
            let filter = libc::sock_fprog { len: steps.len() as u16, filter: steps.as_mut_ptr() };
            let mode = libc::c_ulong::from(libc::SECCOMP_MODE_FILTER);
            // SAFETY: the pointer and the length are those of an array.
            nix::errno::Errno::result(unsafe { libc::prctl(libc::PR_SET_SECCOMP, mode, &filter) })?;
            Ok(())
        };
        // SAFETY: the hook makes only system calls.
        unsafe { command.pre_exec(install) };
    }
    command
}

/// A folder to call the judge from. The puppet knows it as `DESK`.
pub struct Desk(TempDir);

impl Desk {
    pub fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        fs::create_dir(desk.path("tmp")).unwrap();
        desk
    }

    /// A desk with the file `tables`, which serves n = 32 and k = 8 whatever is built in.
    pub fn with_tables() -> Self {
        let desk = Self::new();
        let released = concat!(env!("CARGO_MANIFEST_DIR"), "/../data/released/n32-k8.bin");
        fs::copy(released, desk.path("tables")).unwrap();
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub fn count(&self, folder: &str) -> usize {
        fs::read_dir(self.path(folder)).unwrap().count()
    }

    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.0).env("DESK", self.0.path());
        command.env(if cfg!(windows) { "TMP" } else { "TMPDIR" }, self.path("tmp"));
        command.env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn judge(&self, words: &str) -> Command {
        let mut command = self.command(env!("CARGO_BIN_EXE_chomp-judge"));
        command.args(words.split_whitespace());
        command
    }

    pub fn ask(&self, words: &str) -> Answer {
        self.judge(words).output().unwrap().into()
    }

    #[track_caller]
    pub fn succeed(&self, words: &str) -> Answer {
        let answer = self.ask(words);
        assert_eq!(answer.code, Some(0), "{answer:#?}");
        answer
    }

    /// `run` with the puppet as the solution.
    pub fn run_command(&self, options: &str, script: &str) -> Command {
        // A loaded machine must not turn a verdict into IL.
        let patience = if options.contains("--wall-limit") { "" } else { "--wall-limit 120" };
        let is_unconfined = puppet::writes_on_the_desk(script) && !options.contains("--cwd");
        let folder = if is_unconfined { "--cwd ." } else { "" };
        let mut command = self.judge(&format!("run {options} {patience} {folder} --"));
        command.arg(puppet::program()).args([puppet::FLAG, script]);
        command
    }

    pub fn run(&self, options: &str, script: &str) -> Answer {
        self.run_command(options, script).output().unwrap().into()
    }

    /// The JSON of a single test, which must get this verdict and the exit code that goes with it.
    #[track_caller]
    pub fn expect(&self, verdict: &str, options: &str, script: &str) -> Value {
        let answer = self.run(&format!("--tests 1 --json {options}"), script);
        assert_eq!(answer.code, Some(i32::from(verdict != "OK")), "{answer:#?}");
        let test = answer.json()["tests"][0].take();
        assert_eq!(test["verdict"], verdict, "{test:#}");
        test
    }

    #[track_caller]
    pub fn expect_cause(&self, verdict: &str, options: &str, script: &str, cause: &str) -> Value {
        let test = self.expect(verdict, options, script);
        assert!(test["fault"]["cause"].as_str().unwrap().contains(cause), "{test:#}");
        assert_eq!(test["score"], 0.0);
        test
    }
}

#[derive(Debug, PartialEq)]
pub struct Answer {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Answer {
    fn from(output: Output) -> Self {
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|s| String::from_utf8(s).unwrap());
        Self { code: output.status.code(), stdout, stderr }
    }
}

impl Answer {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("{self:#?}"))
    }

    #[track_caller]
    pub fn assert_refused(&self, code: i32, cause: &str) {
        assert!(self.code == Some(code) && self.stderr.contains(cause), "{cause}: {self:#?}");
    }
}

#[track_caller]
pub fn wait_until(mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(60), "it never happened");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// The same text, as various editors and shells save it.
pub fn ways_to_save(clean: &str) -> Vec<Vec<u8>> {
    let windows = clean.replace('\n', "\r\n");
    let marked = format!("\u{feff}{windows}");
    vec![
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into(),
        windows.into(),
        clean.replace('\n', "\r").into(),
        clean.replace(' ', "\u{a0}").into(),
        format!("\n {}", clean.replace(' ', "\t ").replace('\n', "  \n\n")).into(),
        clean.trim_end().into(),
    ]
}
