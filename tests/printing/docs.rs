//! The manual's examples run, and it names every flag.

use crate::common::{Folder, repo, words};

fn manual() -> String {
    std::fs::read_to_string(repo("docs/printing.md")).unwrap().replace("\r\n", "\n")
}

fn blocks(language: &str) -> Vec<String> {
    manual()
        .split("```")
        .skip(1)
        .step_by(2)
        .filter_map(|block| block.strip_prefix(language))
        .map(str::to_owned)
        .collect()
}

#[test]
fn the_examples_run() {
    let folder = Folder::new();
    folder.write(".config/printers/upstairs.yaml", &blocks("yaml\n")[0]);
    folder.run(&["calibrate", "--list"]).ok().says("upstairs: a4");
    let commands = blocks("sh\n").concat();
    assert!(commands.lines().count() > 15);
    for line in commands.lines() {
        folder.run(&words(line.split(" #").next().unwrap(), '"')[1..]).ok();
    }
}

#[test]
fn every_flag_is_documented() {
    let (folder, manual) = (Folder::new(), manual());
    for command in ["build", "blank", "calibrate", "printed", "diff"] {
        let help = folder.run(&[command, "--help"]).ok().stdout;
        let flags = help.split(|c: char| !c.is_ascii_lowercase() && c != '-').filter(|word| word.starts_with("--"));
        for flag in flags.filter(|flag| !["--help", "--output", "--set", "--root"].contains(flag)) {
            assert!(manual.contains(flag), "{command} {flag}");
        }
    }
}
