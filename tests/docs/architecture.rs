//! The code keeps to `docs/architecture.md`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use crate::common::repo;

/// All the Rust in a file, or below a folder.
fn code(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| code(&entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|extension| extension == "rs") => {
            fs::read_to_string(path).unwrap_or_default()
        }
        Err(_) => String::new(),
    }
}

/// The modules named after `crate::`, alone or in braces.
fn imports(code: &str) -> BTreeSet<&str> {
    let first_word = |text| str::trim_start(text).split(|c: char| !c.is_alphanumeric() && c != '_').next();
    let named = |rest| match str::strip_prefix(rest, '{') {
        Some(list) => list.split('}').next().unwrap().split(',').filter_map(first_word).collect(),
        None => Vec::from_iter(first_word(rest)),
    };
    code.split("crate::").skip(1).flat_map(named).collect()
}

#[test]
fn imports_flow_one_way_as_the_table_says() {
    let page = super::read("docs/architecture.md");
    let table = page.split_once("| `src/` |").unwrap().1.split("\n\n").next().unwrap();
    let mut above = BTreeSet::new();
    for row in table.lines().skip(2) {
        let cells: Vec<&str> = row.split('|').map(str::trim).collect();
        let name = cells[1].trim_matches('`');
        let code = code(&repo(&format!("src/{name}"))) + &code(&repo(&format!("src/{name}.rs")));
        let mut used = imports(&code);
        used.remove(name);
        assert!(!code.is_empty() && used.is_subset(&above), "{name} imports {used:?}");
        if cells[3] != "any above" {
            assert_eq!(Vec::from_iter(used).join(", "), cells[3], "{name}");
        }
        assert!(
            name == "cli"
                || !["println!", "process::exit", "stdout()", "stderr()"].iter().any(|call| code.contains(call)),
            "{name} prints"
        );
        above.insert(name);
    }
    assert_eq!(above.len() + ["lib.rs", "main.rs"].len(), fs::read_dir(repo("src")).unwrap().count());
}

#[test]
fn every_dependency_is_used_and_no_game_is_named() {
    let (manifest, code) = (super::read("Cargo.toml"), code(&repo("src")));
    for line in manifest.split_once("[dependencies]\n").unwrap().1.lines().take_while(|line| !line.is_empty()) {
        let name = line.split(' ').next().unwrap();
        assert!(code.contains(&format!("{}::", name.replace('-', "_"))), "{name} is not used");
        assert!(super::read("docs/architecture.md").contains(&format!("`{name}`")), "no reason is given for {name}");
    }
    for game in fs::read_dir(repo("decks")).unwrap().map(|entry| entry.unwrap().file_name()) {
        assert!(!code.to_lowercase().contains(game.to_str().unwrap()), "{game:?}");
    }
}

/// Each file below `folder` that has this ending, and its text.
fn files(folder: &Path, ending: &str) -> BTreeMap<PathBuf, String> {
    let mut found = BTreeMap::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            found.extend(files(&path, ending));
        } else if path.extension().is_some_and(|extension| extension == ending) {
            found.insert(path.clone(), fs::read_to_string(path).unwrap());
        }
    }
    found
}

/// The lines of the product's own Rust that are not comments, outside the modules named.
fn lines_outside(modules: &[&str]) -> Vec<(PathBuf, String)> {
    let mut lines = Vec::new();
    for (path, text) in files(&repo("src"), "rs") {
        let is_test = path
            .components()
            .any(|part| ["tests", "tests.rs", "declarations.rs"].contains(&part.as_os_str().to_str().unwrap()));
        if !is_test && !modules.iter().any(|module| path.starts_with(repo("src").join(module))) {
            let product = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            let code = product.lines().filter(|line| !line.trim_start().starts_with("//"));
            lines.extend(code.map(|line| (path.clone(), line.to_owned())));
        }
    }
    assert!(lines.len() > 10_000);
    lines
}

#[test]
fn only_the_disk_host_reaches_the_system() {
    let calls = [
        "fs::",
        "std::env",
        "SystemTime",
        "Instant::",
        ".is_dir()",
        ".is_file()",
        ".exists()",
        ".metadata()",
        "canonicalize",
        "tempfile::",
    ];
    for (path, line) in lines_outside(&["host/disk.rs", "cli/serve"]) {
        assert!(!calls.iter().any(|call| line.contains(call)), "{}: {line}", path.display());
    }
}

#[test]
fn only_the_terminal_names_flags_and_no_logic_reads_a_message() {
    // These write a command on paper or in a file, where it is read away from any front end.
    for (path, line) in lines_outside(&["cli", "print/calibration", "print/printer.rs"]) {
        let is_flag = |rest: &str| rest.starts_with(|c: char| c.is_ascii_lowercase()) && !rest.starts_with("accent");
        assert!(
            !line.split(" --").skip(1).any(is_flag) && !line.contains("`coverstock "),
            "{}: {line}",
            path.display()
        );
    }
    for (path, line) in lines_outside(&[]) {
        let reads = ["contains", "starts_with", "ends_with", "strip_"]
            .iter()
            .any(|call| line.contains(&format!(".message.{call}")));
        assert!(!reads, "{}: {line}", path.display());
    }
}

/// Takes away each file that imports none of the rest, until none is left.
#[track_caller]
fn assert_no_circle(mut imports: BTreeMap<String, BTreeSet<String>>) {
    assert!(imports.values().filter(|used| used.iter().any(|name| imports.contains_key(name))).count() > 5);
    while let Some(leaf) = imports.iter().find(|(_, used)| used.iter().all(|name| !imports.contains_key(name))) {
        imports.remove(&leaf.0.clone());
    }
    assert!(imports.is_empty(), "these are in a circle, or import one: {imports:?}");
}

#[test]
fn the_studios_files_import_each_other_in_no_circle() {
    let stem = |path: &Path| path.file_stem().unwrap().to_string_lossy().into_owned();
    let mut rust = BTreeMap::new();
    for (path, text) in files(&repo("src/studio"), "rs").into_iter().filter(|(path, _)| stem(path) != "mod") {
        let text = text.replace("crate::studio::", "super::").replace("crate::", "").replace("super::", "crate::");
        rust.insert(stem(&path), imports(&text).into_iter().map(str::to_owned).collect());
    }
    assert_no_circle(rust);

    let mut page = BTreeMap::new();
    for (path, text) in files(&repo("src/studio/page"), "js") {
        // Files in different folders may have one name. What is only a declaration has no file.
        let real = |file: &Path| Some(file.canonicalize().ok()?.display().to_string());
        let named = text.split(" from \"").skip(1).map(|rest| path.with_file_name(rest.split('"').next().unwrap()));
        page.insert(real(&path).unwrap(), named.filter_map(|file| real(&file)).collect());
    }
    assert_no_circle(page);
}

#[test]
fn every_released_code_keeps_its_name() {
    let codes = super::read("src/diag/code.rs");
    for name in super::read("tests/docs/released-codes.txt").lines() {
        assert!(codes.contains(&format!(" = \"{name}\",")), "{name} is gone");
    }
}
