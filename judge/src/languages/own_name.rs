//! Compilers and traces speak of the source's copy. Users know only their own file.

use std::path::Path;

use chomp_text::printable;

/// The text with the source's name in place of its copy's path or name.
pub fn restore(text: &[u8], source: &Path, copy: &Path) -> Vec<u8> {
    let [own, bare] = [source, copy].map(|it| it.file_name().unwrap_or_default().to_string_lossy());
    let (own, path) = (printable(&own), copy.to_string_lossy());
    let mut restored = Vec::new();
    for chunk in text.utf8_chunks() {
        let text = chunk.valid().replace(&*path, &bare);
        let mut parts = text.split(&*bare);
        restored.extend(parts.next().unwrap_or_default().bytes());
        for part in parts {
            // Java's copy is called after a class, and `MySpy.java` is not `Spy.java`.
            let is_tail =
                restored.last().is_some_and(|&it| it.is_ascii_alphanumeric() || it == b'_');
            restored.extend(if is_tail { bare.bytes() } else { own.bytes() }.chain(part.bytes()));
        }
        restored.extend(chunk.invalid());
    }
    restored
}
