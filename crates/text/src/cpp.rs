//! A C++ program and its own headers as one file, which is what contest systems take.

use std::collections::BTreeSet;

/// Puts each header in the place of its first `#include "name"`, and drops the later ones.
///
/// `header` gives a header's text. Where it gives `None`, the line stays for the compiler.
///
/// ```
/// let source = "#include \"one.hpp\"\n#include \"testlib.h\"\n#include \"one.hpp\"\n";
/// let header = |name: &str| (name == "one.hpp").then_some("#pragma once\nint one = 1;");
/// assert_eq!(chomp_text::cpp::join(source, header), "int one = 1;\n\n#include \"testlib.h\"\n");
/// ```
pub fn join<T: AsRef<str>>(source: &str, mut header: impl FnMut(&str) -> Option<T>) -> String {
    let mut joiner = Joiner { header: &mut header, included: BTreeSet::new(), text: String::new() };
    joiner.append(source);
    joiner.text
}

struct Joiner<'a, T> {
    header: &'a mut dyn FnMut(&str) -> Option<T>,
    included: BTreeSet<String>,
    text: String,
}

impl<T: AsRef<str>> Joiner<'_, T> {
    fn append(&mut self, source: &str) {
        for line in source.lines() {
            let is_replaced = included_name(line).is_some_and(|name| self.include(name));
            if !is_replaced && line.trim() != "#pragma once" {
                self.push(line);
            }
        }
    }

    /// Says whether the header is now in the text.
    fn include(&mut self, name: &str) -> bool {
        if self.included.contains(name) {
            return true;
        }
        let Some(header) = (self.header)(name) else { return false };
        self.included.insert(name.to_owned());
        // What it includes at its top comes first, so that its opening comment stays with its code.
        for line in header.as_ref().lines() {
            let is_filler = line.is_empty() || line.starts_with("//") || line == "#pragma once";
            if !is_filler && !included_name(line).is_some_and(|name| self.include(name)) {
                break;
            }
        }
        self.append(header.as_ref());
        self.push("");
        true
    }

    fn push(&mut self, line: &str) {
        if !(line.is_empty() && self.text.ends_with("\n\n")) {
            self.text.extend([line, "\n"]);
        }
    }
}

fn included_name(line: &str) -> Option<&str> {
    let rest = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?;
    Some(rest.trim_start().strip_prefix('"')?.split_once('"')?.0)
}

#[cfg(test)]
mod tests {
    use super::join;

    #[test]
    fn headers_come_once_each_with_its_comment_even_in_a_circle() {
        let header = |name: &str| match name {
            "a.hpp" => Some("// A\r\n#pragma once\r\n\r\n#include \"b.hpp\"\r\n\r\nint a;"),
            "b.hpp" => Some("// B\n#include \"a.hpp\"\n#include <map>\nint b;\n"),
            _ => None,
        };
        assert_eq!(
            join("// Main\n # include \"a.hpp\" // why\n#include\"b.hpp\"\nint c;", header),
            "// Main\n// B\n#include <map>\nint b;\n\n// A\n\nint a;\n\nint c;\n"
        );
    }

    #[test]
    fn a_header_stays_after_what_it_depends_on() {
        let header = |name: &str| match name {
            "a.hpp" => Some("#include \"theirs.h\"\n#include \"b.hpp\"\n"),
            "b.hpp" => Some("int b;"),
            _ => None,
        };
        assert_eq!(join("#include \"a.hpp\"", header), "#include \"theirs.h\"\nint b;\n\n");
    }
}
