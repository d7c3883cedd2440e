//! The languages, each with its commands.
//!
//! A command's first word may offer several programs, as in `g++|clang++`; the first that is
//! installed is taken. [`super::template`] lists the names in braces.

use std::path::Path;

#[derive(Debug)]
pub struct Language {
    pub name: &'static str,
    /// The first is the one that the source's copy gets.
    pub extensions: &'static [&'static str],
    pub(super) build: &'static str,
    pub(super) start: &'static str,
    /// What to install, if a program is missing.
    pub(super) install: &'static str,
}

/// The second is for Windows, where the linker sets the stack's size and DLLs go missing.
const fn by_system(unix: &'static str, windows: &'static str) -> &'static str {
    if cfg!(windows) { windows } else { unix }
}

/// The kit's guides give contestants the flags that change what a source means.
pub static LANGUAGES: [Language; 7] = [
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx"],
        // C++20, by the name that GCC 8 and 9 know too.
        build: by_system(
            "g++|clang++ -std=gnu++2a -O2 -DONLINE_JUDGE -iquote {origin} {source} -o {program}",
            "g++|clang++ -std=gnu++2a -O2 -DONLINE_JUDGE -iquote {origin} {source} -o {program} \
             -static -Wl,--stack=268435456",
        ),
        start: "{program}",
        install: by_system("GCC (the package g++) or Clang", "MinGW-w64"),
    },
    Language {
        name: "C",
        extensions: &["c"],
        build: by_system(
            "gcc|clang -std=gnu17 -O2 -DONLINE_JUDGE -iquote {origin} {source} -o {program} -lm",
            "gcc|clang -std=gnu17 -O2 -DONLINE_JUDGE -iquote {origin} {source} -o {program} \
             -static -Wl,--stack=268435456",
        ),
        start: "{program}",
        install: by_system("GCC (the package gcc) or Clang", "MinGW-w64"),
    },
    Language {
        name: "Python",
        extensions: &["py"],
        // On Windows, `python` may be a stub that opens the Store.
        build: by_system("python3 -m py_compile {source}", "py|python -m py_compile {source}"),
        start: by_system("python3 {source}", "py|python {source}"),
        install: "Python 3",
    },
    Language {
        name: "Java",
        extensions: &["java"],
        build: "javac -J-XX:+UseSerialGC -J-XX:-UsePerfData -encoding UTF-8 -d . {source}",
        // An array must fit the old generation, which is otherwise only two thirds of the heap.
        start: "java -XX:+UseSerialGC -XX:-UsePerfData -Xss64m -Xmx{heap}m -XX:NewRatio=15 \
                -Djava.io.tmpdir=. -DONLINE_JUDGE=true -cp {folder} {class}",
        install: by_system("a JDK (the package default-jdk)", "a JDK"),
    },
    Language {
        name: "Pascal",
        extensions: &["pas", "dpr"],
        // In Delphi's mode an integer has 32 bits, and a string can hold the message.
        build: by_system(
            "fpc -Mdelphi -O2 -Sgic -l- -v0 -ve -dONLINE_JUDGE {source} -o{program}",
            "fpc -Mdelphi -O2 -Sgic -l- -v0 -ve -dONLINE_JUDGE -Cs67107839 {source} -o{program}",
        ),
        start: "{program}",
        install: by_system("Free Pascal (the package fp-compiler)", "Free Pascal"),
    },
    Language {
        name: "C#",
        extensions: &["cs"],
        build: by_system(
            "mcs -optimize+ -define:ONLINE_JUDGE -r:System.Numerics.dll -out:{program} {source}",
            "csc|mcs -optimize+ -define:ONLINE_JUDGE -r:System.Numerics.dll -out:{program} {source}",
        ),
        start: by_system("mono {program}", "{program}"),
        install: by_system(
            "Mono (the package mono-mcs)",
            r"Mono, or use the csc.exe in C:\Windows\Microsoft.NET\Framework64\v4.0.30319",
        ),
    },
    Language {
        name: "Rust",
        extensions: &["rs"],
        build: "rustc --edition 2021 -O {source} -o {program}",
        start: "{program}",
        install: "Rust (rustup.rs)",
    },
];

impl Language {
    /// By the file's extension, in any letter case.
    pub fn of(source: &Path) -> Option<&'static Self> {
        Self::with_extension(source.extension()?.to_str()?)
    }

    pub(super) fn with_extension(extension: &str) -> Option<&'static Self> {
        let is_it = |known: &&str| known.eq_ignore_ascii_case(extension);
        LANGUAGES.iter().find(|language| language.extensions.iter().any(is_it))
    }
}
