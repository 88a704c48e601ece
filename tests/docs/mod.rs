//! The manual is true: its examples run, its links lead somewhere, and it covers every flag.

mod architecture;

use std::fs;
use std::path::PathBuf;

use crate::common::{Folder, repo, words};

fn read(page: &str) -> String {
    fs::read_to_string(repo(page)).unwrap()
}

fn pages() -> Vec<PathBuf> {
    let manual = fs::read_dir(repo("docs")).unwrap().map(|entry| entry.unwrap().path());
    manual
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .chain([repo("README.md")])
        .collect()
}

/// Writes each block that has a `title=`, and runs each `coverstock` line of a shell block, in order.
fn follow(page: &str) -> Folder {
    let folder = Folder::new();
    for block in read(page).split("```").skip(1).step_by(2) {
        let (info, body) = block.split_once('\n').unwrap();
        if let Some((_, name)) = info.split_once("title=") {
            folder.write(name, body);
        }
        for line in body.lines().filter(|_| info == "sh").filter_map(|line| line.strip_prefix("coverstock ")) {
            folder.run(&words(line, '"')).ok();
        }
    }
    folder
}

#[test]
fn the_readme_and_the_tutorial_end_in_a_pdf_with_both_cards() {
    for page in ["README.md", "docs/tutorial.md"] {
        let text = follow(page).pdf("out/picnic.pdf").text();
        assert!(
            text.contains("Wasp Thing Nobody may draw cards.") && text.contains("Swat Action Destroy a Wasp"),
            "{text}"
        );
    }
}

#[test]
fn the_template_examples_build_and_every_icon_is_listed() {
    let folder = follow("docs/templates.md");
    let built = fs::read_dir(folder.path("out")).unwrap().next().unwrap().unwrap().path();
    assert!(crate::common::pdf::Pdf::read(&fs::read(built).unwrap()).text().contains("Mind the moths."));
    let page = read("docs/templates.md");
    let listed: Vec<&str> = page
        .lines()
        .filter_map(|line| line.strip_prefix("> "))
        .flat_map(|line| line.split(','))
        .map(str::trim)
        .filter(|name| !name.is_empty())
        .collect();
    assert_eq!(listed.len(), fs::read_dir(repo("templates/icons")).unwrap().count());
    folder.write("icons.yaml", format!("cards: [{{text: '{{{}}}'}}]", listed.join("} {")));
    folder.run(&["check", "icons.yaml", "--strict"]).ok();
}

#[test]
fn the_preflight_example_warns_without_its_way_out() {
    let folder = follow("docs/preflight.md");
    folder.write("card.svg", folder.read("card.svg").replace(r##" data-avoid="#badge""##, ""));
    folder.run(&["check", "--strict"]).exits(1).says("Drake").says("will not be seen");
}

#[test]
fn the_frame_examples_build() {
    assert!(follow("docs/frames.md").pdf("out/duel.pdf").text().contains("Cinder Fox"));
}

#[test]
fn links_lead_to_files_and_headings() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let prose: String = text.split('`').step_by(2).collect();
        for link in
            prose.split("](").skip(1).filter_map(|rest| rest.split(')').next()).filter(|link| !link.starts_with("http"))
        {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.parent().unwrap().join(file) };
            let slug = |heading: &str| {
                heading
                    .trim_start_matches('#')
                    .trim()
                    .to_lowercase()
                    .replace(|c: char| !c.is_alphanumeric() && c != ' ' && c != '-', "")
                    .replace(' ', "-")
            };
            let has_anchor = || {
                fs::read_to_string(&target).unwrap().lines().any(|line| line.starts_with('#') && slug(line) == anchor)
            };
            assert!(target.exists() && (anchor.is_empty() || has_anchor()), "{page:?}: {link}");
        }
    }
}

#[test]
fn every_command_and_flag_is_in_the_manual() {
    let manual: String = pages().iter().map(|page| fs::read_to_string(page).unwrap()).collect();
    let (folder, mut waiting, mut missing) = (Folder::new(), vec![Vec::<String>::new()], Vec::new());
    while let Some(command) = waiting.pop() {
        let help = folder.run(&command.iter().map(String::as_str).chain(["-h"]).collect::<Vec<_>>()).ok().stdout;
        let listed = help.split_once("Commands:\n").map_or("", |(_, rest)| rest.split("\n\n").next().unwrap());
        let names =
            listed.lines().filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next());
        for name in names.filter(|name| *name != "help") {
            waiting.push([command.clone(), vec![name.to_owned()]].concat());
            missing.extend(
                [format!("`{name}"), format!("coverstock {name}"), format!("decklist {name}")]
                    .iter()
                    .all(|use_| !manual.contains(use_))
                    .then(|| name.to_owned()),
            );
        }
        let flags = help
            .split([' ', '\n', ',', '['])
            .filter(|word| word.starts_with("--"))
            .map(|flag| flag.trim_end_matches(|c: char| !c.is_alphanumeric()));
        missing.extend(
            flags
                .filter(|flag| !matches!(*flag, "--help" | "--version" | "--output") && !manual.contains(flag))
                .map(|flag| format!("{command:?} {flag}")),
        );
    }
    assert!(missing.is_empty(), "{missing:#?}");
}

#[test]
fn the_examples_of_roles_build() {
    let text = follow("docs/roles.md").pdf("out/cards.pdf").text();
    assert!(text.contains("Marsh Newt 2 Water Draw a card when this enters play. 1 Attack 3 Health Set Fen"), "{text}");
}

#[test]
fn the_examples_of_pieces_build() {
    assert!(follow("docs/pieces.md").pdf("out/marsh.pdf").text().contains("part A1"));
}

#[test]
fn the_examples_of_the_box_and_the_rules_build() {
    let folder = follow("docs/box-and-rules.md");
    assert!(folder.pdf("out/picnic-box.pdf").text().contains("For 2 to 5 players"));
    assert!(folder.pdf("out/picnic-rules.pdf").text().contains("Nobody may draw cards."));
}
