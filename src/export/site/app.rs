//! The deck builder of a site: the web build's files, and a page that opens this game in them.

use std::path::Path;

use serde::Deserialize;
use xxhash_rust::xxh3::xxh3_64;

use super::game;
use crate::diag::{Code, Diagnostic, Outcome, Report, Result};
use crate::export::File;
use crate::files::{self, zipped};
use crate::host::Host;
use crate::project::Project;
use crate::xml::escape;

/// The page, from the top of the site.
pub const PAGE: &str = "builder/index.html";
const FOLDER: &str = "builder";
const MANIFEST: &str = "app.json";

/// What `scripts/web` says of its work.
#[derive(Deserialize)]
struct Manifest {
    /// The version that it was built from.
    coverstock: String,
    /// The folder that holds `files`. Its name changes whenever they do.
    folder: String,
    files: Vec<String>,
}

impl Manifest {
    fn read(host: &dyn Host, app: &Path) -> Result<Self> {
        let unusable = |why: String| {
            Diagnostic::error(Code::WebBuild, format!("`{}` {why}", app.display()))
                .hint("use the `web` folder that came with this coverstock, or the one that scripts/web makes")
        };
        let bytes = files::named_bytes(host, &app.join(MANIFEST)).unwrap_or_default();
        let manifest = serde_json::from_slice::<Self>(&bytes).ok().filter(Self::stays_within);
        let manifest = manifest.ok_or_else(|| unusable("is not a web build of coverstock".into()))?;
        if manifest.coverstock != env!("CARGO_PKG_VERSION") {
            // Another version might judge a list otherwise than this one does.
            return Err(unusable(format!("is the web build of coverstock {}", manifest.coverstock)));
        }
        Ok(manifest)
    }

    fn stays_within(&self) -> bool {
        let is_name = |part: &str| {
            part.starts_with(|c: char| c.is_ascii_alphanumeric())
                && part.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
        };
        is_name(&self.folder) && self.files.iter().all(|path| path.split('/').all(is_name))
    }
}

/// The builder's files. There are none, with a warning, if the cards could not be made the same in a browser.
pub fn plan(project: &Project, app: &Path, report: &mut Report) -> Outcome<Vec<File>> {
    let host = project.host();
    let manifest = report.require(Manifest::read(&**host, app))?;
    let Some(tree) = game::for_players(project, report)? else { return Ok(Vec::new()) };
    let id = files::slug(&project.deck.id).unwrap_or_else(|| "game".into());
    let game = report.require(zipped::zip(&id, &tree))?;
    let game_file = format!("game-{:016x}.zip", xxh3_64(&game));

    let model = report.require(files::named_text(&**host, &app.join(&manifest.folder).join("player.html")))?;
    let slots = [("title", &*escape(&project.deck.name)), ("id", &*escape(&id)), ("game", &*game_file)];
    let page = super::filled(&model.text, &slots);
    let mut kept_offline: Vec<String> =
        manifest.files.iter().map(|path| format!("{}/{path}", manifest.folder)).collect();

    let mut files = Vec::new();
    for path in &kept_offline {
        let host = host.clone();
        let source = app.join(path);
        files.push(File::new(format!("{FOLDER}/{path}"), move || files::named_bytes(&*host, &source)));
    }
    kept_offline.push(game_file.clone());
    let release = serde_json::json!({ "marks": [manifest.folder, game_file], "files": kept_offline });
    let worker = format!("const RELEASE = {release};\nimportScripts(\"{}/web/worker/offline.js\");\n", manifest.folder);
    files.push(File::ready(format!("{FOLDER}/offline.js"), worker));
    files.push(File::ready(format!("{FOLDER}/{game_file}"), game));
    files.push(File::ready(PAGE, page));
    Ok(files)
}
