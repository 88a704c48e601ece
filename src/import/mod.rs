//! `import`: another tool's cards become an ordinary deck.

mod art;
mod cards;
mod cockatrice;
mod decklist;
mod lackey;
mod pictured;
mod pictures;
mod spreadsheet;
mod zipped;

use std::path::Path;
use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};

use crate::deck::{self, DECK_FILES, table};
use crate::diag::{Code, Diagnostic, Hint, Outcome, Report, Result, Source};
use crate::edit;
pub use crate::exchange::scan::Grid;
use crate::exchange::{self, Imported, mush, wiki, wiki_page, xml};
use crate::expr::Value;
use crate::files::{self, Files, Loc};
use crate::geom::Size;
use crate::host;
use crate::limits;
use crate::progress::Task;
use crate::starter::{NewFolder, deck_name};
use lackey::Plugin;

#[derive(Default)]
pub struct ImportOptions {
    /// For a scanned sheet.
    pub grid: Option<Grid>,
    pub size: Option<TypedSize>,
}

/// A card size, as it was typed and as it was read.
#[derive(Clone)]
pub struct TypedSize {
    pub text: String,
    pub size: Size,
}

/// What an import made.
pub enum Arrival {
    Deck {
        kind: &'static str,
        deck: Arc<deck::Deck>,
        copies: u64,
        lists: usize,
    },
    Decklist {
        file: String,
        copies: u64,
    },
    /// A deck's own folder, from a zip.
    Unpacked {
        files: usize,
    },
}

/// A deck on its way in.
#[derive(Default)]
struct Incoming {
    kind: &'static str,
    imported: Imported,
    /// Keys of the deck file, other than its name.
    settings: IndexMap<&'static str, String>,
    /// What goes under `cards`, if they stay in a spreadsheet.
    spreadsheet: Option<Value>,
    /// Fields that only serve the other tool, such as its scripts.
    unprinted: IndexSet<String>,
    lists: Vec<decklist::Found>,
    new: NewFolder,
}

/// Reads `input`, whichever kind it is, and writes a deck or a decklist in `folder`.
pub fn import(
    host: &host::Shared,
    input: &Path,
    folder: &Path,
    options: &ImportOptions,
    report: &mut Report,
) -> Outcome<Arrival> {
    let _task = Task::uncounted("Importing");
    let place = Loc::disk(input);
    let files = Files::within(host, &place);
    let is_folder = host.is_folder(input);
    if !is_folder && is_zip(input) {
        let bytes = report.require(files::named_bytes(&**host, input))?;
        return import_zip(host, &place.name(), bytes, folder, options, report);
    }
    let mut incoming = Incoming::default();
    let read = if options.grid.is_some() || (!is_folder && files::names_picture(&place.name())) {
        incoming.scans(&files, &place, options, report)
    } else if is_folder {
        incoming.folder(&files, &place, options, report)
    } else if matches!(table::kind(&place), Some(table::Kind::Workbook | table::Kind::Json)) {
        incoming.spreadsheet(&files, &place, report)
    } else {
        let source = report.require(read_named(host, input).map_err(|problem| match problem.code {
            Code::NotText => unknown(&place),
            _ => problem,
        }))?;
        if let Some(zones) = report.require(decklist::read(&source))? {
            let saved = decklist::save(host, &zones, &place, folder, report);
            return report.require(saved);
        }
        incoming.text(&source, &files, &place, options, report)
    };
    report.require(read)?;
    if incoming.imported.cards.is_empty() && incoming.spreadsheet.is_none() {
        return Err(report.fail(unknown(&place)));
    }
    if let Some(size) = &options.size {
        incoming.settings.insert("size", size.text.clone());
    }
    incoming.save(host, folder, report)
}

pub fn is_zip(file: &Path) -> bool {
    Loc::disk(file).extension() == "zip"
}

/// Writes a deck in `folder` from the zip called `name`.
pub fn import_zip(
    host: &host::Shared,
    name: &str,
    bytes: Vec<u8>,
    folder: &Path,
    options: &ImportOptions,
    report: &mut Report,
) -> Outcome<Arrival> {
    zipped::unpack(
        host,
        name,
        bytes,
        folder,
        &|host, input, report| import(host, input, folder, options, report),
        report,
    )
}

/// A decklist in our own form, if `source` is in another tool's.
pub fn as_decklist(deck: &Arc<deck::Deck>, source: Arc<Source>, report: &mut Report) -> Outcome<Arc<Source>> {
    let Some(zones) = report.require(decklist::read(&source))? else { return Ok(source) };
    Ok(Source::new(&source.name, decklist::for_deck(&source.name, &zones, deck, report)))
}

fn unknown(place: &Loc) -> Diagnostic {
    Diagnostic::error(Code::Import, format!("found no cards in `{place}`")).hint(Hint::ImportKinds)
}

fn read_named(host: &host::Shared, file: &Path) -> Result<Arc<Source>> {
    let source = files::named_text(&**host, file)?;
    // What is named may be a pipe, which can be read only once.
    let is_file = host.stamp_behind(file).is_some_and(|stamp| stamp.kind == host::Entry::File);
    let bytes = if is_file { host.read(file, limits::TEXT_FILE_BYTES).unwrap_or_default() } else { Vec::new() };
    Ok(as_declared(source, &bytes))
}

fn read_text(files: &Files, file: &Loc) -> Result<Arc<Source>> {
    Ok(as_declared(files.text(file)?, &files.bytes(file)?))
}

/// `guessed` as the readers take it. XML that is not UTF-8 says what it is, which is better than a guess.
fn as_declared(guessed: Arc<Source>, bytes: &[u8]) -> Arc<Source> {
    let is_guess = std::str::from_utf8(bytes).is_err();
    let source = match xml::declared_encoding(bytes) {
        Some(encoding) if is_guess && encoding.is_ascii_compatible() && encoding != encoding_rs::UTF_8 => {
            Source::new(guessed.name.clone(), encoding.decode(bytes).0)
        }
        _ => guessed,
    };
    exchange::with_line_feeds(source)
}

impl Incoming {
    fn text(
        &mut self,
        source: &Arc<Source>,
        files: &Files,
        place: &Loc,
        options: &ImportOptions,
        report: &mut Report,
    ) -> Result<()> {
        let text = &source.text;
        // Sets and plugins keep their pictures beside their cards.
        let folder = place.folder();
        if xml::root_name(text) == Some(exchange::cockatrice::DATABASE_ROOT) {
            files.allow(&folder);
            return self.cockatrice(files, &folder, std::slice::from_ref(source), options, report);
        } else if exchange::lackey::is_card_data(text) {
            return self.lackey(files, &Plugin::around(files, place, source), options, report);
        } else if lackey::describes_plugin(place)
            && let Some(plugin) = Plugin::find(files, &folder, report)
        {
            return self.lackey(files, &plugin, options, report);
        } else if wiki::is_source(text) {
            self.kind = "wiki source";
            self.imported = wiki::read(source, report)?;
        } else if mush::is_mushcode(text) {
            self.kind = "MUSHcode";
            self.imported = mush::read(source, report)?;
        } else if matches!(place.extension().as_str(), "csv" | "tsv" | "tab") {
            if exchange::lackey::has_lost_its_tabs(text) {
                let message =
                    format!("`{place}` has Lackey's headings but not its tabs, so it is read as a spreadsheet");
                let way_out =
                    "save it with tabs to have its pictures, and to keep a game's `Count` from being the copies";
                report.push(exchange::note(message).hint(way_out));
            }
            return self.spreadsheet(files, place, report);
        } else {
            self.kind = "a copied wiki page";
            self.imported = wiki_page::read(source, report)?;
        }
        let is_tabbed = text.lines().take(2).filter(|line| line.contains('\t')).count() == 2;
        if self.imported.cards.is_empty() && is_tabbed && table::is_table(place) {
            return self.spreadsheet(files, place, report);
        }
        Ok(())
    }

    fn spreadsheet(&mut self, files: &Files, place: &Loc, report: &mut Report) -> Result<()> {
        self.kind = "a spreadsheet";
        self.spreadsheet = Some(spreadsheet::copy(files, place, &mut self.new, report)?);
        Ok(())
    }

    /// A Lackey plugin, a folder of Cockatrice's databases, or else a folder of pictures.
    fn folder(&mut self, files: &Files, folder: &Loc, options: &ImportOptions, report: &mut Report) -> Result<()> {
        if let Some(plugin) = Plugin::find(files, folder, report) {
            return self.lackey(files, &plugin, options, report);
        }
        let databases = cockatrice::databases(files, folder);
        if !databases.is_empty() {
            self.add_lists(files, folder, "cod", report);
            self.add_lists(files, &folder.join("decks"), "cod", report);
            return self.cockatrice(files, folder, &databases, options, report);
        }
        if lackey::is_without_cards(files, folder) {
            let problem = Diagnostic::error(Code::Import, format!("`{folder}` is a Lackey plugin with no card data"));
            return Err(problem.hint("install it in Lackey, which downloads the rest, and import it from `plugins`"));
        }
        self.pictures(files, folder, options, report)
    }

    fn save(mut self, host: &host::Shared, folder: &Path, report: &mut Report) -> Outcome<Arrival> {
        let name = match self.imported.name.take() {
            Some(name) if !name.is_empty() => name,
            _ => deck_name(&**host, folder),
        };
        if !self.imported.rules.is_empty() {
            self.new.add("rules.md", format!("# {name}\n\n{}\n", self.imported.rules));
        }
        let settings = [("coverstock", "1".to_owned()), ("name", name)].into_iter().chain(self.settings);
        let mut settings: Vec<(String, Value)> = settings.map(|(key, text)| (key.into(), text.into())).collect();
        let cards = cards::entries(self.imported.cards, report);
        if let Some(entries) = self.spreadsheet {
            settings.push(("cards".into(), entries));
        }
        let top = Loc::disk(folder);
        if needs_auto(host, &self.new, &top, edit::yaml::document(&settings, &cards)) {
            let at = settings.iter().position(|(key, _)| key == "cards").unwrap_or(settings.len());
            settings.insert(at, ("template".into(), deck::AUTO.into()));
        } else {
            // No other template would show them, and a private field is left out of exports.
            self.unprinted.clear();
        }
        report.require(self.new.add_deck_file(&deck_file(&settings, &cards, &self.unprinted)))?;

        let mut files = Files::new(host);
        self.new.show_to(&mut files, &top);
        let deck = Arc::new(deck::load(&files, &top.join(DECK_FILES[0]), &deck::Options::default(), report)?);
        decklist::add_all(&self.lists, &deck, &mut self.new, report);
        report.require(self.new.save(&**host, folder))?;
        let copies = deck.cards.iter().map(|card| u64::from(card.count)).sum();
        Ok(Arrival::Deck { kind: self.kind, deck, copies, lists: self.lists.len() })
    }
}

/// Whether a new deck with this deck file has no template, and the default one would leave something out.
fn needs_auto(host: &host::Shared, new: &NewFolder, top: &Loc, document: String) -> bool {
    let file = top.join(DECK_FILES[0]);
    let mut files = Files::new(host);
    new.show_to(&mut files, top);
    files.add_unsaved(file.clone(), document.into_bytes());
    let deck = deck::load(&files, &file, &deck::Options::default(), &mut Report::default());
    deck.is_ok_and(|deck| deck.look.template.is_none() && deck.outgrows_dvorak())
}

/// The text of a deck file, in which the fields `unprinted` are declared private.
fn deck_file(settings: &[(String, Value)], cards: &[Vec<(String, Value)>], unprinted: &IndexSet<String>) -> String {
    let mut text = edit::yaml::document(settings, cards);
    if !unprinted.is_empty() {
        let line = |field: &String| format!("  {}: {{role: private}}\n", edit::yaml::quoted(field));
        let lines: String = unprinted.iter().map(line).collect();
        let after_settings = edit::yaml::document(settings, &[]).len();
        text.insert_str(after_settings, &format!("\n# These are not for the face of a card.\nfields:\n{lines}"));
    }
    text
}
