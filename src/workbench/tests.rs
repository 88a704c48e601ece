//! The workbench on the memory host. None of these writes to a disk.

mod designs;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use super::*;
use crate::decklists::{self, ListEdit, Referee};
use crate::edit::yaml::Operation;
use crate::expr::Value;
use crate::host::{self, Host, Memory};
use crate::print::{self, BuildOptions, Chosen};

const DECK: &str = "\
name: Pond  # keep me
cards:
  - {name: Newt, type: Thing, text: Swims in circles.}
  # between
  - {name: Toad, type: Thing, text: Sits on a stone.}
  - {name: Splash, type: Action, text: Everyone is wet.}
formats:
  duel:
    rules: [{name: Copies, per: name, max: 2}]
";
const LENIENT: Policy = Policy { must_print: false, is_confined: true };

struct Bench {
    host: Arc<Memory>,
    bench: Workbench,
    file: &'static str,
}

fn typed(fields: &[(&str, &str)]) -> Typed {
    fields.iter().map(|(field, text)| (field.to_string(), text.to_string())).collect()
}

impl Bench {
    /// The first file is the deck.
    fn on(files: &[(&'static str, &str)]) -> Self {
        let host = Arc::new(Memory::holding(files));
        let shared: host::Shared = host.clone();
        let bench = Workbench::new(Loc::disk(files[0].0), OpenOptions::on(&shared), LENIENT);
        Self { host, bench, file: files[0].0 }
    }

    fn read(&self, file: &str) -> Option<String> {
        self.host.read(Path::new(file), u64::MAX).ok().map(|bytes| String::from_utf8(bytes).unwrap())
    }

    fn now(&mut self) -> Arc<Snapshot> {
        let mut report = Report::default();
        self.bench.current(&mut report).unwrap_or_else(|_| panic!("{:?}", &report[..]))
    }

    fn ids(&mut self) -> Vec<CardId> {
        self.now().roster.ids.clone()
    }

    /// The identities after another program has saved the deck as `text`.
    fn saved_outside(&mut self, text: &str) -> Vec<CardId> {
        self.host.put(self.file, text);
        self.ids()
    }

    fn apply(&mut self, edit: Edit) -> std::result::Result<Applied, Code> {
        let mut report = Report::default();
        self.bench.apply(&edit, &mut report).map_err(|_| report.iter().find(|problem| problem.is_error()).unwrap().code)
    }
}

#[test]
fn a_deck_is_edited_undone_checked_and_printed_with_no_disk() {
    let mut pond = Bench::on(&[("pond/deck.yaml", DECK), ("pond/decklists/mine.txt", "3 Newt\n")]);
    let toad = pond.now().seen(1);
    pond.apply(Edit::SetCard { card: toad, fields: typed(&[("name", "Bullfrog")]) }).unwrap();
    assert_eq!(pond.read("pond/deck.yaml").unwrap(), DECK.replace("Toad", "Bullfrog"));
    assert_eq!(pond.bench.undo().unwrap(), "the change to Bullfrog");
    assert_eq!(pond.read("pond/deck.yaml").unwrap(), DECK);

    let project = pond.now().project.clone();
    let referee = Referee::new(&project, None).unwrap();
    let ruling = || referee.check(&decklists::text_of(&project, Path::new("mine")).unwrap());
    assert_eq!(ruling().problems[0].rule.as_deref(), Some("Copies"));
    let edit = ListEdit::Remove { cards: vec!["Newt".into()], zone: None };
    pond.apply(Edit::ChangeList { file: "pond/decklists/mine.txt".into(), format: None, edit }).unwrap();
    assert!(ruling().is_legal());

    let report = &mut Report::default();
    let whole = Chosen { project: &project, cards: project.deck.own_copies() };
    let printout = print::build(&[whole], &BuildOptions::default(), report).unwrap();
    let pdf = lopdf::Document::load_mem(&print::pdf_bytes(&printout.documents[0]).unwrap()).unwrap();
    assert_eq!(pdf.get_pages().len(), 2);
    let words: String = pdf.extract_text(&[1]).unwrap().split_whitespace().collect();
    assert!(["Newt", "Toad", "Splash"].iter().all(|name| words.contains(name)), "{words}");
    assert!(!words.contains("Bullfrog"));
    assert!(!Path::new("pond").exists() && !Path::new("/home/pond").exists());
}

#[test]
fn a_batch_is_saved_undone_and_redone_whole() {
    let mut pond = Bench::on(&[("deck.yaml", DECK)]);
    let start = pond.now();
    let batch = Edit::Batch(vec![
        Edit::AddFile { path: "art/frog.svg".into(), bytes: b"<svg/>".to_vec() },
        Edit::RemoveCard(start.seen(0)),
        Edit::SetCard { card: start.seen(2), fields: typed(&[("art", "art/frog.svg")]) },
        Edit::SetCard { card: start.seen(2), fields: typed(&[("text", "Dry.")]) },
        Edit::AddCard(typed(&[("name", "Eel")])),
        Edit::Setting { path: vec!["vars".into(), "depth".into()], operation: Operation::Set(Value::Number(3.0)) },
    ]);
    let eel = pond.apply(batch).unwrap().added[0].id;
    let edited = pond.read("deck.yaml").unwrap();
    assert!(edited.contains("# keep me") && edited.contains("# between"), "{edited}");
    assert!(edited.contains("{name: Splash, type: Action, text: Dry., art: art/frog.svg}"), "{edited}");
    assert_eq!(pond.now().project.deck.vars.get("depth"), Some(&Value::Number(3.0)));
    assert_eq!(pond.ids(), [start.seen(1).id, start.seen(2).id, eel]);

    assert_eq!(pond.bench.undo().unwrap(), "6 changes");
    assert_eq!((pond.read("deck.yaml").unwrap().as_str(), pond.read("art/frog.svg")), (DECK, None));
    assert_eq!(pond.ids(), start.roster.ids);
    assert_eq!(pond.bench.undo().unwrap_err().code, Code::Undo);

    pond.bench.redo().unwrap();
    assert_eq!((pond.read("deck.yaml").unwrap(), pond.read("art/frog.svg").unwrap()), (edited, "<svg/>".into()));
    assert_eq!(pond.ids()[2], eel);
    pond.bench.undo().unwrap();
    pond.apply(Edit::RemoveCard(start.seen(0))).unwrap();
    assert_eq!(pond.bench.redo().unwrap_err().code, Code::Undo);
}

#[test]
fn a_batch_with_a_bad_edit_saves_none() {
    let mut pond = Bench::on(&[("deck.yaml", DECK)]);
    let picture = || Edit::AddFile { path: "art/a.svg".into(), bytes: b"<svg/>".to_vec() };
    let eel = || Edit::AddCard(typed(&[("name", "Eel")]));
    for (bad, code) in [
        (Edit::AddCard(typed(&[("name", "Carp"), ("count", "many")])), Code::Count),
        (Edit::Setting { path: vec!["size".into()], operation: Operation::Set("huge".into()) }, Code::Size),
        (Edit::AddFile { path: "../outside.svg".into(), bytes: Vec::new() }, Code::OutsideFolder),
        (Edit::AddFile { path: "deck.yaml".into(), bytes: Vec::new() }, Code::Changed),
    ] {
        assert_eq!(pond.apply(Edit::Batch(vec![picture(), eel(), bad])).err(), Some(code));
        assert_eq!((pond.read("deck.yaml").unwrap().as_str(), pond.read("art/a.svg")), (DECK, None));
        assert_eq!(pond.bench.undoable(), None);
    }
}

#[test]
fn undo_never_takes_back_what_another_program_wrote() {
    let mut pond = Bench::on(&[("deck.yaml", DECK)]);
    pond.apply(Edit::AddCard(typed(&[("name", "Eel")]))).unwrap();
    let theirs = pond.read("deck.yaml").unwrap() + "# theirs\n";
    pond.saved_outside(&theirs);
    assert_eq!(pond.bench.undo().unwrap_err().code, Code::Changed);
    assert_eq!(pond.read("deck.yaml").unwrap(), theirs);
    assert_eq!(pond.bench.undoable(), Some("adding Eel"));
}

#[test]
fn a_card_keeps_its_identity_through_outside_edits() {
    let mut pond =
        Bench::on(&[("cards.csv", "name,type,text\nNewt,Thing,Swims in circles.\nToad,Thing,Sits on a stone.\n")]);
    let [newt, toad] = pond.ids()[..] else { panic!() };
    let ids = pond
        .saved_outside("name,type,text\nEel,Thing,Long.\nToad,Action,All new words.\nNewt,Thing,Swims in circles.\n");
    assert_eq!(ids[1..], [toad, newt]);
    let eel = ids[0];
    let renamed = pond.saved_outside("text,name,type\nSwims in circles.,Axolotl,Thing\nLong.,Eel,Thing\n");
    assert_eq!(renamed, [newt, eel]);
    // Another card in the same place, of the same type, is not the one that was there.
    let replaced = pond.saved_outside("text,name,type\nSwims in circles.,Axolotl,Thing\nBites.,Pike,Thing\n");
    assert!(replaced[0] == newt && ![newt, toad, eel].contains(&replaced[1]));
    // One card has its name and another its words, so neither is taken for it.
    assert!(!pond.saved_outside("text,name\nSwims in circles.,Olm\nSleeps.,Axolotl\n").contains(&newt));
}

#[test]
fn cards_with_no_name_or_the_same_name_are_told_apart() {
    let mut party = Bench::on(&[("cards.csv", "type,text\nAnswer,Soup.\nAnswer,A goose.\nQuestion,Why?\n")]);
    let before = party.ids();
    assert_eq!(
        party.saved_outside("type,text\nAnswer,Tea.\nQuestion,Soup.\nAnswer,A goose.\nQuestion,Why?\n")[1..],
        before
    );

    let mut twins = Bench::on(&[("cards.csv", "name,text\nImp,Steals a coin.\nImp,Hides under the bed.\n")]);
    let first = twins.now().seen(0);
    let second = twins.ids()[1];
    let ids = twins.saved_outside("name,text\nImp,Hides under the bed.\nImp,Sings out of tune.\n");
    assert!(ids[0] == second && ids[1] != first.id);
    assert_eq!(twins.apply(Edit::RemoveCard(first)).err(), Some(Code::CardChanged));
}

#[test]
fn removing_one_of_two_like_cards_twice_removes_one() {
    let mut twins = Bench::on(&[("cards.csv", "name\nImp\nImp\n")]);
    let first = twins.now().seen(0);
    twins.apply(Edit::RemoveCard(first.clone())).unwrap();
    assert_eq!(twins.apply(Edit::RemoveCard(first.clone())).err(), Some(Code::CardChanged));
    let now = twins.now();
    assert_eq!(now.find(now.run, first.id, &first.stamp), None);
    assert_eq!(twins.read("cards.csv").unwrap(), "name\nImp\n");
}

#[test]
fn a_card_is_found_after_a_restart_and_when_computed_fields_change() {
    let deck = "fields: {of: {from: total}}\ncards:\n- name: A\n- name: B\n";
    let mut first_run = Bench::on(&[("deck.yaml", deck)]);
    let b = first_run.now().seen(1);
    first_run.saved_outside(&format!("{deck}- name: C\n"));
    first_run.apply(Edit::SetCard { card: b, fields: typed(&[("name", "Bee")]) }).unwrap();
    let [a, bee] = [0, 1].map(|index| first_run.now().seen(index));

    let mut second_run = Bench::on(&[("deck.yaml", &first_run.read("deck.yaml").unwrap())]);
    let now = second_run.now();
    assert_eq!(now.index_of(a.id), Some(0));
    assert_eq!(now.find(now.run - 1, bee.id, &bee.stamp), Some(1));
}

#[test]
fn random_edits_inside_and_outside_never_confuse_two_cards() {
    struct Model {
        id: Option<CardId>,
        cells: [String; 3],
    }
    for seed in 0..20 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut deck = Bench::on(&[("cards.csv", "name,type,text\n")]);
        let mut cards: Vec<Model> = Vec::new();
        let mut ever = std::collections::HashSet::new();
        let csv = |cards: &[Model]| {
            cards.iter().fold("name,type,text\n".to_owned(), |all, card| all + &card.cells.join(",") + "\n")
        };
        for step in 0..40 {
            let name = random.choice(["Imp", "Imp", "", &format!("N{step}")]).unwrap().to_owned();
            let kind = random.choice(["A", "B"]).unwrap().to_owned();
            let new = Model { id: None, cells: [name.clone(), kind.clone(), format!("The words of step {step}.")] };
            let at = random.usize(..cards.len().max(1));
            let seen = (!cards.is_empty()).then(|| deck.now().seen(at));
            match (random.u8(..7), seen) {
                (0, Some(card)) => {
                    let fields = typed(&[("name", &new.cells[0]), ("text", &new.cells[2])]);
                    deck.apply(Edit::SetCard { card, fields }).unwrap();
                    cards[at].cells = [name, cards[at].cells[1].clone(), new.cells[2].clone()];
                }
                (1, Some(card)) => {
                    deck.apply(Edit::RemoveCard(card)).unwrap();
                    cards.remove(at);
                }
                (2, _) => {
                    deck.apply(Edit::AddCard(typed(&[("name", &name), ("type", &kind), ("text", &new.cells[2])])))
                        .unwrap();
                    cards.push(new);
                }
                (outside, seen) => {
                    match outside {
                        3 if seen.is_some() => cards[at] = new,
                        4 => random.shuffle(&mut cards),
                        5 if seen.is_some() && cards[at].cells[0] != name => {
                            cards[at].cells[..2].clone_from_slice(&[format!("M{step}"), kind]);
                            cards.insert(at, new);
                        }
                        _ => cards.insert(at, new),
                    }
                    deck.host.put("cards.csv", csv(&cards));
                }
            }
            assert_eq!(deck.read("cards.csv").unwrap(), csv(&cards), "seed {seed}, step {step}");
            let alone = |card: &Model| {
                !card.cells[0].is_empty() && cards.iter().filter(|other| other.cells[0] == card.cells[0]).count() == 1
            };
            // A new card that takes the only place of its name may fairly be the old one, rewritten.
            let may_be_old: Vec<bool> = cards.iter().map(alone).collect();
            for ((card, id), may_be_old) in cards.iter_mut().zip(deck.ids()).zip(may_be_old) {
                let is_new = ever.insert(id);
                assert!(card.id.map_or(is_new || may_be_old, |known| known == id), "seed {seed}, step {step}");
                card.id = Some(id);
            }
        }
    }
}

#[test]
fn each_card_is_changed_where_it_was_written_or_the_place_is_named() {
    let deck = "cards: [{tags: [a]}, {file: a.csv, columns: {name: Nom}}, b.json, {each: {n: 1}}, {deck: c.yaml}]";
    let mut mixed = Bench::on(&[
        ("deck.yaml", deck),
        ("a.csv", "Nom\nA\n"),
        ("b.json", "[{\"n\": 1}]"),
        ("c.yaml", "cards: [{name: C}]"),
    ]);
    let start = mixed.now();
    mixed.apply(Edit::SetCard { card: start.seen(0), fields: typed(&[("tags", "x; y")]) }).unwrap();
    assert!(mixed.read("deck.yaml").unwrap().starts_with("cards: [{tags: [x, y]}, "));
    mixed.apply(Edit::SetCard { card: start.seen(1), fields: typed(&[("Title", "x; y")]) }).unwrap();
    assert_eq!(mixed.read("a.csv").unwrap(), "Nom\nx; y\n");
    for (card, place) in [(2, "b.json"), (3, "`each`"), (4, "c.yaml")] {
        assert!(start.home_of(Some(card), LENIENT).unwrap_err().message.contains(place));
        assert_eq!(mixed.apply(Edit::RemoveCard(start.seen(card))).err(), Some(Code::Edit));
    }
}

#[test]
fn a_preview_is_the_card_that_saving_gives() {
    let deck = "\
fields: {cost: integer, title: {from: 'title | upper'}, twice: {from: cost * 2}, place: {from: \"number ~ '/' ~ total\"}}
cards: [{name: A, title: x, cost: 1}, {name: B, title: y, cost: 2, twice: 9}]";
    for index in [Some(0), Some(1), None] {
        let mut game = Bench::on(&[("deck.yaml", deck)]);
        let start = game.now();
        let fields = typed(&[("cost", "5"), ("name", "C")]);
        let preview = game.bench.preview(&start, index, &fields).unwrap();
        assert!(preview.objections.is_empty());
        let edit =
            index.map_or(Edit::AddCard(fields.clone()), |index| Edit::SetCard { card: start.seen(index), fields });
        game.apply(edit).unwrap();
        assert_eq!(preview.card.to_json(), game.now().project.deck.cards[index.unwrap_or(2)].to_json());
    }
}

#[test]
fn only_the_last_two_hundred_edits_can_be_undone() {
    let mut deck = Bench::on(&[("cards.csv", "name\n")]);
    for number in 0..202 {
        deck.apply(Edit::AddCard(typed(&[("name", &format!("N{number}"))]))).unwrap();
    }
    while deck.bench.undo().is_ok() {}
    assert_eq!(deck.read("cards.csv").unwrap(), "name\nN0\nN1\n");
}

/// A host on which something happens at the worst moment: after a save has checked its files, and before it locks them.
struct Meddling {
    memory: Memory,
    locks: AtomicUsize,
    meddle: fn(&Memory),
    /// A file that cannot be put in place.
    stuck: Option<&'static str>,
}

struct Stuck;

impl host::Staged for Stuck {
    fn commit(self: Box<Self>) -> io::Result<()> {
        Err(io::ErrorKind::PermissionDenied.into())
    }
}

impl Host for Meddling {
    fn lock(&self, folders: &[PathBuf]) -> io::Result<Box<dyn host::Lock + '_>> {
        if self.locks.fetch_add(1, Ordering::Relaxed) == 0 {
            (self.meddle)(&self.memory);
        }
        self.memory.lock(folders)
    }

    fn stage(&self, file: &Path, fill: host::Fill<'_>) -> io::Result<Box<dyn host::Staged + '_>> {
        if self.stuck.is_some_and(|stuck| file.ends_with(stuck)) {
            Ok(Box::new(Stuck))
        } else {
            self.memory.stage(file, fill)
        }
    }

    fn read(&self, file: &Path, most: u64) -> io::Result<Vec<u8>> {
        self.memory.read(file, most)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<std::ffi::OsString>> {
        self.memory.list(folder)
    }

    fn stamp(&self, path: &Path) -> Option<host::Stamp> {
        self.memory.stamp(path)
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        self.memory.real_path(path)
    }

    fn remove(&self, file: &Path) -> io::Result<()> {
        self.memory.remove(file)
    }

    fn working_folder(&self) -> PathBuf {
        self.memory.working_folder()
    }

    fn fonts(&self) -> fontdb::Database {
        self.memory.fonts()
    }

    fn home_folder(&self) -> Option<PathBuf> {
        None
    }

    fn settings_folder(&self) -> Option<PathBuf> {
        None
    }

    fn locale(&self) -> Option<String> {
        None
    }

    fn now(&self) -> std::time::Duration {
        self.memory.now()
    }
}

/// Applies `edit` on a meddling host. Gives whether it was saved, and a reader of the files afterwards.
fn meddled(meddle: fn(&Memory), stuck: Option<&'static str>, edit: Edit) -> (bool, impl Fn(&str) -> Option<String>) {
    let memory = Memory::holding(&[("cards.csv", "name\nNewt\n"), ("mine.txt", "1 Newt\n")]);
    let host: host::Shared = Arc::new(Meddling { memory, locks: AtomicUsize::new(0), meddle, stuck });
    let mut bench = Workbench::new(Loc::disk("cards.csv"), OpenOptions::on(&host), LENIENT);
    let is_saved = bench.apply(&edit, &mut Report::default()).is_ok();
    (is_saved, move |file: &str| String::from_utf8(host.read(Path::new(file), u64::MAX).ok()?).ok())
}

#[test]
fn a_save_that_is_overtaken_keeps_both_changes_or_refuses() {
    let (is_saved, read) =
        meddled(|host| host.put("cards.csv", "name\nNewt\nToad\n"), None, Edit::AddCard(typed(&[("name", "Eel")])));
    assert!(is_saved);
    assert_eq!(read("cards.csv").unwrap(), "name\nNewt\nToad\nEel\n");

    let edit = ListEdit::Add { cards: vec!["Newt".into()], zone: None };
    let (is_saved, read) = meddled(
        |host| host.put("mine.txt", "5 Newt\n"),
        None,
        Edit::ChangeList { file: "mine.txt".into(), format: None, edit },
    );
    assert!(is_saved);
    assert_eq!(read("mine.txt").unwrap(), "6 Newt\n");

    for (file, replacing) in [("mine.txt", Some(version_of(b"1 Newt\n"))), ("new.txt", None)] {
        let theirs = |host: &Memory| ["mine.txt", "new.txt"].into_iter().for_each(|file| host.put(file, "theirs"));
        let (is_saved, read) =
            meddled(theirs, None, Edit::SaveList { file: file.into(), text: "mine".into(), replacing });
        assert!(!is_saved);
        assert_eq!(read(file).unwrap(), "theirs");
    }
}

#[test]
fn a_batch_whose_last_file_cannot_be_replaced_puts_back_the_others() {
    let batch = Edit::Batch(vec![
        Edit::AddFile { path: "art/eel.svg".into(), bytes: b"<svg/>".to_vec() },
        Edit::SaveList { file: "mine.txt".into(), text: "1 Eel\n".into(), replacing: Some(version_of(b"1 Newt\n")) },
        Edit::AddCard(typed(&[("name", "Eel")])),
    ]);
    let (is_saved, read) = meddled(|_| (), Some("cards.csv"), batch);
    assert!(!is_saved);
    assert_eq!((read("art/eel.svg"), read("mine.txt").unwrap().as_str()), (None, "1 Newt\n"));
}
