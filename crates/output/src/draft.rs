//! A file that takes another's place only once it is whole.

use std::fs::{File, Metadata};
use std::io::{self, Read};
use std::path::Path;

use tempfile::{Builder, TempPath};

use crate::signals::Held;
use crate::target::folder_of;

pub struct Draft<'a> {
    destination: &'a Path,
    file: File,
    /// Linux can write a file that has no name yet, of which not even SIGKILL leaves a trace.
    name: Option<TempPath>,
    /// Dropped last, so that no signal finds the name.
    signals: Option<Held>,
}

impl<'a> Draft<'a> {
    pub fn beside(destination: &'a Path) -> io::Result<Self> {
        let folder = folder_of(destination);
        #[cfg(target_os = "linux")]
        if let Ok(file) = unnamed::create(folder) {
            return Ok(Self { destination, file, name: None, signals: None });
        }
        let signals = Some(Held::new());
        // Opened as any new file is, where a temporary one would be private to its owner.
        let (file, name) = Builder::new().make_in(folder, |it| File::create_new(it))?.into_parts();
        Ok(Self { destination, file, name: Some(name), signals })
    }

    /// Fails unless renaming will change nothing of the `existing` file but its content.
    pub fn like(destination: &'a Path, existing: &Metadata) -> io::Result<Self> {
        let draft = Self::beside(destination)?;
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            if existing.nlink() > 1 {
                return Err(io::Error::other("its other names would keep the old content"));
            }
            fchown(&draft.file, Some(existing.uid()), Some(existing.gid()))?;
        }
        draft.file.set_permissions(existing.permissions())?;
        Ok(draft)
    }

    pub fn publish(mut self, content: &mut dyn Read) -> io::Result<()> {
        io::copy(content, &mut self.file)?;
        self.file.sync_data()?;
        self.signals.get_or_insert_with(Held::new);
        #[cfg(target_os = "linux")]
        if self.name.is_none() {
            let link = |name: &Path| unnamed::link(&self.file, name);
            let named = Builder::new().make_in(folder_of(self.destination), link)?;
            self.name = Some(named.into_temp_path());
        }
        let name = self.name.take().expect("a draft has a name by now");
        // The error holds the draft, which must go before the signals come.
        name.persist(self.destination).map_err(|failure| failure.error)
    }
}

#[cfg(target_os = "linux")]
mod unnamed {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::path::{Path, PathBuf};

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};

    pub fn create(folder: &Path) -> io::Result<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = open(folder, flags, Mode::from_raw_mode(0o666))?.into();
        // Without /proc it could never be named.
        in_proc(&file).metadata().map(|_| file)
    }

    pub fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(linkat(CWD, in_proc(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn in_proc(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }
}
