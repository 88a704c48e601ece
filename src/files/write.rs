//! Writes that leave the old file or the new one, whole, whenever they stop.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use crate::diag::{Diagnostic, Result};

/// Replaces or creates the file at `path`, making its folder if need be.
pub fn write(path: &Path, contents: &[u8]) -> Result<()> {
    write_with(path, |out| out.write_all(contents))
}

/// As [`write`], with the contents streamed by `fill`.
pub fn write_with(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    stage(path, fill).map_err(|error| {
        let way_out = match error.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::FileTooLarge => "free some space; the file is as it was",
            _ => "close any program that has it open, or choose a place that you can write to",
        };
        Diagnostic::error("cannot-write", format!("cannot write `{}`: {error}", path.display())).hint(way_out)
    })
}

fn stage(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe, such as standard output, must be written to and not replaced.
        return fill(&mut fs::OpenOptions::new().write(true).open(path)?);
    }
    // Following a link keeps it a link.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let staged = tempfile::Builder::new()
        .prefix(".coverstock-")
        .suffix(".tmp")
        .make_in(folder, |path| fs::File::create_new(path))?;
    let mut out = BufWriter::with_capacity(1 << 16, staged.as_file());
    fill(&mut out)?;
    out.flush()?;
    drop(out);
    if let Some(old) = old {
        staged.as_file().set_permissions(old.permissions())?;
    }
    staged.as_file().sync_all()?;
    staged.persist(target).map(drop).map_err(|failed| failed.error)
}
