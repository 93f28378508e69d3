//! Which file a path leads to.

use std::fs;
use std::path::{Path, PathBuf};

/// As many as Linux follows before it takes them for a circle.
const MOST_LINKS: usize = 40;

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A path's extension in lower case, or nothing.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// What a symbolic link points to, whether or not that exists. Any other path stays as it is.
pub(crate) fn link_target(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path.pop();
        path.push(target);
    }
    path
}

/// The absolute path, with no links in it, of a file that need not exist.
pub(crate) fn resolved(path: &Path) -> PathBuf {
    let path = link_target(path);
    match (folder_of(&path).canonicalize(), path.file_name()) {
        (Ok(folder), Some(name)) => folder.join(name),
        _ => path,
    }
}

/// Files that don't exist yet are told apart by their paths.
pub(crate) fn is_same_file(a: &Path, b: &Path) -> bool {
    // Opening a named pipe would wait for ever.
    if a.is_file()
        && b.is_file()
        && let Ok(is_same) = same_file::is_same_file(a, b)
    {
        return is_same;
    }
    let (a, b) = (resolved(a), resolved(b));
    // The usual file systems of Windows and macOS ignore case.
    let ignores_case = cfg!(any(windows, target_os = "macos"));
    a == b || (ignores_case && a.as_os_str().eq_ignore_ascii_case(b))
}

/// Whether `path`, which need not exist, is `folder` or lies below it.
pub(crate) fn is_within(path: &Path, folder: &Path) -> bool {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let existing = path.ancestors().find_map(|path| path.canonicalize().ok());
    existing.zip(folder.canonicalize().ok()).is_some_and(|(path, folder)| path.starts_with(folder))
}
