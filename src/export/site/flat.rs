//! A deck written out afresh with its cards in its deck file, so that nothing else of its sources goes with it: no
//! comment, hidden sheet, unused picture or other deck's card.

use indexmap::IndexMap;

use crate::deck::yaml::{Entry, Kind, Node, same_key};
use crate::deck::{Card, DECK_FILES, Deck, Reference, field_name, table};
use crate::diag::Result;
use crate::edit::yaml::document;
use crate::expr::{Map, Value};
use crate::files::zipped::Tree;
use crate::files::{Files, Loc, names_picture};
use crate::project::Project;

type Pairs = Vec<(String, Value)>;

/// The keys of a deck file that are worked out over all the decks that it names, and written once.
const GATHERED: [&str; 9] = ["coverstock", "name", "extends", "vars", "icons", "keywords", "styles", "fields", "cards"];
/// The keys under `print` that are about the designer's own printer, cutter or print shop.
const NOT_FOR_PLAYERS: [&str; 7] = ["back_offset", "register", "layout", "page_order", "pdf", "profile", "ink_limit"];
/// The fields that say how a card is drawn.
const LOOK: [&str; 3] = ["template", "back", "size"];

/// Whether a value may be written differently, because it names a file that has moved.
pub fn may_be_placed(field: &str, value: &Value) -> bool {
    LOOK.contains(&field) || value.as_str().is_some_and(names_picture)
}

pub struct Flattener<'a> {
    deck: &'a Deck,
    files: &'a Files,
    /// The files that its cards are drawn from.
    drawn_from: &'a [Loc],
    /// The deck's folders, named from the top.
    folders: Vec<Loc>,
}

/// A file of settings. Each extends the next, which is how the new deck comes to look in all the old one's folders.
struct Link {
    path: String,
    settings: Pairs,
}

impl<'a> Flattener<'a> {
    pub fn new(project: &'a Project, drawn_from: &'a [Loc]) -> Self {
        let folders = project.deck.folders.iter().map(|folder| project.files.absolute(folder)).collect();
        Self { deck: &project.deck, files: &project.files, drawn_from, folders }
    }

    /// The files of the deck without the fields `left_out`.
    pub fn without(&self, left_out: &[&str]) -> Result<Tree> {
        let mut tree = Tree::new();
        // A workbook was read for its pictures, which are added one by one.
        for file in self.drawn_from.iter().filter(|file| !table::is_table(file)) {
            self.add(file, &mut tree)?;
        }
        for folder in &self.deck.folders {
            self.add_companions(folder, &mut tree)?;
        }
        let mut cards = Vec::new();
        for card in &self.deck.cards {
            cards.push(self.card(card, left_out, &mut tree)?);
        }
        let mut links = self.links();
        links[0].settings.extend(self.gathered(left_out));
        for (index, Link { path, settings }) in links.iter().enumerate() {
            let mut all: Pairs = vec![("coverstock".into(), Value::typed("1"))];
            if let Some(next) = links.get(index + 1) {
                let to_the_top = "../".repeat(path.matches('/').count());
                all.push(("extends".into(), format!("{to_the_top}{}", next.path).into()));
            }
            all.extend(settings.iter().cloned());
            tree.insert(path.clone(), document(&all, if index == 0 { &cards } else { &[] }).into_bytes());
        }
        Ok(tree)
    }

    /// Where a file or folder goes. The deck's own folder is the top, and each other one is a folder within it.
    fn place(&self, file: &Loc) -> Option<String> {
        let file = self.files.absolute(file);
        self.folders.iter().enumerate().find_map(|(index, folder)| {
            let path = file.path_from(folder)?;
            Some(if index == 0 { path } else { format!("from-{index}/{path}") })
        })
    }

    fn add(&self, file: &Loc, tree: &mut Tree) -> Result<()> {
        if let Some(path) = self.place(file).filter(|path| !tree.contains_key(path)) {
            tree.insert(path, self.files.bytes(file)?.into_owned());
        }
        Ok(())
    }

    /// Adds the licences of a folder's fonts, and the drawings and fonts of a built-in game, whose reads are not noted.
    fn add_companions(&self, folder: &Loc, tree: &mut Tree) -> Result<()> {
        let is_built_in = folder.on_disk().is_none();
        let mut waiting = self.files.list(folder);
        waiting.retain(|entry| is_built_in || entry.name().eq_ignore_ascii_case("fonts"));
        while let Some(entry) = waiting.pop() {
            let name = entry.name().to_lowercase();
            let is_licence = ["licen", "ofl", "copying"].iter().any(|word| name.contains(word));
            if !self.files.is_file(&entry) {
                // Fonts are looked for this far down, and a link could go round for ever.
                let is_near = entry.path_from(folder).is_some_and(|path| path.matches('/').count() < 3);
                waiting.extend(self.files.list(&entry).into_iter().filter(|_| is_near));
            } else if is_licence || (is_built_in && !matches!(&*entry.extension(), "yaml" | "md" | "txt")) {
                self.add(&entry, tree)?;
            }
        }
        Ok(())
    }

    fn links(&self) -> Vec<Link> {
        let own = |root: &Node| -> Pairs {
            let entries = root.entries().unwrap_or_default().iter();
            let kept = entries.filter(|entry| !GATHERED.contains(&&*entry.key));
            kept.map(|entry| (entry.key.to_string(), for_players(entry))).collect()
        };
        let mut settings = self.deck.layers.iter().map(own);
        let mut links = Vec::new();
        // The folders start with one for each layer, and go on with those of the decks whose cards are borrowed.
        for (index, folder) in self.deck.folders.iter().enumerate() {
            let name = if index == 0 { DECK_FILES[0].to_owned() } else { format!("settings-{index}.yaml") };
            let path = self.place(&folder.join(&name)).unwrap_or(name);
            links.push(Link { path, settings: settings.next().unwrap_or_default() });
        }
        if self.deck.is_bare() && self.deck.is_auto() {
            links[0].settings.push(("template".into(), crate::deck::AUTO.into()));
        }
        links
    }

    fn gathered(&self, left_out: &[&str]) -> Pairs {
        let deck = self.deck;
        let icons = deck.icons.iter().map(|(token, icon)| (token, self.reference(icon)));
        let keywords = deck.keywords.iter().map(|(name, wording)| (name, wording.text.as_str().into()));
        let styles = deck.styles.iter().map(|(name, style)| {
            (name, mapping(style.properties.iter().map(|(property, value)| (property, value.text.as_str().into()))))
        });
        let fields = deck.keys.iter().filter(|field| !left_out.contains(&&***field));
        let parts = [
            ("name", deck.name.as_str().into()),
            ("vars", Value::Map(deck.vars.clone())),
            ("icons", mapping(icons)),
            ("keywords", mapping(keywords)),
            ("styles", mapping(styles)),
            ("fields", mapping(fields.map(|field| (field, self.declaration(field))))),
        ];
        parts.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
    }

    /// Every field is declared, which keeps their order, with whatever makes its values read back as they are.
    fn declaration(&self, field: &str) -> Value {
        let sections = self.deck.layers.iter().filter_map(|layer| layer.get("fields")?.entries().ok());
        let written = sections.flatten().find(|entry| field_name(&entry.key) == field).map(|entry| &entry.value);
        let mut declared = match written.map(|node| (&node.kind, node.to_value())) {
            Some((_, Value::Map(map))) => Map::clone(&map),
            Some((Kind::Scalar(_), kind)) => Map::from_iter([("type", kind)]),
            _ => Map::default(),
        };

        // A workbook's `50%` counts as a number, and a JSON file's `"7"` does not. YAML has them the other way about.
        let values = || self.deck.cards.iter().map(|card| card.get(field)).filter(|value| !value.is_none());
        let mut stand_ins: IndexMap<String, Value> = match declared.get("counts_as") {
            Some(Value::Map(map)) => map.iter().map(|(text, number)| (text.to_string(), number.clone())).collect(),
            _ => IndexMap::new(),
        };
        for value in values() {
            if let Value::Numeral(text, number) = value
                && !matches!(Value::typed(text), Value::Numeral(_, read) if read == *number)
            {
                stand_ins.insert(text.to_string(), Value::typed(&number.to_string()));
            }
        }
        if !stand_ins.is_empty() {
            declared.insert("counts_as", mapping(stand_ins));
        }
        let is_misread = |value: &Value| !matches!(Value::typed(&value.to_text()), Value::Text(_));
        if declared.get("type").is_none()
            && values().all(|value| matches!(value, Value::Text(_)))
            && values().any(is_misread)
        {
            declared.insert("type", "text".into());
        }
        Value::Map(declared.into())
    }

    fn reference(&self, reference: &Reference) -> Value {
        let file = self.files.find(&reference.folder.join(&reference.text));
        file.and_then(|file| self.place(&file)).unwrap_or_else(|| reference.text.clone()).into()
    }

    fn card(&self, card: &Card, left_out: &[&str], tree: &mut Tree) -> Result<Pairs> {
        let mut pairs = Pairs::new();
        for (field, value) in card.typed_values().filter(|(field, _)| !left_out.contains(field)) {
            let path = value.as_str().filter(|_| may_be_placed(field, &value));
            let file = path.and_then(|path| self.deck.folders_of(card).find_map(|at| self.files.find(&at.join(path))));
            if let Some(file) = &file {
                self.add(file, tree)?;
            }
            let placed = file.and_then(|file| self.place(&file));
            // A template may show a field's heading.
            pairs.push((self.deck.spelling(field).to_owned(), placed.map_or(value, Value::from)));
        }
        // A borrowed card has the look of its own deck, where this one has none.
        let (own, borrowed) = (&self.deck.look, &card.origin.look);
        let size = borrowed.size.as_ref().map(|(_, span)| span.text().trim_matches(['"', '\'']).into());
        let lent = [
            (own.template.is_some(), borrowed.template.as_ref().map(|template| self.reference(template))),
            (own.back.is_some(), borrowed.back.as_ref().map(|back| self.reference(back))),
            (own.size.is_some(), size),
        ];
        for (field, (has_own, value)) in LOOK.into_iter().zip(lent) {
            if let Some(value) = value.filter(|_| !has_own && card.get(field).is_none()) {
                pairs.push((field.to_owned(), value));
            }
        }
        Ok(pairs)
    }
}

fn for_players(setting: &Entry) -> Value {
    if !same_key(&setting.key, "print") {
        return setting.value.to_value();
    }
    let is_kept = |entry: &&Entry| !NOT_FOR_PLAYERS.iter().any(|key| same_key(&entry.key, key));
    let entries = setting.value.entries().unwrap_or_default().iter();
    mapping(entries.filter(is_kept).map(|entry| (&entry.key, entry.value.to_value())))
}

fn mapping<K: AsRef<str>>(pairs: impl IntoIterator<Item = (K, Value)>) -> Value {
    Value::Map(Map::from_iter(pairs).into())
}
