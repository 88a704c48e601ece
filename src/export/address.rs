//! Where Tabletop Simulator is to look for an export's pictures. A wrong address gives blank cards and no message.

use std::path::{Path, PathBuf};

use crate::host::Host;

const SCHEMES: [&str; 3] = ["https://", "http://", "file://"];
/// What a file manager or a word processor puts round a copied path.
const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];

/// The address by which the game finds `folder` on this computer.
pub fn local_url(host: &dyn Host, folder: &Path) -> String {
    let path = host.absolute(folder).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    format!("file:///{}", path.trim_start_matches('/'))
}

/// The address of a folder or web page as a person typed it, or why it cannot be told.
pub fn address(host: &dyn Host, typed: &str) -> Result<String, String> {
    let text = typed.trim().trim_matches(QUOTES).trim();
    let lower = text.to_ascii_lowercase();
    if let Some(scheme) = SCHEMES.into_iter().find(|scheme| lower.starts_with(scheme)) {
        let rest = &text[scheme.len()..];
        return if rest.is_empty() { Err(not_whole(host, text)) } else { Ok(format!("{scheme}{rest}")) };
    }
    if lower.starts_with("www.") {
        return Ok(format!("https://{text}"));
    }
    if cfg!(target_family = "wasm") {
        return unseen_folder(text);
    }
    let folder = whole_path(host, text).ok_or_else(|| not_whole(host, text))?;
    // The folder itself may be made only when the export is unpacked.
    match folder.parent() {
        Some(parent) if !host.is_folder(parent) => Err(format!("there is no folder `{}`", parent.display())),
        _ => Ok(local_url(host, &folder)),
    }
}

/// A web page cannot look at the disk, or tell what system it is on, so a whole path of either kind is taken on trust.
fn unseen_folder(text: &str) -> Result<String, String> {
    let path = match text.as_bytes() {
        [b'/', ..] => text.trim_start_matches('/').to_owned(),
        [drive, b':', b'\\' | b'/', ..] if drive.is_ascii_alphabetic() => text.replace('\\', "/"),
        _ => {
            return Err(format!(
                "`{text}` could be anywhere; write the whole path of the folder that will hold the pictures, \
                 or a web address that starts with https://"
            ));
        }
    };
    Ok(format!("file:///{}", path.trim_end_matches('/')))
}

fn whole_path(host: &dyn Host, text: &str) -> Option<PathBuf> {
    match text.strip_prefix('~') {
        Some("") => host.home_folder(),
        Some(rest) => Some(host.home_folder()?.join(rest.strip_prefix(['/', '\\'])?)),
        None => Some(PathBuf::from(text)).filter(|path| path.has_root()),
    }
}

fn not_whole(host: &dyn Host, text: &str) -> String {
    let home = host.home_folder().unwrap_or_else(|| host.working_folder());
    let example = home.join("Downloads").join("my-game-tts");
    format!(
        "`{text}` could be anywhere; write the whole path of the folder that will hold the pictures, such as `{}`, \
         or a web address that starts with https://",
        example.display()
    )
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use crate::host::Memory;

    fn resolved(typed: &str) -> Result<String, String> {
        let host = Memory::default();
        let file = host.home_folder().unwrap().join("Downloads/other.zip");
        host.stage(&file, &|_| Ok(())).unwrap().commit().unwrap();
        address(&host, typed)
    }

    #[test]
    fn a_web_page_takes_a_whole_path_of_any_system() {
        assert_eq!(unseen_folder("C:\\Users\\Ann\\my game\\").unwrap(), "file:///C:/Users/Ann/my game");
        assert_eq!(unseen_folder("/Users/ann/game").unwrap(), "file:///Users/ann/game");
        assert!(unseen_folder("~/game").is_err() && unseen_folder("Downloads").is_err());
    }

    #[test]
    fn what_can_mean_one_place_is_resolved() {
        assert_eq!(resolved("~/Downloads/game").unwrap(), "file:///home/Downloads/game");
        assert_eq!(resolved(" \"/home/Downloads/my game\" ").unwrap(), "file:///home/Downloads/my game");
        assert_eq!(resolved("www.example.org/x").unwrap(), "https://www.example.org/x");
        assert_eq!(resolved("HTTPS://example.org/X").unwrap(), "https://example.org/X");
    }

    #[test]
    fn what_cannot_is_refused() {
        for typed in ["Downloads", "example.org/x", "~other/x", "ftp://example.org", "https://", "C:\\Games", ""] {
            assert!(resolved(typed).unwrap_err().contains("write the whole path"), "{typed}");
        }
        assert_eq!(resolved("~/Donwloads/game").unwrap_err(), "there is no folder `/home/Donwloads`");
    }
}
