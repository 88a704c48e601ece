//! Random changes to real templates. Another parser holds each to the layers that it was about, and Undo to the bytes.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use fastrand::Rng;
use roxmltree::{Document, Node, ParsingOptions};
use serde_json::{Value as Json, json};

use crate::design::{self, Layer};
use crate::diag::{Report, Source};
use crate::files::{self, Loc};
use crate::host::{self, Host, Memory};
use crate::project::OpenOptions;
use crate::workbench::{Edit, Policy, Workbench, version_of};

const WORDS: [&str; 5] = ["{{ name }}", "A < B & \"C\"", "two\nlines", "é 漢 ]]>", ""];
const PROPERTIES: [&str; 6] = ["fill", "font-size", "font-family", "text-shadow", "data-if", "display"];

fn random_change(rng: &mut Rng, layers: &[Layer]) -> Json {
    let holders: Vec<&Layer> = layers.iter().filter(|layer| matches!(layer.tag.as_str(), "svg" | "g")).collect();
    let within = &rng.choice(&holders).unwrap().id;
    let words = rng.choice(WORDS).unwrap();
    let add =
        json!({"do": "add", "within": within, "element": {"tag": "text", "values": [["x", "1"]], "words": words}});
    let Some(chosen) = rng.choice(&layers[1..]) else { return add };
    let layer = &chosen.id;
    let children_of = |parent: Option<&String>| -> Vec<&String> {
        layers.iter().filter(|other| other.parent.as_ref() == parent).map(|other| &other.id).collect()
    };
    let sibling = rng.choice(children_of(chosen.parent.as_ref())).unwrap();
    let below = rng.choice(children_of(Some(within)));
    let [a, b] = [rng.f64() * 40.0 - 20.0, rng.f64() * 40.0 + 1.0];
    let value = rng.bool().then_some(words);
    match rng.usize(..13) {
        0 => json!({"do": "set", "layer": layer, "values": [[rng.choice(PROPERTIES), value]]}),
        1 => {
            let texts: Vec<&Layer> = layers.iter().filter(|layer| layer.words.is_some()).collect();
            rng.choice(texts).map_or(add, |text| json!({"do": "words", "layer": text.id, "words": words}))
        }
        2 => json!({"do": "name", "layer": layer, "name": words}),
        3 => json!({"do": "lock", "layer": layer, "locked": rng.bool()}),
        4 => json!({"do": "move", "layer": layer, "by": [a, b]}),
        5 => json!({"do": "resize", "layer": layer, "from": [0, 0, 10, 10], "to": [a, a, b, 7]}),
        6 => json!({"do": "turn", "layer": layer, "degrees": a, "about": [a, b]}),
        7 => json!({"do": "remove", "layers": [layer]}),
        8 => json!({"do": "duplicate", "layers": [layer]}),
        9 => json!({"do": "reorder", "layer": layer, "within": within, "below": below}),
        10 => json!({"do": "group", "layers": [layer, sibling], "values": []}),
        11 if !within.is_empty() => json!({"do": "ungroup", "layer": within}),
        _ => add,
    }
}

fn parsed(text: &str) -> Document<'_> {
    Document::parse_with_options(text, ParsingOptions { allow_dtd: true, ..Default::default() }).expect(text)
}

fn at<'a>(document: &'a Document<'_>, address: &str) -> Node<'a, 'a> {
    let child = |parent: Node<'a, 'a>, place: &str| {
        parent.children().filter(Node::is_element).nth(place.parse().unwrap()).unwrap()
    };
    address.split_terminator('.').fold(document.root_element(), child)
}

/// A group's own text is its opening tag. A text's takes in its spans.
fn own_range(element: Node<'_, '_>) -> Range<usize> {
    let inner = element.first_child().filter(|_| !matches!(element.tag_name().name(), "text" | "flowRoot"));
    element.range().start..inner.map_or(element.range().end, |child| child.range().start)
}

/// The text outside `ranges`, less the space before each, and with an empty group written in one way.
fn outside(text: &str, mut ranges: Vec<Range<usize>>) -> String {
    ranges.sort_by_key(|range| range.start);
    ranges.dedup();
    let mut rest = String::new();
    let mut done = 0;
    for range in ranges {
        rest += &text[done..range.start];
        done = range.end;
    }
    rest += &text[done..];
    let lines: Vec<&str> = rest.lines().map(str::trim).collect();
    lines.concat().replace("></g>", "/>").replace(" />", "/>")
}

fn assert_only_its_layers_changed(before: &str, after: &str, change: &Json, landed: &[String]) {
    let old = parsed(before);
    let new = parsed(after);
    let verb = change["do"].as_str().unwrap();
    let named = change["layers"].as_array().cloned().unwrap_or_else(|| vec![change["layer"].clone()]);
    let touched: Vec<Node<'_, '_>> = named.iter().filter_map(Json::as_str).map(|address| at(&old, address)).collect();
    if matches!(verb, "set" | "words" | "name" | "lock" | "move" | "resize" | "turn") {
        let was = own_range(touched[0]);
        let now = own_range(at(&new, change["layer"].as_str().unwrap()));
        assert_eq!(before[..was.start], after[..now.start], "{change}");
        assert_eq!(before[was.end..], after[now.end..], "{change}");
    } else if verb == "ungroup" {
        let group = touched[0].range();
        assert!(after.starts_with(before[..group.start].trim_end()), "{change}");
        assert!(after.ends_with(&before[group.end..]), "{change}");
        assert_eq!(
            new.descendants().filter(Node::is_element).count() + 1,
            old.descendants().filter(Node::is_element).count()
        );
        assert_eq!(after.matches("<!--").count(), before.matches("<!--").count(), "{change}");
    } else {
        let left = touched.iter().filter(|_| verb != "duplicate").map(Node::range).collect();
        let came: Vec<Range<usize>> = landed.iter().map(|address| at(&new, address).range()).collect();
        assert_eq!(came.len(), usize::from(verb != "remove"), "{change}");
        assert_eq!(outside(before, left), outside(after, came), "{change}");
    }
}

/// Gives how many of the changes changed the file.
fn change_and_undo(bytes: &[u8], seed: u64, changes: usize) -> usize {
    let memory = Arc::new(Memory::holding(&[("deck.yaml", &b"cards: [{name: A}]"[..]), ("card.svg", bytes)]));
    let shared: host::Shared = memory.clone();
    let policy = Policy { must_print: false, is_confined: true };
    let mut bench = Workbench::new(Loc::disk("deck.yaml"), OpenOptions::on(&shared), policy);
    let saved = || memory.read(Path::new("card.svg"), u64::MAX).unwrap();
    let mut rng = Rng::with_seed(seed);
    let mut past = Vec::new();
    for _ in 0..changes {
        let before = saved();
        let source: Arc<Source> = files::source("card.svg".into(), &before).unwrap();
        let change = random_change(&mut rng, &design::layers(&source, &[]).unwrap());
        let edited = match design::edited(&source, &[serde_json::from_value(change.clone()).unwrap()]) {
            Ok(edited) => edited,
            Err(problem) => {
                assert_eq!(problem.code, crate::diag::Code::Edit, "{change}: {problem:?}");
                continue;
            }
        };
        let landed: Vec<String> = edited.landed.iter().flatten().map(ToString::to_string).collect();
        assert_only_its_layers_changed(&source.text, &edited.source.text, &change, &landed);
        let replacing = version_of(source.text.as_bytes());
        let edit = Edit::SaveTemplate { file: Loc::disk("card.svg"), text: edited.source.text.clone(), replacing };
        assert!(bench.apply(&edit, &mut Report::default()).is_ok());
        if saved() != before {
            past.push(before);
        }
    }
    for before in past.iter().rev() {
        bench.undo().unwrap();
        assert!(saved() == *before, "undo gave other bytes, with seed {seed}");
    }
    assert!(saved() == bytes);
    past.len()
}

/// Every SVG below `folder` that is no card's picture.
fn templates_in(folder: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() && !path.ends_with("art") && !path.ends_with("icons") {
            found.extend(templates_in(&path));
        } else if path.extension().is_some_and(|extension| extension == "svg") {
            found.push(path);
        }
    }
    found.sort();
    found
}

#[test]
fn random_changes_to_every_template_touch_only_their_layers_and_are_undone() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let templates = [templates_in(&root.join("templates")), templates_in(&root.join("decks"))].concat();
    assert!(templates.len() > 30);
    for (seed, template) in (0..).zip(&templates) {
        let bytes = std::fs::read(template).unwrap();
        assert!(change_and_undo(&bytes, seed, 30) > 10, "{}", template.display());
    }
    // As Notepad would save one.
    let text = std::fs::read_to_string(root.join("templates/plain.svg")).unwrap();
    assert!(change_and_undo(format!("\u{feff}{}", text.replace('\n', "\r\n")).as_bytes(), 0, 40) > 10);
}

mod shared {
    #[test]
    #[ignore = "reads ../shared"]
    fn random_changes_to_a_file_from_inkscape_touch_only_their_layers_and_are_undone() {
        let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/real/designers/inkscape-action.svg");
        let bytes = std::fs::read(file).unwrap();
        for seed in 0..20 {
            assert!(super::change_and_undo(&bytes, seed, 40) > 10);
        }
    }
}
