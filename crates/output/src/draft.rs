//! A file that takes another's place only once it is whole.

use std::fs::{File, Metadata};
use std::io::{self, Read};
use std::path::Path;

use tempfile::{Builder, TempPath};

use crate::target::folder_of;

pub struct Draft {
    file: File,
    home: Home,
}

enum Home {
    Named(TempPath),
    /// Linux can write a file that has no name yet, of which not even SIGKILL leaves a trace.
    #[cfg(target_os = "linux")]
    Folder(std::path::PathBuf),
}

impl Draft {
    pub fn in_folder(folder: &Path) -> io::Result<Self> {
        #[cfg(target_os = "linux")]
        if let Ok(file) = unnamed::create(folder) {
            return Ok(Self { file, home: Home::Folder(folder.to_owned()) });
        }
        // Opened as any new file is, where a temporary one would be private to its owner.
        let (file, name) = Builder::new().make_in(folder, |it| File::create_new(it))?.into_parts();
        Ok(Self { file, home: Home::Named(name) })
    }

    pub fn beside(destination: &Path) -> io::Result<Self> {
        Self::in_folder(folder_of(destination))
    }

    /// Fails unless renaming will change nothing of the `existing` file but its content.
    pub fn like(destination: &Path, existing: &Metadata) -> io::Result<Self> {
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

    pub fn fill(&mut self, content: &mut dyn Read) -> io::Result<()> {
        io::copy(content, &mut self.file)?;
        self.file.sync_data()
    }

    /// The draft's name, which takes the draft with it unless it is renamed.
    pub fn into_named(self) -> io::Result<TempPath> {
        match self.home {
            Home::Named(name) => Ok(name),
            #[cfg(target_os = "linux")]
            Home::Folder(folder) => {
                let link = |name: &Path| unnamed::link(&self.file, name);
                Ok(Builder::new().make_in(folder, link)?.into_temp_path())
            }
        }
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
