//! The one table of languages. It feeds the judge, the help, the kit's guide and Polygon's package.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use crate::process::limits::Limits;

/// What Java needs beside its heap. Garbage fills any heap, so a full one must fit the limit.
const JVM_MB: u64 = 64;

#[derive(Clone, Copy, PartialEq)]
pub enum System {
    Unix,
    Windows,
}

pub struct Language {
    pub name: &'static str,
    /// The first is the one that the source's copy gets.
    pub extensions: &'static [&'static str],
    /// Polygon's name for it.
    pub polygon: &'static str,
    pub(super) build: Step,
    pub(super) start: Step,
    /// The option that makes the compiler name its version.
    pub(super) version: &'static str,
    /// Ends a CE, where schools also teach a dialect that the compiler does not know.
    pub(super) dialect: Option<&'static str>,
    /// What to install if a program is missing, on each [`System`].
    pub(super) install: [&'static str; 2],
    /// A program that prints `ok`. If it fails, the tools are at fault and not a solution.
    pub(super) trivial: &'static str,
}

/// A command, with the names in braces that [`Values`] lists.
pub(super) struct Step {
    /// How it begins on each [`System`]. Of `g++|clang++`, the first that is installed is taken.
    tools: [&'static str; 2],
    windows_options: &'static str,
    arguments: &'static str,
}

const PROGRAM: Step = Step { tools: ["{program}"; 2], windows_options: "", arguments: "" };
/// On Windows DLLs go missing, and the linker sets the stack's size. Some linkers cannot open a path
/// with Russian letters, and only with `-save-temps` are they given none: GCC asks Windows for the
/// temporary folder, which makes even a relative `TEMP` absolute.
const MINGW: &str = "-static -Wl,--stack=268435456 -save-temps";
/// On Windows `python` may be a stub that opens the Store. Without `-3`, some versions of `py`
/// follow a source's `#!` line to that stub.
const PYTHON: [&str; 2] = ["python3", "py -3|python"];

pub static LANGUAGES: [Language; 7] = [
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx"],
        polygon: "cpp.gcc13-64-winlibs-g++20",
        build: Step {
            tools: ["g++|clang++"; 2],
            windows_options: MINGW,
            // C++20, by the name that GCC 8 and 9 know too.
            arguments: "-std=gnu++2a -O2 -DONLINE_JUDGE -iquote {origin} {source} -o {program}",
        },
        start: PROGRAM,
        version: "--version",
        dialect: None,
        install: ["GCC (the package g++) or Clang", "MinGW-w64"],
        // MinGW-w64 8.1 cannot compile this header of its own, and Apple's Clang does not have it.
        trivial: "#if __has_include(<bits/stdc++.h>)\n#include <bits/stdc++.h>\n#endif\n\
                  #include <iostream>\nint main() { std::cout << \"ok\"; }\n",
    },
    Language {
        name: "C",
        extensions: &["c"],
        polygon: "c.gcc",
        build: Step {
            tools: ["gcc|clang"; 2],
            windows_options: MINGW,
            arguments: "-std=gnu17 -O2 -DONLINE_JUDGE -iquote {origin} {source} -o {program} -lm",
        },
        start: PROGRAM,
        version: "--version",
        dialect: None,
        install: ["GCC (the package gcc) or Clang", "MinGW-w64"],
        trivial: "#include <stdio.h>\nint main(void) { puts(\"ok\"); return 0; }\n",
    },
    Language {
        name: "Python",
        extensions: &["py"],
        polygon: "python.3",
        build: Step { tools: PYTHON, windows_options: "", arguments: "-m py_compile {source}" },
        start: Step { tools: PYTHON, windows_options: "", arguments: "{source}" },
        version: "--version",
        dialect: None,
        install: ["Python 3"; 2],
        // Python 2 cannot read this.
        trivial: "print('ok', flush=True)\n",
    },
    Language {
        name: "Java",
        extensions: &["java"],
        polygon: "java21",
        build: Step {
            tools: ["javac"; 2],
            // Java's messages follow the first up to version 17, and the second from 19 on.
            windows_options: "-J-Dfile.encoding=UTF-8 -J-Dstderr.encoding=UTF-8",
            arguments: "-J-XX:+UseSerialGC -J-XX:-UsePerfData -encoding UTF-8 -d . {source}",
        },
        start: Step {
            tools: ["java"; 2],
            windows_options: "-Dfile.encoding=UTF-8 -Dstderr.encoding=UTF-8",
            // An array must fit the old generation, which is otherwise only two thirds of the heap.
            arguments: "-XX:+UseSerialGC -XX:-UsePerfData -Xss64m -Xmx{heap}m -XX:NewRatio=15 \
                        -Djava.io.tmpdir=. -DONLINE_JUDGE=true -cp {folder} {class}",
        },
        version: "-version",
        dialect: None,
        install: ["a JDK (the package default-jdk)", "a JDK"],
        trivial: "class Main { public static void main(String[] a) { System.out.print(\"ok\"); } }",
    },
    Language {
        name: "Pascal",
        extensions: &["pas", "dpr"],
        polygon: "pas.fpc",
        build: Step {
            tools: ["fpc"; 2],
            windows_options: "-Cs67107839",
            // In Delphi's mode an integer has 32 bits, and a string can hold the message.
            arguments: "-Mdelphi -O2 -Sgic -l- -v0 -ve -dONLINE_JUDGE {source} -o{program}",
        },
        start: PROGRAM,
        version: "-iV",
        dialect: Some("That is Free Pascal in Delphi's mode, and not PascalABC.NET."),
        install: ["Free Pascal (the package fp-compiler)", "Free Pascal"],
        trivial: "begin writeln('ok') end.\n",
    },
    Language {
        name: "C#",
        extensions: &["cs"],
        polygon: "csharp.mono",
        build: Step {
            tools: ["mcs", "csc|mcs"],
            windows_options: "-utf8output",
            arguments: "-optimize+ -unsafe -define:ONLINE_JUDGE -r:System.Numerics.dll \
                        -out:{program} {source}",
        },
        start: Step { tools: ["mono {program}", "{program}"], ..PROGRAM },
        version: "--version",
        dialect: Some(
            "Mono's mcs knows C# 7, and Windows' own csc C# 5. Both need a class with `Main`, and \
             each `using` written out.",
        ),
        install: [
            "Mono (the package mono-mcs)",
            r"Mono, or use the csc.exe in C:\Windows\Microsoft.NET\Framework64\v4.0.30319",
        ],
        trivial: "class Trivial { static void Main() { System.Console.Write(\"ok\"); } }\n",
    },
    Language {
        name: "Rust",
        extensions: &["rs"],
        polygon: "rust",
        build: Step {
            tools: ["rustc"; 2],
            windows_options: "",
            arguments: "--edition 2021 -O {source} -o {program}",
        },
        start: PROGRAM,
        version: "--version",
        dialect: None,
        install: ["Rust (rustup.rs)"; 2],
        trivial: "fn main() { print!(\"ok\"); }\n",
    },
];

/// Each language's usual extension, for the help.
pub fn extensions() -> String {
    LANGUAGES.each_ref().map(|language| format!(".{}", language.extensions[0])).join(", ")
}

impl System {
    pub const THIS: Self = if cfg!(windows) { Self::Windows } else { Self::Unix };
}

impl Language {
    /// By the file's extension, in any letter case.
    pub fn of(source: &Path) -> Option<&'static Self> {
        Self::with_extension(source.extension()?.to_str()?)
    }

    pub(super) fn with_extension(extension: &str) -> Option<&'static Self> {
        let is_it = |known: &&str| known.eq_ignore_ascii_case(extension);
        LANGUAGES.iter().find(|language| language.extensions.iter().any(is_it))
    }

    /// The judge's commands that build and start this file, as one types them in its folder.
    pub fn commands(&self, system: System, file: &str) -> (String, String) {
        let typed = |step: &Step, program: &str| {
            let values = Values {
                source: file.as_ref(),
                program: program.as_ref(),
                folder: ".".as_ref(),
                origin: ".".as_ref(),
                class: Path::new(file).file_stem().unwrap_or_default(),
                memory_mb: Limits::MEMORY_MB,
            };
            let words = step.choices(system).remove(0).into_iter().map(|word| {
                let word = values.fill(&word).to_string_lossy().into_owned();
                // PowerShell splits a bare option at these signs.
                let is_fragile = word.starts_with('-') && word.contains(['.', ',', ':']);
                if is_fragile && system == System::Windows { format!("\"{word}\"") } else { word }
            });
            words.collect::<Vec<_>>().join(" ")
        };
        let program = ["solution", "solution.exe"][system as usize];
        (typed(&self.build, program), typed(&self.start, &format!("./{program}")))
    }
}

impl Step {
    /// The command's words with each of its tools.
    pub(super) fn choices(&self, system: System) -> Vec<Vec<String>> {
        let options = ["", self.windows_options][system as usize];
        let words = |tool| [tool, options, self.arguments].map(str::split_whitespace);
        let tools = self.tools[system as usize].split('|');
        tools.map(|tool| words(tool).into_iter().flatten().map(str::to_owned).collect()).collect()
    }
}

/// What the names in braces stand for.
pub(super) struct Values<'a> {
    /// The copy of the source, in the build's folder.
    pub source: &'a OsStr,
    /// The file that the compiler is to write.
    pub program: &'a OsStr,
    /// The build's folder.
    pub folder: &'a OsStr,
    /// The folder of the user's own file.
    pub origin: &'a OsStr,
    /// Java's class with `main`.
    pub class: &'a OsStr,
    /// The limit, which gives `{memory}` and Java's `{heap}`.
    pub memory_mb: f64,
}

impl Values<'_> {
    /// A command is split into words first, so a path stays one word whatever it holds.
    pub fn fill(&self, word: &str) -> OsString {
        // Java refuses to start with a heap that is tiny, or far beyond the machine.
        let memory = (self.memory_mb as u64).clamp(16, 1 << 15);
        let heap = memory.saturating_sub(JVM_MB).max(memory / 2);
        let [memory, heap] = [memory, heap].map(|it| OsString::from(it.to_string()));
        let names = [
            ("{source}", self.source),
            ("{program}", self.program),
            ("{folder}", self.folder),
            ("{origin}", self.origin),
            ("{class}", self.class),
            ("{memory}", &memory),
            ("{heap}", &heap),
        ];
        let mut filled = OsString::new();
        for part in word.split_inclusive('}') {
            match names.iter().find_map(|&(name, value)| Some((part.strip_suffix(name)?, value))) {
                Some((before, value)) => filled.extend([OsStr::new(before), value]),
                None => filled.push(part),
            }
        }
        filled
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typed_commands_suit_the_systems_shell() {
        let commands = |system, file| Language::of(Path::new(file)).unwrap().commands(system, file);
        let (build, start) = commands(System::Unix, "a.pas");
        assert!(build.ends_with(" a.pas -osolution") && start == "./solution", "{build}; {start}");
        let (build, _) = commands(System::Windows, "a.pas");
        assert!(build.starts_with("fpc -Cs") && build.ends_with(" \"-osolution.exe\""), "{build}");
        assert_eq!(commands(System::Windows, "a.py").1, "py -3 a.py");
        let (_, start) = commands(System::Unix, "Spy.java");
        assert!(start.contains(" -Xmx960m ") && start.ends_with(" -cp . Spy"), "{start}");
    }
}
