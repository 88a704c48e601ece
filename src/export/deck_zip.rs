//! A deck's own files as a zip, to keep or to send to someone.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use super::needs::drawn_afresh;
use crate::deck::{self, DECK_FILES, is_deck_file};
use crate::decklists;
use crate::diag::{Code, Diagnostic, Report, Result, counted};
use crate::files::zipped::{self, SEAL, SEAL_TEXT, Tree};
use crate::files::{Files, Loc, names_picture};
use crate::limits;
use crate::project::{Drawing, OpenOptions, Project};
use crate::rulebook;

/// Where commands put what they make, which can be made again.
const OUTPUTS: &str = "out";

pub struct DeckZip {
    /// The name of the folder that it unpacks to.
    pub name: String,
    pub files: usize,
    pub bytes: Vec<u8>,
}

/// Zips the deck in `file`, even if it has mistakes. Each deck beside it that it names goes in as a folder within it.
pub fn deck_zip(options: &OpenOptions, file: &Loc, report: &mut Report) -> Result<DeckZip> {
    let project = Project::load(options.files(), file, &deck::Options::default(), &mut Report::default()).ok();
    let files = options.files();
    let file = files.absolute(file);
    let folder = file.folder();
    files.allow(&folder);
    let mut packer = Packer::new(&files, report);

    let used =
        LazyCell::new(|| project.iter().flat_map(files_used).map(|used| files.absolute(&used)).collect::<Vec<_>>());
    let has_own_folder = is_deck_file(&file.name());
    if has_own_folder {
        packer.add_folder(&folder, "")?;
    } else {
        // A spreadsheet may lie among all of someone's documents, so only what it uses is taken.
        packer.add_used(&used, &folder, "")?;
        packer.add_file(&file, file.name().into_owned())?;
        packer.name_the_deck(&file.name());
    }
    let mut others: Vec<Loc> =
        project.iter().flat_map(|project| &project.deck.folders).map(|other| files.absolute(other)).collect();
    others.retain(|other| other.on_disk().is_some() && other.path_from(&folder).is_none());
    let prefix_of = |other: &Loc| format!("{}/", other.name());
    for other in &others {
        files.allow(other);
        packer.add_folder(other, &prefix_of(other))?;
        packer.tree.insert(SEAL.into(), SEAL_TEXT.into());
    }
    // Finding what is used takes drawing every card, and a zip is the way to rescue a deck that is too much to draw.
    if !has_own_folder || packer.has_passed_over || !options.roots.is_empty() {
        if has_own_folder {
            packer.add_used(&used, &folder, "")?;
        }
        for other in &others {
            packer.add_used(&used, other, &prefix_of(other))?;
        }
        packer.warn_of_the_rest(&used);
    }

    let name = if has_own_folder { folder.name() } else { file.stem() };
    let name = if name.is_empty() { "deck".to_owned() } else { name.into_owned() };
    let zip = DeckZip { files: packer.tree.len(), bytes: zipped::zip(&name, &packer.tree)?, name };
    if project.is_none() && (!has_own_folder || may_name_others(&files, &file)) {
        let message = "the deck has an error, so the zip may lack the other decks and files that it names";
        report.push(Diagnostic::warning(Code::MissingDeck, message).hint("mend the error, and download it again"));
    }
    if zip.bytes.len() as u64 > limits::BINARY_FILE_BYTES {
        let message =
            format!("the zip is larger than the {} MiB that can be opened here", limits::BINARY_FILE_BYTES >> 20);
        report.push(Diagnostic::warning(Code::Limit, message).hint("to open it, unzip it and open its folder"));
    }
    Ok(zip)
}

/// Goes by its words, as the file may not be readable as YAML.
fn may_name_others(files: &Files, file: &Loc) -> bool {
    files.text(file).is_ok_and(|source| ["extends:", "deck:"].iter().any(|key| source.text.contains(key)))
}

fn files_used(project: &Project) -> Vec<Loc> {
    let Project { deck, files, .. } = project;
    if rulebook::file_of(project).is_some() {
        // Reading the rules opens them and their pictures.
        let mut unheard = Report::default();
        let _ = rulebook::read(project, &project.painter(Drawing::default(), &mut unheard), &mut unheard);
    }
    let mut used: Vec<Loc> = files.opened().iter().map(Loc::disk).collect();
    let covers = [&deck.covers.front, &deck.covers.back].into_iter().flatten().map(|it| it.folder.join(&it.text));
    let profile = deck.print.get("profile").map(|profile| project.folder().join(&profile.text));
    used.extend(covers.chain(profile).filter_map(|place| files.find(&place)));
    // A translation's pictures are drawn only in its language.
    for card in &deck.cards {
        let paths = card.values.iter().filter_map(|(_, value)| value.as_str()).filter(|text| names_picture(text));
        let found = paths.filter_map(|path| deck.folders_of(card).find_map(|folder| files.find(&folder.join(path))));
        // A picture within a workbook goes with that.
        used.extend(found.filter(|file| deck.spreadsheets.iter().all(|sheet| file.path_from(&sheet.file).is_none())));
    }
    used.extend(drawn_afresh(project).files);
    used.extend(decklists::saved(project));
    used
}

struct Packer<'a> {
    files: &'a Files,
    tree: Tree,
    /// The files that are in the tree, or have been warned of.
    packed: BTreeSet<Loc>,
    /// Whether a folder had outputs or hidden files.
    has_passed_over: bool,
    bytes: u64,
    report: &'a mut Report,
}

impl<'a> Packer<'a> {
    fn new(files: &'a Files, report: &'a mut Report) -> Self {
        Self { files, tree: Tree::new(), packed: BTreeSet::new(), has_passed_over: false, bytes: 0, report }
    }

    /// Among several YAML files, none of them `deck.yaml`, whoever unpacks the zip could not tell which is the deck.
    fn name_the_deck(&mut self, file: &str) {
        let is_yaml = |path: &str| Loc::disk(path).is_yaml();
        let is_in_doubt = self.tree.keys().filter(|path| is_yaml(path)).count() > 1 && is_yaml(file);
        if is_in_doubt
            && !self.tree.keys().any(|path| is_deck_file(path))
            && let Some(contents) = self.tree.remove(file)
        {
            self.tree.insert(DECK_FILES[0].into(), contents);
        }
    }

    fn add_folder(&mut self, folder: &Loc, prefix: &str) -> Result<()> {
        let entries = self.files.list(folder);
        let is_a_decks = entries.iter().any(|entry| is_deck_file(&entry.name()));
        for entry in entries {
            let name = entry.name();
            let path = format!("{prefix}{name}");
            if name.starts_with('.') || zipped::is_litter(&name) || (is_a_decks && name == OUTPUTS) {
                self.has_passed_over |= name != SEAL;
                continue;
            }
            let is_within = entry.on_disk().is_none_or(|path| self.files.check_reach(path).is_ok());
            if self.files.is_file(&entry) {
                self.add_file(&entry, path)?;
            } else if is_within && path.matches('/').count() + 2 < limits::ZIP_DEPTH {
                self.add_folder(&entry, &format!("{path}/"))?;
            } else {
                let message =
                    format!("`{path}` is left out, as it leads out of the deck's folder or round in a circle");
                self.report.push(Diagnostic::warning(Code::OutsideFolder, message));
            }
        }
        Ok(())
    }

    /// Adds those of the `used` files that are in `folder`, even among its outputs. A hidden one would not be unpacked.
    fn add_used(&mut self, used: &[Loc], folder: &Loc, prefix: &str) -> Result<()> {
        for file in used.iter().filter(|file| self.files.is_file(file)) {
            if let Some(path) = file.path_from(folder).filter(|path| !path.split('/').any(|part| part.starts_with('.')))
            {
                self.add_file(file, format!("{prefix}{path}"))?;
            }
        }
        Ok(())
    }

    fn warn_of_the_rest(&mut self, used: &[Loc]) {
        let is_left_out = |file: &&Loc| file.on_disk().is_some() && !self.packed.contains(file);
        let left_out: BTreeSet<&Loc> = used.iter().filter(is_left_out).collect();
        if let Some(first) = left_out.first() {
            let files = counted(left_out.len(), "file");
            let message = format!(
                "the zip lacks {files} from outside the deck's folder or hidden in it, such as `{}`",
                first.name()
            );
            let hint = "move what the deck uses into its `art` folder";
            self.report.push(Diagnostic::warning(Code::OutsideFolder, message).hint(hint));
        }
    }

    fn add_file(&mut self, file: &Loc, path: String) -> Result<()> {
        let is_new = self.packed.insert(file.clone());
        if !is_new && self.tree.contains_key(&path) {
            return Ok(());
        }
        let contents = self.files.bytes(file)?.into_owned();
        if let Some(first) = self.tree.get(&path) {
            if *first != contents {
                let message = format!("this deck and one that it names both have a `{path}`, and the zip has only one");
                let hint = "rename that folder in this deck, and download it again";
                self.report.push(Diagnostic::warning(Code::FileExists, message).hint(hint));
            }
            return Ok(());
        }
        self.bytes += contents.len() as u64;
        self.tree.insert(path, contents);
        if self.bytes > limits::ZIP_UNPACKED_BYTES || self.tree.len() > limits::ZIP_FILES {
            let most = format!("{} files and {} MiB", limits::ZIP_FILES, limits::ZIP_UNPACKED_BYTES >> 20);
            let problem = Diagnostic::limit(format!("a deck's zip holds at most {most}"));
            return Err(problem.hint("move what the deck does not use out of its folder"));
        }
        Ok(())
    }
}
