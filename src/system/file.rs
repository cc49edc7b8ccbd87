//! Replacing a file so that a crash or Ctrl-C leaves either the old one or the new one.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{PoisonError, RwLock};

use tempfile::NamedTempFile;

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// How the name of every draft starts and ends.
const DRAFT_PREFIX: &str = ".tictactoe-dfa-";
const DRAFT_SUFFIX: &str = ".tmp";

/// Shared by all who have a draft on disk.
static DRAFTS: RwLock<()> = RwLock::new(());

/// Writes `bytes` beside `path`, then renames them over it.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if is_stdout(path) {
        return io::stdout().write_all(bytes).and_then(|()| io::stdout().flush());
    } else if is_device(path) {
        return fs::write(path, bytes);
    }
    with_draft(path, bytes, |draft, target| Ok(draft.persist(target).map(drop)?))
}

/// As [`replace`], but fails if the file exists.
pub fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    with_draft(path, bytes, |draft, target| Ok(draft.persist_noclobber(target).map(drop)?))
}

/// Fails as [`replace`] would, so that a long computation is not wasted on a bad path.
pub fn check_replaceable(path: &Path) -> io::Result<()> {
    if is_stdout(path) || is_device(path) {
        return Ok(());
    }
    with_draft(path, &[], |_, target| {
        remove_abandoned_drafts(folder_of(&target));
        Ok(())
    })
}

/// Removes those of programs that were killed. A draft is locked for as long as its writer lives.
pub fn remove_abandoned_drafts(folder: &Path) {
    let is_draft = |name: &str| name.starts_with(DRAFT_PREFIX) && name.ends_with(DRAFT_SUFFIX);
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if is_draft(&entry.file_name().to_string_lossy())
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(draft) = fs::File::open(entry.path())
            && draft.try_lock().is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Replaces a file, and makes its folder if need be.
pub fn save(path: &Path, bytes: &[u8]) -> io::Result<()> {
    prepare(path)?;
    replace(path, bytes)
}

/// Makes the folders that `path` lacks, and fails now if [`replace`] would later.
pub fn prepare(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    check_replaceable(path)
}

/// Waits for the files being written, and begins no other while the result lives.
/// A program that exits meanwhile leaves no draft behind.
pub fn pause_writing() -> impl Sized {
    DRAFTS.write().unwrap_or_else(PoisonError::into_inner)
}

/// Whether two paths lead to one file or folder that exists.
pub fn is_same(one: &Path, other: &Path) -> bool {
    let found = |path| fs::canonicalize(path).ok();
    !is_device(one) && found(one).is_some_and(|one| Some(one) == found(other))
}

/// Whether this program's standard output goes to `path`.
pub fn is_stdout(path: &Path) -> bool {
    #[cfg(unix)]
    {
        use std::os::fd::AsFd;
        use std::os::unix::fs::MetadataExt;
        let identity = |found: fs::Metadata| (found.dev(), found.ino());
        let stdout = io::stdout().as_fd().try_clone_to_owned().map(fs::File::from);
        if let (Ok(stdout), Ok(named)) = (stdout.and_then(|file| file.metadata()), path.metadata())
        {
            return identity(stdout) == identity(named);
        }
    }
    path == Path::new("/dev/stdout")
}

fn with_draft(
    path: &Path,
    bytes: &[u8],
    finish: impl FnOnce(NamedTempFile, PathBuf) -> io::Result<()>,
) -> io::Result<()> {
    let target = resolve(path)?;
    let _drafting = DRAFTS.read().unwrap_or_else(PoisonError::into_inner);
    let draft = draft_beside(&target)?;
    draft.as_file().write_all(bytes)?;
    draft.as_file().sync_all()?;
    finish(draft, target)
}

/// A symbolic link keeps pointing at the file that it names, even at one that is yet to be made.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..=MAX_LINKS {
        match fs::read_link(&path) {
            Ok(target) => path = path.parent().unwrap_or(Path::new("")).join(target),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("its symbolic links form a loop; give another name"))
}

/// A device or a pipe must be written to, never renamed over.
fn is_device(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn draft_beside(target: &Path) -> io::Result<NamedTempFile> {
    if target.is_dir() {
        return Err(io::Error::other("it is a folder; give a file name"));
    }
    let folder = folder_of(target);
    if !folder.is_dir() {
        let reason = format!("there is no folder {}; create it first", folder.display());
        return Err(io::Error::new(io::ErrorKind::NotFound, reason));
    }
    // Created as any other file is, since a temporary file would be private to its owner.
    let create = |path: &Path| {
        let file = fs::File::create_new(path)?;
        // It may be taken for abandoned before it is locked. That error has another name tried.
        let is_lost = file.lock().is_ok() && !path.exists();
        if is_lost { Err(io::ErrorKind::AlreadyExists.into()) } else { Ok(file) }
    };
    let draft = tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .suffix(DRAFT_SUFFIX)
        .make_in(folder, create)?;
    if let Ok(old) = fs::metadata(target) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    Ok(draft)
}
