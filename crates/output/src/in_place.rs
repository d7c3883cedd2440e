//! Writing into a file that cannot be replaced: somebody else's, one with several names, or one in
//! a folder that takes no new files.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;

/// A file that has grown to hold its new content, so that a full disk shows while the old content
/// is still whole. It shrinks back if it is dropped.
pub struct Grown {
    file: File,
    content: Vec<u8>,
    /// `None` once the old content is given up.
    old_length: Option<u64>,
}

impl Grown {
    pub fn new(path: &Path, source: &mut dyn Read) -> io::Result<Self> {
        let mut content = Vec::new();
        source.read_to_end(&mut content)?;
        let mut file = File::options().write(true).open(path)?;
        let old_length = file.seek(io::SeekFrom::End(0))?;
        let mut grown = Self { file, content, old_length: Some(old_length) };
        grown.file.write_all(grown.content.get(old_length as usize..).unwrap_or_default())?;
        grown.file.sync_data()?;
        Ok(grown)
    }

    pub fn overwrite(mut self) -> io::Result<()> {
        self.old_length = None;
        self.file.rewind()?;
        self.file.write_all(&self.content)?;
        self.file.set_len(self.content.len() as u64)?;
        self.file.sync_data()
    }
}

impl Drop for Grown {
    fn drop(&mut self) {
        if let Some(length) = self.old_length {
            let _ = self.file.set_len(length);
        }
    }
}
