//! A folder as a zip file, and back. A zip may come from anyone, so nothing that it says is trusted.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::io::{Cursor, Read, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::{Loc, is_device_name};
use crate::diag::{Code, Diagnostic, Report, Result, counted};
use crate::limits;

/// Files by their paths within a folder, with `/` between the parts.
pub type Tree = BTreeMap<String, Vec<u8>>;

/// The endings of files that deflating would not shrink.
const PACKED_ALREADY: [&str; 8] = ["png", "jpg", "jpeg", "webp", "pdf", "xlsx", "ods", "zip"];
/// What systems put in a zip unasked.
const LITTER: [&str; 6] = ["__MACOSX", ".DS_Store", "Icon\r", "Thumbs.db", "desktop.ini", SEAL];

/// A deck whose folder has a file of this name looks for the decks that it names within that folder, and not beside it.
pub const SEAL: &str = ".standalone";
pub const SEAL_TEXT: &str = "This deck came in a zip. While this file is here, it cannot read the decks beside it.\n";

pub fn is_litter(name: &str) -> bool {
    LITTER.contains(&name)
}

/// A zip that unpacks to one folder called `top`.
pub fn zip(top: &str, tree: &Tree) -> Result<Vec<u8>> {
    let failed = |why: &dyn Display| Diagnostic::error(Code::CannotWrite, format!("cannot make the zip file: {why}"));
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in tree {
        let is_packed = PACKED_ALREADY.contains(&Loc::disk(path).extension().as_str());
        let method = if is_packed { CompressionMethod::Stored } else { CompressionMethod::Deflated };
        let options = SimpleFileOptions::default().compression_method(method);
        writer.start_file(format!("{top}/{path}"), options).map_err(|error| failed(&error))?;
        writer.write_all(bytes).map_err(|error| failed(&error))?;
    }
    writer.finish().map(Cursor::into_inner).map_err(|error| failed(&error))
}

/// The files in the zip called `name`, without any folders that hold all of them. Hidden files are left out, since
/// other programs take orders from those.
pub fn unzip(name: &str, bytes: &[u8], report: &mut Report) -> Result<Tree> {
    unzip_within(name, bytes, limits::ZIP_UNPACKED_BYTES, report)
}

fn unzip_within(name: &str, bytes: &[u8], most_bytes: u64, report: &mut Report) -> Result<Tree> {
    let damaged = |why: &dyn Display| {
        Diagnostic::error(Code::Unreadable, format!("cannot unpack `{name}`: {why}"))
            .hint("get the file again, or zip the deck's folder again with no password")
    };
    let too_large =
        || Diagnostic::limit(format!("`{name}` unpacks to more than the limit of {} MiB", most_bytes >> 20));
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(&error))?;
    if archive.len() > limits::ZIP_FILES {
        return Err(Diagnostic::limit(format!("`{name}` has more than the limit of {} files", limits::ZIP_FILES)));
    }
    let mut tree = Tree::new();
    let mut hidden = Vec::new();
    let mut guessed = Vec::new();
    let mut room = most_bytes;
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(|error| damaged(&error))?;
        let written = entry_name(entry.name_raw());
        let refused = |why: &str| {
            Diagnostic::error(Code::OutsideFolder, format!("`{name}` holds `{}`, {why}", written.escape_debug()))
                .hint("nothing was unpacked; ask for a zip of just the deck's own folder")
        };
        if written.split('/').any(is_litter) {
            continue;
        }
        let parts = parts_of(&written).map_err(refused)?;
        if written.ends_with('/') || parts.is_empty() {
            continue;
        }
        if str::from_utf8(entry.name_raw()).is_err() {
            guessed.push(written.clone());
        }
        if parts.iter().any(|part| part.starts_with('.')) {
            hidden.push(parts.join("/"));
            continue;
        }
        if entry.is_symlink() {
            return Err(refused("which is a link to another file"));
        }
        if entry.size() > room {
            return Err(too_large());
        }
        // The size that a zip states may be false.
        let mut contents = Vec::new();
        entry.take(room + 1).read_to_end(&mut contents).map_err(|error| damaged(&error))?;
        room = room.checked_sub(contents.len() as u64).ok_or_else(too_large)?;
        if tree.insert(parts.join("/"), contents).is_some() {
            return Err(refused("twice"));
        }
    }
    if let Some(path) = clash(&tree) {
        return Err(damaged(&format!("two things in it would both be `{path}`")));
    }
    if let Some(first) = hidden.first() {
        let message = format!("left out {} of `{name}`, such as `{first}`", counted(hidden.len(), "hidden file"));
        report.push(Diagnostic::warning(Code::Import, message));
    }
    if let Some(first) = guessed.first() {
        let message = format!("`{name}` does not say how its names are spelt, and `{first}` is only a guess");
        report.push(
            Diagnostic::warning(Code::Import, message).hint("if that is wrong, unzip it yourself and use its folder"),
        );
    }
    if tree.is_empty() {
        return Err(
            Diagnostic::error(Code::Import, format!("`{name}` holds no files")).hint("zip the deck's folder again")
        );
    }
    Ok(without_wrapping(tree))
}

/// macOS writes UTF-8 without saying so. Windows writes a code page without saying which.
fn entry_name(raw: &[u8]) -> String {
    /// The characters beyond ASCII in code page 850, which Windows zips with in the West.
    const DOS_LETTERS: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒáíóúñÑªº¿®¬½¼¡«»░▒▓│┤ÁÂÀ©╣║╗╝¢¥┐\
                               └┴┬├─┼ãÃ╚╔╩╦╠═╬¤ðÐÊËÈıÍÎÏ┘┌█▄¦Ì▀ÓßÔÒõÕµþÞÚÛÙýÝ¯´\u{ad}±‗¾¶§÷¸°¨·¹³²■\u{a0}";
    let letter = |byte: &u8| match byte.checked_sub(0x80) {
        Some(place) => DOS_LETTERS.chars().nth(place.into()).unwrap_or(char::REPLACEMENT_CHARACTER),
        None => char::from(*byte),
    };
    let name = std::str::from_utf8(raw).map_or_else(|_| raw.iter().map(letter).collect(), str::to_owned);
    name.replace('\\', "/")
}

/// The parts of a path in a zip, or why it cannot be unpacked.
fn parts_of(path: &str) -> std::result::Result<Vec<&str>, &'static str> {
    let parts: Vec<&str> = path.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
    // Windows drops the dots and spaces at the end of a name.
    let climbs = |part: &&str| part.trim_matches(['.', ' ']).is_empty();
    let has_drive = parts.first().is_some_and(|first| first.as_bytes().get(1) == Some(&b':'));
    if path.starts_with('/') || has_drive || parts.iter().any(climbs) {
        return Err("which would be outside the deck's folder");
    }
    let is_barred = |part: &&str| {
        part.contains(char::is_control) || (cfg!(windows) && (part.contains(':') || is_device_name(part)))
    };
    if parts.iter().any(is_barred) {
        return Err("which no file can be called");
    }
    if parts.len() > limits::ZIP_DEPTH {
        return Err("which is in too many folders");
    }
    Ok(parts)
}

/// A path that two files have on this system, or a file and a folder.
fn clash(tree: &Tree) -> Option<&str> {
    let ignores_case = cfg!(any(windows, target_os = "macos"));
    let folded = |path: &str| if ignores_case { path.to_lowercase() } else { path.to_owned() };
    let mut files = BTreeSet::new();
    if let Some(twice) = tree.keys().find(|path| !files.insert(folded(path))) {
        return Some(twice);
    }
    let mut folders = tree.keys().flat_map(|path| path.match_indices('/').map(|(at, _)| &path[..at]));
    folders.find(|folder| files.contains(&folded(folder)))
}

fn without_wrapping(mut tree: Tree) -> Tree {
    while let Some(slash) = tree.keys().next().and_then(|first| first.find('/')) {
        let top = tree.keys().next().map(|first| first[..=slash].to_owned()).unwrap_or_default();
        if !tree.keys().all(|path| path.starts_with(&top)) {
            break;
        }
        tree = tree.into_iter().map(|(path, bytes)| (path[top.len()..].to_owned(), bytes)).collect();
    }
    tree
}

#[cfg(test)]
mod tests {
    use super::*;

    fn zip_of(paths: &[&str]) -> Vec<u8> {
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        for path in paths {
            writer.start_file(*path, SimpleFileOptions::default()).unwrap();
            writer.write_all(&[b'x'; 1000]).unwrap();
        }
        writer.finish().unwrap().into_inner()
    }

    fn paths_in(paths: &[&str]) -> Result<Vec<String>> {
        Ok(unzip("a.zip", &zip_of(paths), &mut Report::default())?.into_keys().collect())
    }

    #[test]
    fn wrapping_folders_and_litter_are_dropped() {
        let paths =
            ["a/b/deck.yaml", "a\\b\\art\\x.png", "__MACOSX/a/._x", "a/.DS_Store", "a/Icon\r", "./a/b/.git/config"];
        assert_eq!(paths_in(&paths).unwrap(), ["art/x.png", "deck.yaml"]);
    }

    #[test]
    fn no_path_leads_out() {
        for path in ["../x", "a/../../x", "/x", "C:/x", "c:x", "..\\x", "a/.. /x", "a/\0"] {
            assert_eq!(paths_in(&["deck.yaml", path]).unwrap_err().code, Code::OutsideFolder, "{path}");
        }
        assert_eq!(paths_in(&["a", "a/b"]).unwrap_err().code, Code::Unreadable);
        assert_eq!(paths_in(&["a/b", "a//b"]).unwrap_err().code, Code::OutsideFolder);
    }

    #[test]
    fn all_the_files_count_towards_the_limit() {
        let unzipped = |most| unzip_within("a.zip", &zip_of(&["a", "b"]), most, &mut Report::default());
        assert!(unzipped(2000).is_ok());
        assert_eq!(unzipped(1999).unwrap_err().code, Code::Limit);
    }

    #[test]
    fn names_from_windows_keep_their_accents() {
        assert_eq!(entry_name(b"art\\\x82p\x82e-gro\xe1.png"), "art/épée-groß.png");
        assert_eq!(entry_name(b"drag\xc6o \xb5guila \xe9\xfe"), "dragão Águila Ú■");
        assert_eq!(entry_name("épée.png".as_bytes()), "épée.png");
    }
}
