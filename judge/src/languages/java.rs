//! The names that Java insists on: a file is called after its public class, and is started by the
//! class that has `main`. A contestant's file is called after the contestant.

const USUAL_NAME: &str = "Main";
/// No declaration has more tokens, or lies deeper. With a bound, no source can stall the judge.
const REACH: usize = 64;

#[derive(Debug, PartialEq)]
pub struct Names {
    /// Without its extension.
    pub file: String,
    /// With its package.
    pub main_class: String,
    /// Another class with as good a `main`, if nothing but their order decided.
    pub rival: Option<String>,
}

pub fn names(source: &str) -> Names {
    let tokens = tokens(source);
    let (mut package, mut public, mut mains) = (String::new(), None, Vec::new());
    // For each open brace, the class that it began, if any.
    let mut scopes: Vec<Option<&str>> = Vec::new();
    let (mut declared, mut is_public) = (None, false);
    for at in 0..tokens.len() {
        match tokens[at..tokens.len().min(at + REACH)] {
            ["package", ref rest @ ..] => {
                package = rest.iter().copied().take_while(|&it| it != ";").chain(["."]).collect();
            }
            ["public", ..] if scopes.is_empty() => is_public = true,
            ["class" | "interface" | "enum" | "record", name, ..]
                if name.starts_with(is_letter) =>
            {
                declared = Some(name);
                if std::mem::take(&mut is_public) {
                    public = Some(name);
                }
            }
            ["void", "main", "(", ref rest @ ..] => {
                let classes: Vec<_> = scopes.iter().take(REACH).flatten().copied().collect();
                let entry = Entry::of(&tokens[at.saturating_sub(REACH)..at], rest);
                mains.extend(entry.filter(|_| mains.len() < REACH).map(|it| (it, classes)));
            }
            ["{", ..] => scopes.push(declared.take()),
            ["}", ..] => _ = scopes.pop(),
            [";", ..] => declared = None,
            _ => {}
        }
    }
    let file = public.unwrap_or(USUAL_NAME);
    let best = mains.iter().map(|&(entry, _)| entry).max();
    mains.retain(|&(entry, _)| Some(entry) == best);
    // A `main` outside any class belongs to one that is called after the file.
    if mains.iter().any(|(_, classes)| *classes == [file] || classes.is_empty()) {
        mains.clear();
    }
    mains.sort_by_key(|(_, classes)| *classes != [USUAL_NAME]);
    let mut classes = mains.into_iter().map(|(_, classes)| classes.join("$"));
    let main = classes.next().unwrap_or_else(|| file.to_owned());
    let rival = classes.find(|class| *class != main);
    Names { file: file.to_owned(), main_class: package + &main, rival }
}

/// A `main` that can start a program. The later is preferred.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Entry {
    /// Not public, not static or without parameters, as Java 25 allows.
    Relaxed,
    Classic,
}

impl Entry {
    /// By the tokens before and after `void main(`.
    fn of(before: &[&str], after: &[&str]) -> Option<Self> {
        let modifiers = before.rsplit(|it| [";", "{", "}"].contains(it)).next()?;
        let parameters = after.split(|&it| it == ")").next()?;
        let takes_strings = parameters.contains(&"String")
            && !parameters.contains(&",")
            && (parameters.contains(&"[") || parameters.windows(3).any(|it| it == ["."; 3]));
        if takes_strings && modifiers.contains(&"public") && modifiers.contains(&"static") {
            return Some(Self::Classic);
        }
        (takes_strings || parameters.is_empty()).then_some(Self::Relaxed)
    }
}

fn is_letter(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '$')
}

/// Words and single signs, without comments and literals.
fn tokens(mut rest: &str) -> Vec<&str> {
    const SKIPPED: [(&str, &str); 5] =
        [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
    let mut tokens = Vec::new();
    while let Some(first) = rest.chars().next() {
        if let Some((open, close)) = SKIPPED.iter().find(|(open, _)| rest.starts_with(open)) {
            let mut inside = rest[open.len()..].chars();
            while !inside.as_str().starts_with(close) {
                match inside.next() {
                    Some('\\') if open == close => _ = inside.next(),
                    Some(_) => {}
                    None => return tokens,
                }
            }
            rest = &inside.as_str()[close.len()..];
            continue;
        }
        let word = rest.find(|c| !is_letter(c)).unwrap_or(rest.len());
        let token;
        (token, rest) = rest.split_at(word.max(first.len_utf8()));
        tokens.extend((!first.is_whitespace()).then_some(token));
    }
    tokens
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_public_class_names_the_file_and_the_one_with_main_is_started() {
        const MAIN: &str = "public static void main(String[] a) { }";
        for (source, file, main_class) in [
            ("public final class Spy { MAIN }", "Spy", "Spy"),
            ("class Board { public class Cell { } } class Task { MAIN }", "Main", "Task"),
            ("package a.b; public class Spy { static class In { MAIN } }", "Spy", "a.b.Spy$In"),
            ("class Old { MAIN } public class New { MAIN }", "New", "New"),
            ("// public class A {\n/* public class B { */ class C { MAIN }", "Main", "C"),
            (
                r#"class A { char c = '{', q = '\''; String s = "\"{"; } class B { MAIN }"#,
                "Main",
                "B",
            ),
            ("class A { Object record = A.class; MAIN }", "Main", "A"),
            ("class A { void main(int n) { } } class B { MAIN }", "Main", "B"),
            ("class A { static void main(String[] a) { } } class B { MAIN }", "Main", "B"),
            ("class A { void main(String a) { } } class B { void main(String... a) }", "Main", "B"),
            ("void main() { }", "Main", "Main"),
            ("} \"unclosed", "Main", "Main"),
        ] {
            let (file, main_class) = (file.to_owned(), main_class.to_owned());
            let wanted = Names { file, main_class, rival: None };
            assert_eq!(names(&source.replace("MAIN", MAIN)), wanted, "{source}");
        }
    }
}
