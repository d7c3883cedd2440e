//! The files that a confined run may read and write, as Landlock's rules.

use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};

use landlock::{
    ABI, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};

/// Whether this kernel's Landlock can refuse such access.
pub fn rules_on(access: AccessFs) -> bool {
    let rules = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    rules.handle_access(access).and_then(Ruleset::create).is_ok()
}

/// Write in the working folder and to /dev/null; read all but the `hidden`. A file that is one of
/// the command's `own_words` can always be read. An older kernel enforces the part that it knows.
pub fn rules<'a>(
    hidden: &[OsString],
    own_words: impl Iterator<Item = &'a OsStr>,
) -> Result<RulesetCreated, RulesetError> {
    let all = AccessFs::from_write(ABI::V3) | AccessFs::ReadFile;
    // Root could otherwise make a device of its own, and write through that.
    let in_own_folder = all & !(AccessFs::MakeBlock | AccessFs::MakeChar);
    let own_files = own_words.map(Path::new).filter(|word| word.is_file());
    Ruleset::default()
        .handle_access(all)?
        .scope(Scope::Signal | Scope::AbstractUnixSocket)?
        .create()?
        .add_rules(path_beneath_rules([".", "/dev/null"], in_own_folder))?
        .add_rules(path_beneath_rules(own_files, AccessFs::ReadFile))?
        .add_rules(path_beneath_rules(all_but(hidden), AccessFs::ReadFile))
}

/// Landlock can only allow, so a path is hidden by allowing all that branches off the way to it.
fn all_but(hidden: &[OsString]) -> Vec<PathBuf> {
    if hidden.is_empty() {
        return vec!["/".into()];
    }
    let hidden: HashSet<_> = hidden.iter().map(Path::new).collect();
    let on_the_way: HashSet<_> = hidden.iter().flat_map(|path| path.ancestors()).collect();
    let is_open = |folder: &&&Path| !folder.ancestors().any(|it| hidden.contains(it));
    let entries = on_the_way.iter().filter(is_open).flat_map(fs::read_dir).flatten().flatten();
    // A rule on a link would be one on its target, which may be hidden.
    let entries = entries.filter(|entry| entry.file_type().is_ok_and(|it| !it.is_symlink()));
    entries.map(|entry| entry.path()).filter(|path| !on_the_way.contains(&**path)).collect()
}
