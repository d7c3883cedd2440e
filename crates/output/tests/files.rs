//! Writing to files of every kind. The streams are tested through `chomp-judge`.

use std::fs;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use chomp_output::{Batch, Error, Folder, Plan, create_whole, unused_path, write_whole};
use tempfile::{TempDir, tempdir};

fn old_file() -> (TempDir, PathBuf) {
    let folder = tempdir().unwrap();
    let path = folder.path().join("kept");
    write_whole(&path, &b"old"[..]).unwrap();
    (folder, path)
}

fn check_writable(path: &Path) -> Result<(), Error> {
    Plan::default().output(path).map(drop)
}

/// Runs its closure in the middle of a write.
struct Midway<F>(F);

impl<F: FnMut() -> io::Result<usize>> Read for Midway<F> {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.0()
    }
}

#[test]
fn a_failed_write_leaves_the_old_file_and_nothing_else() {
    let (folder, path) = old_file();
    let failure = Midway(|| Err(io::Error::other("broken")));
    assert!(write_whole(&path, b"new".chain(failure)).is_err());
    assert_eq!(fs::read(&path).unwrap(), b"old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_read_only_file_is_refused() {
    let (_folder, path) = old_file();
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    for result in [check_writable(&path), write_whole(&path, &b"new"[..])] {
        assert!(result.unwrap_err().to_string().contains("cannot write it: it is read-only"));
    }
    assert_eq!(fs::read(&path).unwrap(), b"old");
}

#[test]
fn bad_paths_are_found_without_writing() {
    let (folder, _) = old_file();
    for name in ["nowhere/new", "kept/new", "new/", ".", "nowhere/.."] {
        assert!(check_writable(&folder.path().join(name)).is_err(), "{name}");
    }
    check_writable(&folder.path().join("new")).unwrap();
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn an_input_is_known_under_any_name() {
    let (folder, path) = old_file();
    let (twin, copy) = (folder.path().join("twin"), folder.path().join("copy"));
    fs::hard_link(&path, &twin).unwrap();
    fs::copy(&path, &copy).unwrap();
    let error = Plan::reading([&copy, &path]).output(&twin).unwrap_err().to_string();
    assert!(error.contains(&format!("an input of this command ({})", path.display())), "{error}");
    assert!(Plan::reading([&path]).output(&copy).is_ok());
    assert!(Plan::reading([&path]).update(&path).is_ok());
}

#[test]
fn a_missing_input_may_not_be_made() {
    let (folder, _) = old_file();
    fs::create_dir(folder.path().join("sub")).unwrap();
    let mut plan = Plan::reading([folder.path().join("missing")]);
    assert!(plan.output(folder.path().join("sub/../missing")).is_err());
    assert!(plan.output(folder.path().join("sub/missing")).is_ok());
}

#[test]
fn two_outputs_may_not_share_a_place() {
    let (folder, old) = old_file();
    for path in [old, folder.path().join("new"), "-".into()] {
        let mut plan = Plan::default();
        let first = plan.output(&path).unwrap();
        assert_eq!(first.is_standard_output, path == Path::new("-"));
        assert_eq!(first.has_content(), path.ends_with("kept"));
        assert!(plan.update(&path).unwrap_err().to_string().contains("another output"));
    }
}

#[test]
fn a_batch_makes_all_its_changes_or_none() {
    let (folder, replaced) = old_file();
    let [linked, removed, new] = ["linked", "removed", "new"].map(|it| folder.path().join(it));
    fs::write(&linked, "old").unwrap();
    fs::hard_link(&linked, folder.path().join("twin")).unwrap();
    fs::write(&removed, "old").unwrap();
    let contents = || [&replaced, &linked, &removed, &new].map(|it| fs::read_to_string(it).ok());
    let before = contents();
    let prepared = || {
        let mut batch = Batch::default();
        for path in [&replaced, &linked, &new] {
            batch.write(path, &b"longer"[..]).unwrap();
        }
        batch.remove(&removed);
        batch
    };
    let full_disk = Midway(|| Err(ErrorKind::StorageFull.into()));
    assert!(prepared().write(&folder.path().join("last"), full_disk).is_err());
    assert_eq!((contents(), fs::read_dir(&folder).unwrap().count()), (before, 4));
    prepared().commit().unwrap();
    let longer = || Some("longer".to_owned());
    assert_eq!(contents(), [longer(), longer(), None, longer()]);
}

#[test]
fn a_file_that_must_be_new_replaces_nothing_and_leaves_nothing_on_failure() {
    let (folder, old) = old_file();
    assert_eq!(create_whole(&old, io::empty()).unwrap_err().cause.kind(), ErrorKind::AlreadyExists);
    let new = folder.path().join("new");
    assert!(create_whole(&new, Midway(|| Err(ErrorKind::StorageFull.into()))).is_err());
    create_whole(&new, &b"new"[..]).unwrap();
    assert_eq!([old, new].map(|it| fs::read(it).unwrap()), [b"old", b"new"]);
}

#[test]
fn a_folder_has_one_user_at_a_time_and_goes_if_it_was_made_for_nothing() {
    let (desk, file) = old_file();
    let refusal = |claim: Result<Folder, Error>| claim.err().unwrap().to_string();
    let path = desk.path().join("new/results");
    let first = Folder::claim_empty(&path).unwrap();
    assert!(refusal(Folder::claim(&path)).contains("another command is writing there"));
    drop(first);
    assert!(!path.exists());
    assert!(refusal(Folder::claim(&file)).contains("it is not a folder"));
    assert!(refusal(Folder::claim_empty(desk.path())).contains("it is not empty"));
    assert_eq!(Folder::claim(desk.path()).unwrap().entries().unwrap(), [file]);
}

#[test]
fn a_folder_gets_all_its_files_or_none() {
    let (desk, old) = old_file();
    let folder = Folder::claim(desk.path()).unwrap();
    let fill =
        |names: [&str; 2]| folder.fill(names.map(|it| (it.as_ref(), &b"new"[..])).into_iter());
    assert!(fill(["a", "a/b"]).is_err() && fill(["a", "kept"]).is_err());
    assert_eq!(folder.entries().unwrap(), [old]);
    fill(["a", "earlier-1/b"]).unwrap();
    assert_eq!(fs::read(desk.path().join("earlier-1/b")).unwrap(), b"new");
    assert_eq!(unused_path(&desk.path().join("earlier")), desk.path().join("earlier-2"));
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};

    use super::*;

    #[test]
    fn links_stay_links_even_if_they_dangle() {
        let (folder, _) = old_file();
        for (link, target) in [("live", "kept"), ("dangling", "new"), ("second", "live")] {
            let link = folder.path().join(link);
            symlink(target, &link).unwrap();
            write_whole(&link, target.as_bytes()).unwrap();
            assert!(link.is_symlink());
            assert_eq!(fs::read(folder.path().join(target)).unwrap(), target.as_bytes());
        }
        let circle = folder.path().join("circle");
        symlink("circle", &circle).unwrap();
        assert!(write_whole(&circle, io::empty()).is_err() && circle.is_symlink());
    }

    #[test]
    fn another_name_of_a_file_keeps_the_old_content() {
        let (folder, path) = old_file();
        let twin = folder.path().join("twin");
        fs::hard_link(&path, &twin).unwrap();
        write_whole(&path, &b"new"[..]).unwrap();
        assert_eq!([path, twin].map(|it| fs::read(it).unwrap()), [b"new", b"old"]);
    }

    #[test]
    fn the_owner_and_the_mode_are_kept() {
        let (_folder, path) = old_file();
        // Only root can give a file away; for others it stays their own.
        let _ = chown(&path, Some(12_345), Some(54_321));
        fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
        let facts = || path.metadata().map(|it| (it.uid(), it.gid(), it.mode())).unwrap();
        let before = facts();
        write_whole(&path, &b"new"[..]).unwrap();
        assert_eq!((facts(), fs::read(&path).unwrap()), (before, b"new".to_vec()));
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_file_in_the_making_has_no_name_to_leave_behind() {
        let (folder, path) = old_file();
        let mut names = 0;
        let look = Midway(|| {
            names = fs::read_dir(&folder)?.count();
            Ok(0)
        });
        write_whole(&path, b"secret".chain(look)).unwrap();
        assert_eq!(names, 1);
    }

    #[test]
    fn an_open_descriptor_is_appended_to() {
        use std::os::fd::AsRawFd;
        let (_folder, path) = old_file();
        let open = fs::File::options().append(true).open(&path).unwrap();
        write_whole(format!("/dev/fd/{}", open.as_raw_fd()).as_ref(), &b", new"[..]).unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"old, new");
    }
}
