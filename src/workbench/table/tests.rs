//! Each edit of the table on the memory host, held to the exact text that it leaves.

use std::path::Path;
use std::sync::Arc;

use super::{Holds, NewCards, TableEdit};
use crate::deck::FieldType;
use crate::diag::Report;
use crate::files::Loc;
use crate::host::{self, Host, Memory};
use crate::project::OpenOptions;
use crate::workbench::{Edit, Policy, Snapshot, Typed, Workbench, as_typed, face_key};

const YAML: &str = "\
cards:
  # Wet
  - name: Rain
    cost: 1  # cheap

  - name: Sun
    cost: 2

  - {name: Fog, cost: 3}
";
const CSV: &str = "My cards\r\n\r\nName;Cost;Text\r\nRain;1;\"Wet\r\nday\"\r\nSun;2;Dry\r\nFog;3;Grey\r\n";

struct Table {
    host: Arc<Memory>,
    bench: Workbench,
}

fn typed(fields: &[(&str, &str)]) -> Typed {
    fields.iter().map(|(field, text)| (field.to_string(), text.to_string())).collect()
}

fn rename(field: &str, heading: &str) -> TableEdit {
    TableEdit::RenameField { field: field.into(), heading: heading.into() }
}

impl Table {
    /// The first file is the deck.
    fn on(files: &[(&str, &str)]) -> Self {
        let host = Arc::new(Memory::holding(files));
        let shared: host::Shared = host.clone();
        let policy = Policy { must_print: false, is_confined: true };
        Self { host, bench: Workbench::new(Loc::disk(files[0].0), OpenOptions::on(&shared), policy) }
    }

    fn read(&self, file: &str) -> String {
        String::from_utf8(self.host.read(Path::new(file), u64::MAX).unwrap()).unwrap()
    }

    fn now(&mut self) -> Arc<Snapshot> {
        let mut report = Report::default();
        self.bench.current(&mut report).unwrap_or_else(|_| panic!("{:?}", &report[..]))
    }

    fn faces(&mut self) -> Vec<String> {
        self.now();
        self.bench.painted().unwrap().cards.iter().map(|card| face_key(&card.faces.front)).collect()
    }

    fn try_edit(&mut self, edit: TableEdit) -> Result<(), String> {
        let mut report = Report::default();
        self.bench.apply(&Edit::Table(edit), &mut report).map(drop).map_err(|_| report[0].message.clone())
    }

    #[track_caller]
    fn edit(&mut self, edit: TableEdit) {
        if let Err(why) = self.try_edit(edit.clone()) {
            let file = self.now().project.deck.file.to_string();
            panic!("{why}: {edit:?}\n{}", self.read(&file));
        }
    }

    fn set(&mut self, cards: &[(usize, &[(&str, &str)])]) {
        let now = self.now();
        self.edit(TableEdit::Set(cards.iter().map(|(index, fields)| (now.seen(*index), typed(fields))).collect()));
    }

    fn reorder(&mut self, order: &[usize]) -> Result<(), String> {
        let now = self.now();
        self.try_edit(TableEdit::Reorder(order.iter().map(|index| now.id_at(*index)).collect()))
    }
}

#[test]
fn many_cells_change_as_one_step_and_nothing_else_does() {
    let changes: [(usize, &[(&str, &str)]); 2] = [(0, &[("cost", "5")]), (2, &[("cost", ""), ("text", "a; b")])];
    let mut yaml = Table::on(&[("deck.yaml", YAML)]);
    yaml.set(&changes);
    assert_eq!(yaml.read("deck.yaml"), YAML.replace("cost: 1", "cost: 5").replace("cost: 3", "text: a; b"));
    assert_eq!(yaml.bench.undo().unwrap(), "the change to 2 cards");
    assert_eq!(yaml.read("deck.yaml"), YAML);

    let mut csv = Table::on(&[("cards.csv", CSV)]);
    csv.set(&changes);
    assert_eq!(csv.read("cards.csv"), CSV.replace(";1;", ";5;").replace("3;Grey", ";\"a; b\""));
}

#[test]
fn a_moved_card_takes_its_comments_and_stays_in_its_file() {
    let mut yaml = Table::on(&[("deck.yaml", YAML)]);
    yaml.reorder(&[1, 0]).unwrap();
    let moved = "cards:\n  - name: Sun\n    cost: 2\n\n  # Wet\n  - name: Rain\n    cost: 1  # cheap\n\n  - {name: Fog, cost: 3}\n";
    assert_eq!(yaml.read("deck.yaml"), moved);

    let mut both = Table::on(&[("deck.yaml", "cards: [a.csv, {name: Hail}]"), ("a.csv", CSV)]);
    assert_eq!(both.reorder(&[3, 0]).unwrap_err(), "this would move Hail from `deck.yaml` to `a.csv`");
}

#[test]
fn an_emptied_column_stays() {
    let mut table = Table::on(&[("deck.yaml", YAML)]);
    table.set(&[(0, &[("cost", "")]), (1, &[("cost", "")]), (2, &[("cost", "")])]);
    assert!(table.now().project.deck.keys.contains("cost"));
}

#[test]
fn a_card_that_another_is_an_alias_of_is_left_alone() {
    let deck = "cards:\n  - &a {name: Rain, cost: 1}\n  - {<<: *a, name: Hail}\n";
    let mut table = Table::on(&[("deck.yaml", deck)]);
    let rain = table.now().seen(0);
    assert!(table.try_edit(TableEdit::Set(vec![(rain, typed(&[("cost", "2")]))])).is_err());
    table.edit(rename("cost", "price"));
    assert!(table.read("deck.yaml").starts_with(&deck.replace("cost", "price")));
}

/// Random edits to decks in each layout, against a plain list of what the cards should say.
#[test]
fn random_edits_change_only_the_cards_that_they_name() {
    const TEXTS: [&str; 9] = ["", "7", "007", "a, b", "x: y # z", "\"Hi\"", "one\ntwo", "=1+1", "{coin} é"];
    let flow = "cards: [{name: Rain, cost: 1}, {name: Sun, cost: 2}, {name: Fog}]";
    let lines = "cards: [\r\n  {name: Rain, cost: 1},  # wet\r\n  {name: Sun},\r\n  {name: Fog}\r\n]\r\n";
    for (seed, (file, text)) in
        [("deck.yaml", YAML), ("deck.yaml", flow), ("deck.yaml", lines), ("cards.csv", CSV)].into_iter().enumerate()
    {
        let mut random = fastrand::Rng::with_seed(seed as u64);
        let mut table = Table::on(&[(file, text)]);
        let said = |now: &Snapshot| -> Vec<std::collections::BTreeMap<String, String>> {
            now.project.deck.cards.iter().map(|card| as_typed(card).into_iter().collect()).collect()
        };
        let mut model = said(&table.now());
        let mut steps = 0;
        for step in 0..45 {
            let now = table.now();
            let mut some: Vec<usize> = (0..model.len()).filter(|_| random.bool()).collect();
            let cells = |random: &mut fastrand::Rng| {
                typed(&[("cost", TEXTS[random.usize(..3)]), ("text", TEXTS[random.usize(..TEXTS.len())])])
            };
            let before = table.read(file);
            match random.u8(..4) {
                0 => {
                    let changes: Vec<_> = some.iter().map(|index| (now.seen(*index), cells(&mut random))).collect();
                    for (index, (_, fields)) in some.iter().zip(&changes) {
                        model[*index].extend(fields.clone());
                    }
                    table.edit(TableEdit::Set(changes));
                }
                1 => {
                    let kept = (0..model.len()).filter(|index| !some.contains(index));
                    model = kept.map(|index| model[index].clone()).collect();
                    table.edit(TableEdit::Remove(some.iter().map(|index| now.seen(*index)).collect()));
                }
                2 => {
                    let places = some.clone();
                    random.shuffle(&mut some);
                    let old = model.clone();
                    for (place, from) in places.into_iter().zip(&some) {
                        model[place] = old[*from].clone();
                    }
                    table.reorder(&some).unwrap();
                }
                _ => {
                    let at = random.usize(..=model.len());
                    let new = |n| [typed(&[("name", &format!("Wisp {step} {n}"))]), cells(&mut random)].concat();
                    let cards: Vec<Typed> = (0..3).map(new).collect();
                    let before = (at < model.len()).then(|| now.id_at(at));
                    model.splice(at..at, cards.iter().map(|card| card.iter().cloned().collect()));
                    table.edit(TableEdit::Insert(NewCards { before, cards }));
                }
            }
            for card in &mut model {
                card.retain(|_, text| !text.is_empty());
            }
            assert_eq!(said(&table.now()), model, "{before}\n{}", table.read(file));
            steps += usize::from(before != table.read(file));
        }
        for _ in 0..steps {
            table.bench.undo().unwrap();
        }
        assert_eq!(table.read(file), text);
    }
}

/// In these, `@` is the field that is renamed, and `cost` is some other thing.
const RULED: &str = r#"template: card.svg
vars: {prices: {cost: 1}}
fields:
  @: {type: integer, role: cost}  # to play
  double: {from: '@ * 2 + prices.cost'}
formats:
  duel:
    zones:
      leader: {where: @ > 2}
      main: {}
    rules:
      - {name: cost, per: [name, @], max: "leader[0].@"}
      - name: Curve
        require: main | sum(attribute="@") < 9 or name == "cost"
cards:
  - {name: cost, @: 1, @_fr: 1}
  - each: {@: [2, 3]}
  - {file: more.csv, defaults: {@: 4}}
"#;
const TEMPLATE: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" width="63mm" height="88mm" viewBox="0 0 63 88" data-optional="art @">
  <!-- {{ cost }} -->
  <text x="9" y="9" font-size="4" id="cost">cost {{ @ }} <tspan data-let="cost = @ + 1">{{ cost }}</tspan></text>
  <rect data-if="@ &lt; 3 and name != &quot;cost&quot;" width="{{ card.@ }}" height="3"/>
  <g data-for="cost in range(@)"><use href="parts.svg#pip"/></g>
  <text x="9" y="30" font-size="4">a<![CDATA[{{ @ < 2 }}]]> {{ SPLIT }}</tspan></text>
</svg>"##;
const PARTS: &str = r#"<svg xmlns="http://www.w3.org/2000/svg"><circle id="pip" cy="50" data-set-cx="9 + cost" data-set-r="card.@"/></svg>"#;

#[test]
fn a_rename_follows_into_templates_rules_and_spreadsheets() {
    let files = |field: &str, heading: &str, split: &str| {
        [
            ("deck.yaml", RULED.replace('@', field)),
            ("card.svg", TEMPLATE.replace('@', field).replace("SPLIT", split)),
            ("parts.svg", PARTS.replace('@', field)),
            ("more.csv", format!("Name,{heading}\nHail,\n")),
        ]
    };
    let before = files("cost", "Cost", "co<tspan>st");
    let mut table = Table::on(&before.iter().map(|(file, text)| (*file, text.as_str())).collect::<Vec<_>>());
    let faces = table.faces();
    let ids = table.now().roster.ids.clone();
    table.edit(rename("cost", "Mana Cost"));
    for (file, text) in files("mana_cost", "Mana Cost", "mana_cost<tspan>") {
        assert_eq!(table.read(file), text);
    }
    assert_eq!((table.faces(), table.now().roster.ids.clone()), (faces, ids));
    table.bench.undo().unwrap();
    for (file, text) in before {
        assert_eq!(table.read(file), text);
    }
    for (heading, why) in [("double", "already"), ("2nd", "could not call"), ("leader", "zone"), ("Qty", "of its own")]
    {
        assert!(table.try_edit(rename("cost", heading)).unwrap_err().contains(why), "{heading}");
    }
    assert!(table.try_edit(TableEdit::RemoveField("cost".into())).unwrap_err().contains("another field needs"));
}

#[test]
fn a_renamed_field_keeps_its_place_on_a_built_in_front() {
    for template in ["", "template: classic\n"] {
        let mut table = Table::on(&[("deck.yaml", &format!("{template}cards:\n  - {{name: Rain, flavour: Wet.}}\n"))]);
        let faces = table.faces();
        table.edit(rename("flavour", "Whisper"));
        assert_eq!(table.faces(), faces, "{template}");
    }
}

#[test]
fn a_field_that_works_by_its_name_keeps_it() {
    let mut table = Table::on(&[("deck.yaml", "cards: [{name: Rain, id: R1, back: none, art: sun, focus: top}]")]);
    for field in ["id", "back", "focus"] {
        assert!(table.try_edit(rename(field, "Other")).unwrap_err().contains("only under that name"), "{field}");
    }
}

#[test]
fn a_field_that_is_another_decks_is_neither_renamed_nor_removed() {
    let mut table =
        Table::on(&[("more/deck.yaml", "extends: base\ncards: [{name: Hail, cost: 1}]"), ("base/deck.yaml", YAML)]);
    assert!(table.try_edit(rename("cost", "corner")).unwrap_err().contains("another deck"));
    assert!(table.try_edit(TableEdit::RemoveField("cost".into())).unwrap_err().contains("another deck"));
}

#[test]
fn a_field_is_added_retyped_and_removed() {
    let mut table = Table::on(&[("deck.yaml", "template: auto\ncards: cards.csv\n"), ("cards.csv", CSV)]);
    table.edit(TableEdit::AddField { heading: "Hit Points".into(), holds: Holds::Type(FieldType::Integer) });
    assert_eq!(table.read("cards.csv"), CSV.replace("Text", "Text;Hit Points"));
    assert!(table.read("deck.yaml").ends_with("fields:\n  hit_points:\n    type: integer\n"));
    let retype = |holds| TableEdit::RetypeField { field: "text".into(), holds };
    assert!(table.try_edit(retype(Holds::Type(FieldType::Number))).unwrap_err().contains("is not a number"));
    table
        .edit(TableEdit::RetypeField { field: "hit_points".into(), holds: Holds::OneOf(vec!["1".into(), "X".into()]) });
    assert!(table.read("deck.yaml").contains("one_of: [1, X]") && !table.read("deck.yaml").contains("integer"));
    table.edit(TableEdit::RemoveField("hit_points".into()));
    table.edit(TableEdit::RemoveField("cost".into()));
    assert_eq!(table.read("cards.csv"), "My cards\r\n\r\nName;Text\r\nRain;\"Wet\r\nday\"\r\nSun;Dry\r\nFog;Grey\r\n");
    assert!(!table.read("deck.yaml").contains("hit_points"));

    let mut lists = Table::on(&[("deck.yaml", "fields: {tags: list}\ncards: [{name: A, tags: [x, y]}]")]);
    lists.edit(TableEdit::RetypeField { field: "tags".into(), holds: Holds::Type(FieldType::Text) });
    assert_eq!(lists.read("deck.yaml"), "fields: {tags: text}\ncards: [{name: A, tags: \"x, y\"}]");
}

#[test]
fn a_field_that_the_design_needs_is_not_removed() {
    let card =
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="63mm" height="88mm"><text y="40">{{ cost }}</text></svg>"#;
    let mut table = Table::on(&[("deck.yaml", &format!("template: card.svg\n{YAML}")), ("card.svg", card)]);
    assert!(table.try_edit(TableEdit::RemoveField("cost".into())).unwrap_err().contains("still needs"));
}

#[test]
fn a_file_that_is_changed_elsewhere_keeps_its_bytes_until_it_is_converted() {
    let json = r#"[{"Name": "Rain", "Power": 2, "Tags": ["wet", "cold"], "Notes": "x"}, {"Name": "=Sun", "Power": 1}]"#;
    let mut table = Table::on(&[("deck.yaml", "template: auto\ncards: pool.json\n"), ("pool.json", json)]);
    table.edit(rename("power", "Might"));
    table.edit(TableEdit::RemoveField("notes".into()));
    let faces = table.faces();
    table.edit(TableEdit::Convert(Loc::disk("pool.json")));
    assert_eq!(table.read("pool.csv"), "\u{feff}Name,might,Tags\nRain,2,\"wet, cold\"\n'=Sun,1,\n");
    assert_eq!((table.read("pool.json").as_str(), table.faces()), (json, faces));
    table.set(&[(1, &[("might", "4")])]);
}

#[test]
fn a_value_that_changes_a_guessed_role_redraws_the_other_cards() {
    let deck = "template: auto\nfields: {zork: {}}\ncards: [{name: A, text: One.}, {name: B, text: Two.}]";
    let mut table = Table::on(&[("deck.yaml", deck)]);
    table.faces();
    table.set(&[(
        0,
        &[("zork", "A whole sentence, which is far too long to be set in small print at the foot of a card.")],
    )]);
    assert_eq!(table.faces(), Table::on(&[("deck.yaml", &table.read("deck.yaml"))]).faces());
}

#[test]
fn a_rename_changes_neither_the_copies_nor_what_is_printed() {
    let mut table = Table::on(&[("cards.csv", "Name,Anzahl\nA,3\nB,2\n")]);
    assert!(table.try_edit(rename("anzahl", "Zork")).unwrap_err().contains("numbers of copies"));
    let deck = "template: auto\ncards: [{name: A, art: sun, focus: top, colour: '#aa3311'}]";
    for (field, heading) in [("art", "Picture"), ("colour", "Zork")] {
        let mut table = Table::on(&[("deck.yaml", deck)]);
        assert!(table.try_edit(rename(field, heading)).unwrap_err().contains("would be printed"), "{field}");
    }
    let own = r#"<svg viewBox="0 0 9 9"><rect width="9" height="9" data-set-fill="colour"/></svg>"#;
    let mut table = Table::on(&[("deck.yaml", &deck.replace("auto", "own.svg")), ("own.svg", own)]);
    table.edit(rename("colour", "Zork"));
}

#[test]
fn a_rename_leaves_another_decks_template_and_reaches_an_empty_fields() {
    let token = r#"<svg viewBox="0 0 9 9"><text>{{ cost }}</text></svg>"#;
    let mut table = Table::on(&[
        ("deck.yaml", "fields: {flavour: {}}\ncards: [{name: A, cost: 1}]"),
        ("tokens.yaml", "template: token.svg\ncards: [{cost: 2}]"),
        ("token.svg", token),
    ]);
    table.edit(rename("flavour", "Whisper"));
    assert!(table.read("card.svg").contains("whisper"));
    table.edit(rename("cost", "Price"));
    assert_eq!(table.read("token.svg"), token);
}

#[test]
fn a_new_type_leaves_the_cards_stats_in_their_order() {
    let sheet = "Name,Steel,Stone,Gold,Text\nPyramid,1,2,3,Build it high.\nHut,0,1,2,Build it low.\n";
    let mut table = Table::on(&[("deck.yaml", "template: classic\ncards: cards.csv\n"), ("cards.csv", sheet)]);
    let before = table.faces();
    table.edit(TableEdit::RetypeField { field: "gold".into(), holds: Holds::Type(FieldType::Integer) });
    assert_eq!(table.faces(), before, "{}", table.read("deck.yaml"));
}

#[test]
fn a_stat_keeps_its_icon_under_a_new_name() {
    let deck = "template: classic\nvars: {stat_icons: {Chill: water}}\ncards: cards.csv\n";
    let mut table = Table::on(&[("deck.yaml", deck), ("cards.csv", "Name,Chill,Text\nWolf,2,Freeze a unit.\n")]);
    table.edit(rename("chill", "Frost"));
    assert!(table.read("deck.yaml").contains("stat_icons: {Frost: water}"), "{}", table.read("deck.yaml"));
}

#[test]
fn a_column_becomes_the_copies_and_the_spreadsheet_is_left_alone() {
    let sheet = "Name,How Often\nImp,3\nOgre,1\n";
    let mut table = Table::on(&[("deck.yaml", "cards: cards.csv\n"), ("cards.csv", sheet)]);
    table.edit(TableEdit::CountBy("how_often".into()));
    let counts: Vec<u32> = table.now().project.deck.cards.iter().map(|card| card.count).collect();
    assert_eq!((counts, table.read("cards.csv").as_str()), (vec![3, 1], sheet));
    assert!(table.try_edit(TableEdit::CountBy("how_often".into())).unwrap_err().contains("copies already"));
    let mut inline = Table::on(&[("deck.yaml", YAML)]);
    assert!(inline.try_edit(TableEdit::CountBy("cost".into())).unwrap_err().contains("not a column"));
}

#[test]
fn undo_passes_over_a_step_whose_file_has_changed_since() {
    let mut table = Table::on(&[("deck.yaml", "cards: cards.csv\n"), ("cards.csv", CSV)]);
    table.edit(TableEdit::RemoveField("cost".into()));
    table.edit(TableEdit::RetypeField { field: "text".into(), holds: Holds::Type(FieldType::Text) });
    let theirs = table.read("deck.yaml") + "# Mine\n";
    table.host.put("deck.yaml", theirs.clone());
    assert!(table.bench.undo().is_err());
    assert_eq!(table.bench.pass_over().unwrap(), "the change to what Text holds");
    assert_eq!(table.bench.undo().unwrap(), "removing the field Cost");
    assert_eq!([table.read("cards.csv"), table.read("deck.yaml")], [CSV.to_owned(), theirs]);
    assert!(table.bench.pass_over().is_err());
}
