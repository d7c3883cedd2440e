//! Writing into a file that cannot be replaced: somebody else's, one with several names, or one in
//! a folder that takes no new files.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;

use crate::signals::Held;

/// The file grows first, so that a full disk shows while its old content is still whole.
pub fn overwrite(path: &Path, content: &mut dyn Read) -> io::Result<()> {
    let mut bytes = Vec::new();
    content.read_to_end(&mut bytes)?;
    let _signals = Held::new();
    let mut file = File::options().write(true).open(path)?;
    let old_length = file.seek(io::SeekFrom::End(0))?;
    let (head, tail) = bytes.split_at(old_length.min(bytes.len() as u64) as usize);
    if let Err(error) = file.write_all(tail).and_then(|()| file.sync_data()) {
        file.set_len(old_length)?;
        return Err(error);
    }
    file.rewind()?;
    file.write_all(head)?;
    file.set_len(bytes.len() as u64)?;
    file.sync_data()
}
