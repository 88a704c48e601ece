//! The door for what commands make. An output replaces only an earlier output of its kind.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::save::{cannot_write, check_writable};
use crate::diag::{Code, Diagnostic, Result};
use crate::host::{self, Entry};

/// How much of a file is read to tell its kind. A PDF may have this much before its signature.
const START_BYTES: u64 = 1024;

/// A kind of file that is made again and again under the same name.
#[derive(Clone, Copy)]
pub struct OutputKind {
    /// Such as "a PDF".
    pub what: &'static str,
    /// Whether a file with this path, which starts with these bytes, is one.
    pub recognises: fn(&Path, &[u8]) -> bool,
}

/// Writes a file's contents.
type Filler<'a> = dyn Fn(&mut dyn Write) -> io::Result<()> + 'a;

/// A file to make. Its contents are streamed, since a PDF can be larger than the memory that is left.
pub struct Output<'a> {
    pub path: PathBuf,
    pub kind: OutputKind,
    pub fill: Box<Filler<'a>>,
}

impl<'a> Output<'a> {
    pub fn of_text(path: PathBuf, kind: OutputKind, text: impl AsRef<str> + 'a) -> Self {
        Self { path, kind, fill: Box::new(move |out| out.write_all(text.as_ref().as_bytes())) }
    }
}

/// Writes a command's outputs, and never over what the command read.
pub struct Outputs {
    host: host::Shared,
    /// Each file that was read: the entry that names it in its folder, and the file behind that if it is a link.
    inputs: BTreeSet<PathBuf>,
}

impl Outputs {
    pub fn new(host: &host::Shared, inputs: impl IntoIterator<Item = PathBuf>) -> Self {
        let mut outputs = Self { host: host.clone(), inputs: BTreeSet::new() };
        for input in inputs {
            outputs.inputs.extend(outputs.entry(&input));
            outputs.inputs.extend(host.real_path(&input));
        }
        outputs
    }

    pub fn host(&self) -> &host::Shared {
        &self.host
    }

    /// One spelling for all the paths that name the same entry of the same folder.
    fn entry(&self, path: &Path) -> Option<PathBuf> {
        if self.host.stamp(path)?.kind != Entry::Link {
            return self.host.real_path(path).ok();
        }
        let folder = Path::new(".").join(path.parent()?);
        Some(self.host.real_path(&folder).ok()?.join(path.file_name()?))
    }

    /// Fails if the file at `path` is one that the command read, or is read-only.
    pub fn check_replaceable(&self, path: &Path) -> Result<()> {
        if self.entry(path).is_some_and(|entry| self.inputs.contains(&entry)) {
            return Err(in_the_way(path, "is one of the deck's own files"));
        }
        match self.host.stamp(path) {
            Some(stamp) if stamp.kind == Entry::File => check_writable(&*self.host, path),
            _ => Ok(()),
        }
    }

    fn check(&self, output: &Output<'_>) -> Result<()> {
        let path = &output.path;
        let is_file = self.host.stamp_behind(path).is_some_and(|stamp| stamp.kind == Entry::File);
        if !is_file {
            return Ok(());
        }
        self.check_replaceable(path)?;
        let start = self.host.read(path, START_BYTES).map_err(|error| cannot_write(path, &error))?;
        // Scripts often make an empty file to reserve its name, and it has nothing to lose.
        if start.is_empty() || (output.kind.recognises)(path, &start) {
            return Ok(());
        }
        Err(in_the_way(path, &format!("is already there, and is not {}", output.kind.what)))
    }

    /// Writes the files, unless anything is in the way of one of them.
    pub fn write(&self, outputs: &[Output<'_>]) -> Result<()> {
        for output in outputs {
            self.check(output)?;
        }
        for output in outputs {
            self.replace(&output.path, &*output.fill)?;
        }
        Ok(())
    }

    /// Writes a file that the caller knows to be an earlier output, as an export does from its record.
    /// A link is replaced and not followed, since someone else's deck could come with one that leads anywhere.
    pub fn replace(&self, path: &Path, fill: host::Fill<'_>) -> Result<()> {
        let written = self.host.stage(path, fill).and_then(|staged| staged.commit());
        written.map_err(|error| cannot_write(path, &error))
    }

    /// Removes the file at `path` if it is an earlier output of this kind. Says whether it did.
    pub fn remove_earlier(&self, path: &Path, kind: OutputKind) -> bool {
        let is_earlier = self.host.read(path, START_BYTES).is_ok_and(|start| (kind.recognises)(path, &start));
        is_earlier && self.remove(path)
    }

    /// Removes a file that the caller knows to be an earlier output, unless it is in use. Says whether it is gone.
    pub fn remove(&self, path: &Path) -> bool {
        self.check_replaceable(path).is_ok() && self.host.remove(path).is_ok()
    }
}

fn in_the_way(path: &Path, why: &str) -> Diagnostic {
    Diagnostic::error(Code::FileExists, format!("`{}` {why}; nothing was written", path.display()))
        .hint("choose another name or folder for the output, or move that file away")
}
