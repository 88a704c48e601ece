//! Reads a deck, and the decks that it names, from start to finish.

use std::sync::{Arc, OnceLock};

use super::cards::{self, Row, Rows};
use super::settings::{self, Settings};
use super::yaml::{self, Kind, Node};
use super::{Deck, Role, Spreadsheet, compute, field_name, format, locate, table, translate};
use crate::diag::{Code, Diagnostic, Outcome, Report, Source};
use crate::expr::{Keys, Value};
use crate::files::{Files, Loc};
use crate::limits;

/// What the command line changes about a deck.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Values for `vars`, as typed. A name that the deck lacks is passed over.
    pub set: Vec<(String, String)>,
    /// A language whose fields take the place of the plain ones.
    pub lang: Option<String>,
}

/// Reads the deck in `file`, and lets `files` reach its folder.
pub fn load(files: &Files, file: &Loc, options: &Options, report: &mut Report) -> Outcome<Deck> {
    files.allow(&file.folder());
    let read = |options: &Options, original: Option<Arc<Deck>>, report: &mut Report| {
        Loader { files, options, original, chain: Vec::new(), opened: 0 }.deck(file, report)
    };
    // What is wrong with the original is reported as the translation is read.
    let as_written = || read(&Options { lang: None, ..options.clone() }, None, &mut Report::default()).ok();
    let original = options.lang.as_ref().and_then(|_| as_written()).filter(|deck| !deck.formats.is_empty());
    read(options, original.map(Arc::new), report)
}

struct Loader<'a> {
    files: &'a Files,
    options: &'a Options,
    /// The outermost deck without its translation, if it has rules.
    original: Option<Arc<Deck>>,
    /// The files being read, outermost first, for finding circles.
    chain: Vec<Loc>,
    opened: usize,
}

/// What a deck's file gives, before its cards are checked.
#[derive(Default)]
struct Parts {
    root: Option<Node>,
    settings: Settings,
    folders: Vec<Loc>,
    keys: Keys,
    headings: cards::Headings,
    rows: Vec<Row>,
    spreadsheets: Vec<Spreadsheet>,
}

/// A deck file whose settings have been read.
struct Layer {
    root: Node,
    /// The field names of the deck that it extends, which that deck's templates and rules may use.
    inherited_keys: Keys,
}

impl Loader<'_> {
    fn deck(&mut self, file: &Loc, report: &mut Report) -> Outcome<Deck> {
        let is_outermost = self.chain.is_empty();
        report.clean(|report| {
            let mut parts =
                if table::is_table(file) { self.spreadsheet(file, report) } else { self.deck_file(file, report) }?;
            let untranslated = self.adjust(&mut parts, is_outermost, report);
            let Parts { root, settings, folders, keys, headings, rows, spreadsheets } = parts;
            let keys = Arc::new(keys);
            let vars = Arc::new(settings.vars);
            let cards = compute::cards(rows, &keys, &settings.fields, &vars, report)?;
            let own = |key: &str| root.as_ref().and_then(|root| root.get(key));
            let id = if file.stem().eq_ignore_ascii_case("deck") {
                self.files.absolute(&file.folder()).name().into_owned()
            } else {
                file.stem().into_owned()
            };
            let mut deck = Deck {
                name: own("name").and_then(|node| report.take(node.text())).unwrap_or(&id).to_owned(),
                id: if id.is_empty() { "deck".into() } else { id },
                file: file.clone(),
                folders,
                layers: settings.layers,
                look: settings.look,
                covers: settings.covers,
                print: settings.print,
                vars,
                icons: settings.icons,
                keywords: settings.keywords,
                styles: settings.styles,
                fields: settings.fields,
                keys,
                cards,
                spreadsheets,
                formats: format::Formats::default(),
                legal_in: own("legal_in")
                    .iter()
                    .flat_map(|node| node.items())
                    .filter_map(|node| report.take(node.setting()))
                    .collect(),
                untranslated,
                original: None,
                headings,
                roles: OnceLock::new(),
            };
            deck.check_cuts(report);
            if is_outermost {
                deck.choose_template();
            }
            self.read_formats(&mut deck, &settings.formats, is_outermost, report);
            Ok(deck)
        })
    }

    /// A translation has its original's rules, unless a `where` has given it other cards.
    fn read_formats(&self, deck: &mut Deck, written: &[Node], is_outermost: bool, report: &mut Report) {
        let original = self.original.clone().filter(|_| is_outermost);
        let sources = |deck: &Deck| {
            deck.cards.iter().map(|card| (card.origin.file.clone(), card.span.range())).collect::<Vec<_>>()
        };
        if let Some(original) = original.as_ref().filter(|original| sources(original) == sources(deck)) {
            deck.formats = original.formats.clone();
            deck.original = Some(original.clone());
            report.extend(deck.formats.values().flat_map(|format| &format.doubts).cloned());
            return;
        }
        deck.formats = format::read(written, deck, report);
        if original.is_some() {
            let message = "this translation has other cards than the original, so its verdicts may be wrong";
            let doubt = Diagnostic::warning(Code::Untranslated, message)
                .hint("choose borrowed cards by a field that is not translated");
            for format in deck.formats.values_mut() {
                format.doubts.push(doubt.clone());
            }
            report.push(doubt);
        }
    }

    fn spreadsheet(&self, file: &Loc, report: &mut Report) -> Outcome<Parts> {
        let parts = Parts { folders: vec![file.folder()], ..Parts::default() };
        let mut rows = Rows::new(self.files, file, &parts.settings.fields);
        let read = rows.spreadsheet(Spreadsheet::alone(file), &[], &[], report);
        report.require(read)?;
        rows.name_unread_sheets(report);
        let Rows { keys, headings, rows, spreadsheets, .. } = rows;
        Ok(Parts { keys, headings, rows, spreadsheets, ..parts })
    }

    fn deck_file(&mut self, file: &Loc, report: &mut Report) -> Outcome<Parts> {
        let mut parts = Parts::default();
        let Layer { root, inherited_keys } = self.layer(file, &mut parts, report)?;
        if !root.has("cards") {
            let problem = Diagnostic::error(Code::NoCards, "a deck needs `cards`").at(&root.span.source.line_span(1));
            return Err(
                report.fail(problem.hint("list them under `cards:`, or name a spreadsheet: `cards: cards.csv`"))
            );
        }
        let cards = root.get("cards");
        let is_one_path = cards.is_some_and(|cards| matches!(cards.kind, Kind::Scalar(_)));
        let fields = parts.settings.fields.clone();
        let mut rows = Rows::new(self.files, file, &fields);
        let mut complete = Ok(());
        for entry in cards.map(Node::items).unwrap_or_default() {
            let read = match cards::borrowed_deck(entry) {
                Some(name) => self.named(file, name, report, Self::deck).map(|other| {
                    parts.adopt(&other);
                    rows.borrow(entry, &other, report)
                }),
                None => Ok(rows.entry(entry, is_one_path, report)),
            };
            match read {
                Ok(Ok(())) => {}
                Ok(Err(problem)) if problem.code == Code::Limit => return Err(report.fail(problem)),
                Ok(Err(problem)) => complete = Err(report.fail(problem)),
                Err(reported) => complete = Err(reported),
            }
        }
        // With cards missing, their fields would be reported as misspelt.
        complete?;
        rows.name_unread_sheets(report);
        rows.keys.extend(inherited_keys);
        let Rows { keys, headings, rows, spreadsheets, .. } = rows;
        Ok(Parts { keys, headings, rows, spreadsheets, root: Some(root.clone()), ..parts })
    }

    /// Reads `file`'s settings into `parts`, over those of the deck that it extends.
    fn layer(&mut self, file: &Loc, parts: &mut Parts, report: &mut Report) -> Outcome<Layer> {
        let root = yaml::parse(&report.require(self.files.text(file))?, report)?;
        if !matches!(root.kind, Kind::Map(_) | Kind::Null) {
            let problem = Diagnostic::error(Code::WrongType, "this is not a deck file").at(&root.span);
            return Err(report.fail(problem.hint("a deck file has `cards:`, with its cards listed below")));
        }
        report.require(settings::check_version(&root))?;
        let mut keys = Keys::default();
        if let Some(name) = root.get("extends") {
            let parent = self.named(file, name, report, Self::parent)?;
            parts.settings = parent.settings;
            parts.folders = parent.folders;
            keys = parent.keys;
        }
        parts.folders.insert(0, file.folder());
        parts.settings.apply(&root, file, report);
        Ok(Layer { root, inherited_keys: keys })
    }

    /// A deck that is extended. It may be settings alone, with no cards.
    fn parent(&mut self, file: &Loc, report: &mut Report) -> Outcome<Parts> {
        let source = report.require(self.files.text(file))?;
        if yaml::parse(&source, report)?.has("cards") {
            return self.deck_file(file, report);
        }
        let mut parts = Parts::default();
        parts.keys = self.layer(file, &mut parts, report)?.inherited_keys;
        Ok(parts)
    }

    /// Runs `read` on the deck that `name`, in `from`, stands for.
    fn named<T>(
        &mut self,
        from: &Loc,
        name: &Node,
        report: &mut Report,
        read: fn(&mut Self, &Loc, &mut Report) -> Outcome<T>,
    ) -> Outcome<T> {
        let file = name.text().and_then(|text| locate::named_by(self.files, from, text));
        let file = report.require(file.map_err(|problem| problem.or_at(&name.span)))?;
        self.opened += 1;
        self.chain.push(self.files.absolute(from));
        let result = if self.chain.contains(&self.files.absolute(&file)) {
            let message = format!("`{file}` is named in a circle that leads back to itself");
            Err(report.fail(Diagnostic::error(Code::DeckCircle, message).at(&name.span)))
        } else if self.opened > limits::NAMED_DECKS {
            let message = format!("a deck names at most {} others", limits::NAMED_DECKS);
            Err(report.fail(Diagnostic::limit(message).at(&name.span)))
        } else {
            read(self, &file, report)
        };
        self.chain.pop();
        result
    }

    /// Applies `--lang` and `--set`, and lists what is untranslated.
    fn adjust(&self, parts: &mut Parts, is_outermost: bool, report: &mut Report) -> Vec<Diagnostic> {
        let mut untranslated = Vec::new();
        if let Some(lang) = &self.options.lang {
            let suffix = format!("_{}", field_name(lang));
            translate::settings(&mut parts.settings, &suffix);
            match translate::rows(&mut parts.rows, &mut parts.keys, &suffix) {
                Some(missing) => untranslated = missing,
                None if is_outermost => report.push(
                    Diagnostic::error(Code::Untranslated, format!("no card has a field in the language `{lang}`"))
                        .hint(format!("add fields such as `name{suffix}` and `text{suffix}`")),
                ),
                None => {}
            }
        }
        for (name, text) in &self.options.set {
            if parts.settings.vars.get(name).is_some() {
                parts.settings.vars.insert(name, set_value(text));
            }
        }
        untranslated
    }
}

impl Parts {
    /// Takes over what a borrowed deck's cards need in order to draw, where this deck has nothing of that name.
    /// What is private there stays so.
    fn adopt(&mut self, other: &Deck) {
        for (name, _) in other.fields.iter().filter(|(_, field)| field.role == Some(Role::Private)) {
            self.settings.fields.entry(name.clone()).or_default().role.get_or_insert(Role::Private);
        }
        for (name, value) in other.vars.iter() {
            if self.settings.vars.get(name).is_none() {
                self.settings.vars.insert(name, value.clone());
            }
        }
        for (name, icon) in &other.icons {
            self.settings.icons.entry(name.clone()).or_insert_with(|| icon.clone());
        }
        for (name, text) in &other.keywords {
            self.settings.keywords.entry(name.clone()).or_insert_with(|| text.clone());
        }
        for (name, style) in &other.styles {
            self.settings.styles.entry(name.clone()).or_insert_with(|| style.clone());
        }
        for folder in &other.folders {
            if !self.folders.contains(folder) {
                self.folders.push(folder.clone());
            }
        }
    }
}

/// The value of `--set NAME=VALUE`: as typed, or a list or mapping in YAML's brackets.
fn set_value(text: &str) -> Value {
    if text.starts_with(['[', '{'])
        && let Ok(node) = yaml::parse(&Source::new("--set", text), &mut Report::default())
    {
        return node.to_value();
    }
    Value::typed(text)
}
