//! The world outside the program: files, fonts, the user's settings and the clock.

#[cfg(feature = "browser")]
mod browser;
#[cfg(feature = "disk")]
mod disk;
mod memory;
#[cfg(all(test, feature = "disk"))]
mod tests;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

#[cfg(feature = "browser")]
pub use browser::{Browser, Downloaded, Found, Surroundings};
#[cfg(feature = "disk")]
pub use disk::Disk;
pub use memory::Memory;

/// A host as the rest of the program holds it.
pub type Shared = Arc<dyn Host>;

/// Streams a file's contents.
pub type Fill<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;

/// Everything that the program asks of the computer or browser that it runs in.
///
/// A host caches nothing and guards nothing: each call sees the world as it is then. What a deck may read, and what
/// may be replaced, is decided once for all hosts in `files`. Caching belongs to the painter and the workbench, which
/// know when a change makes their work stale. A relative path starts from [`Host::working_folder`].
pub trait Host: Send + Sync {
    /// The first `most` bytes of a file, or all of a shorter one. Links are followed.
    fn read(&self, file: &Path, most: u64) -> io::Result<Vec<u8>>;

    /// The names in a folder, in any order.
    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>>;

    /// How the thing at `path` stands, if there is one. A link is not followed.
    fn stamp(&self, path: &Path) -> Option<Stamp>;

    /// The path from the top with every link followed. It fails if nothing is there. A host that has links must follow them.
    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        self.stamp(path).ok_or(io::ErrorKind::NotFound)?;
        Ok(self.absolute(path))
    }

    /// Writes what is to be `file`, making its folder if need be, but leaves any old file in place until the result is
    /// committed. A link is replaced and not followed. A stream cannot wait, so it is written at once.
    fn stage(&self, file: &Path, fill: Fill<'_>) -> io::Result<Box<dyn Staged + '_>>;

    fn remove(&self, file: &Path) -> io::Result<()>;

    /// Waits until no other coverstock is saving in `folders`, and keeps them out until the result is dropped.
    fn lock(&self, folders: &[PathBuf]) -> io::Result<Box<dyn Lock + '_>>;

    fn working_folder(&self) -> PathBuf;

    /// The fonts that are installed. Listing them can be slow, so this is asked only when a deck's own will not do.
    fn fonts(&self) -> fontdb::Database;

    /// What `~` stands for in a path that the user types.
    fn home_folder(&self) -> Option<PathBuf>;

    /// Where the user's printers and other settings are kept.
    fn settings_folder(&self) -> Option<PathBuf>;

    /// The user's language and country, such as `en_GB.UTF-8` or `fr-CA`.
    fn locale(&self) -> Option<String>;

    /// The time since the start of 1970. Nothing that is drawn may depend on it.
    fn now(&self) -> Duration;

    /// The folder of the web build that came with this program, if one did.
    fn web_build(&self) -> Option<PathBuf> {
        None
    }

    /// What an address gives, on a host that makes the program's requests for it, as a browser does.
    #[cfg(all(feature = "browser", not(feature = "pull")))]
    fn download(&self, _url: &str) -> Option<Downloaded> {
        None
    }

    /// As [`Host::stamp`], for whatever a link leads to.
    fn stamp_behind(&self, path: &Path) -> Option<Stamp> {
        match self.stamp(path)? {
            Stamp { kind: Entry::Link, .. } => self.stamp(&self.real_path(path).ok()?),
            stamp => Some(stamp),
        }
    }

    /// Whether there is a folder at `path`, or a link to one.
    fn is_folder(&self, path: &Path) -> bool {
        self.stamp_behind(path).is_some_and(|stamp| stamp.kind == Entry::Folder)
    }

    /// The path from the top, with `.` and `..` worked out and no link followed.
    fn absolute(&self, path: &Path) -> PathBuf {
        if path.is_absolute() { tidy(path) } else { tidy(&self.working_folder().join(path)) }
    }
}

/// A file that is written and not yet in its place. Dropping it leaves no trace of it.
pub trait Staged {
    /// Puts it in place in one step, so that a reader finds the old file or the new one, whole.
    fn commit(self: Box<Self>) -> io::Result<()>;
}

/// Held while files are compared and replaced.
pub trait Lock {}

/// Enough about a file to notice that it has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    pub kind: Entry,
    pub bytes: u64,
    /// Differs after each write, as far as the host can tell.
    pub version: u128,
    pub is_read_only: bool,
}

/// What a name in a folder can stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    File,
    Folder,
    Link,
    /// A device or a pipe, such as standard output, which is written to and never replaced.
    Stream,
}

/// What is to be `file`, on a host with no disk. It refuses what a disk would.
fn staged_in_memory(host: &dyn Host, file: &Path, fill: Fill<'_>) -> io::Result<Vec<u8>> {
    let file = host.absolute(file);
    if host.is_folder(&file) {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    if file.ancestors().skip(1).any(|folder| host.stamp(folder).is_some_and(|stamp| stamp.kind == Entry::File)) {
        return Err(io::ErrorKind::NotADirectory.into());
    }
    let mut bytes = Vec::new();
    fill(&mut bytes)?;
    Ok(bytes)
}

/// `path` with `.` and `..` worked out.
pub fn tidy(path: &Path) -> PathBuf {
    let mut tidied = PathBuf::new();
    for part in path.components() {
        let last = tidied.components().next_back();
        match (part, last) {
            (Component::CurDir, _) | (Component::ParentDir, Some(Component::RootDir)) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => {
                tidied.pop();
            }
            _ => tidied.push(part),
        }
    }
    tidied
}
