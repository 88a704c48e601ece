//! Each rename on the memory host, held to the exact text that it leaves in every file.

use std::path::Path;
use std::sync::Arc;

use super::{Defined, Rename};
use crate::diag::Report;
use crate::files::Loc;
use crate::host::{self, Host, Memory};
use crate::project::OpenOptions;
use crate::workbench::{Edit, Policy, Workbench};

/// In these files `@` is where the name is to change, and `^` is where it heads a part of a list.
fn renamed(files: &[(&str, &str)], what: Defined, old: &str, new: &str) -> Result<(), String> {
    let with = |text: &str, name: &str| {
        text.replace('@', name).replace('^', &crate::diag::capitalised(&name.replace('_', " ")))
    };
    let before: Vec<(&str, String)> = files.iter().map(|(file, text)| (*file, with(text, old))).collect();
    let host = Arc::new(Memory::holding(&before));
    let shared: host::Shared = host.clone();
    let policy = Policy { must_print: false, is_confined: true };
    let mut bench = Workbench::new(Loc::disk(files[0].0), OpenOptions::on(&shared), policy);
    let mut report = Report::default();
    bench.current(&mut report).unwrap_or_else(|_| panic!("{:?}", &report[..]));
    let holds = |name: &str| {
        for (file, text) in files {
            assert_eq!(String::from_utf8(host.read(Path::new(file), u64::MAX).unwrap()).unwrap(), with(text, name));
        }
    };
    let mut report = Report::default();
    if bench.apply(&Edit::Rename(Rename { what, old: old.into(), new: new.into() }), &mut report).is_err() {
        holds(old);
        return Err(report[0].message.clone());
    }
    holds(new);
    assert_eq!(bench.undo().unwrap(), format!("renaming {old} to {new}"));
    holds(old);
    Ok(())
}

#[track_caller]
fn assert_refused(outcome: Result<(), String>, why: &str) {
    let message = outcome.unwrap_err();
    assert!(message.contains(why), "{message}");
}

const KEYWORDS: &str = r#"# {Ward} is new.
keywords:
  @: Prevent {1}.  # {Ward}
  @_fr: Empêchez {1}.
  Ward off: Run.
  Wall: "{@ 5} Stay."
styles: {Ward: {fill: red}}
fields:
  note: {default: '{@ 1}'}
  bonus: {from: '"{@ " ~ 2 ~ "}"'}
formats:
  few: {rules: [{where: '"{@ 2}" in text', max: 1}]}
cards:
  - {name: Hat, text: &hat "{@ 2}, {Ward off}, \\{Ward}, [hot]{Ward} and Ward"}
  - {name: Cap, text: *hat}
  - name: Coat
    text: |
      {Wall}
      {@ 3}
  - cards.csv
"#;
const CSV: &str = "Name;Text\r\nBoot;\"{@ 4};\r\n{Ward off}\"\r\n";

#[test]
fn a_keyword_is_renamed_on_cards_in_other_keywords_and_in_the_rulebook() {
    let files = [("deck.yaml", KEYWORDS), ("cards.csv", CSV), ("rules.md", "Ward: {@ 1}\r\n")];
    renamed(&files, Defined::Keyword, "Ward", "Tin Shield").unwrap();
    assert_refused(renamed(&files, Defined::Keyword, "Ward", "wall"), "already a `Wall`");
    assert_refused(renamed(&files, Defined::Keyword, "Ward", "a;b"), "cannot have `;`");
    assert_refused(renamed(&files, Defined::Keyword, "Ward", ""), "starts with a letter");
}

#[test]
fn a_style_is_renamed_only_where_it_follows_brackets() {
    let deck = "keywords: {fire: Burn.}\nstyles:\n  @: {fill: red}\ncards: [{name: A, text: '[2]{@} {fire}'}]\n";
    renamed(&[("deck.yaml", deck)], Defined::Style, "fire", "flame").unwrap();
}

#[test]
fn a_rename_that_would_change_a_card_or_a_verdict_is_refused() {
    let refused = |rest: &str, other: (&str, &str), new: &str, why: &str| {
        let deck = format!("keywords: {{@: Hide.}}\n{rest}\n");
        assert_refused(renamed(&[("deck.yaml", &deck), other], Defined::Keyword, "Ward", new), why);
    };
    let hat = "cards: [{name: Hat, text: '{@}'}, {name: Cap, text: Veil}]";
    let nothing = ("notes.txt", "");
    refused("cards: [{name: Hat, text_fr: '{coin}'}]", nothing, "coin", "Hat has `{coin}` already");
    refused(hat, ("rules.md", "Pay {coin}."), "coin", "the rulebook has `{coin}` already");
    refused(hat, ("rules.md", "Use {Ward\r\n2}."), "Veil", "the rulebook would still say");
    let json = ("cards.json", r#"[{"name": "Hat", "text": "{Ward}"}]"#);
    refused("cards: [cards.json]", json, "Veil", "Hat would still say `{Ward}`, in `cards.json`");
    let design = r#"<svg width="60mm" height="90mm"><rect width="9" height="9" data-if="'{Ward}' in text"/></svg>"#;
    refused(&format!("template: a.svg\n{hat}"), ("a.svg", design), "Veil", "the design `a.svg` has `Ward`");
    for test in [
        r#"where: '"Ward" in text'"#,
        "where: word in text",
        r#"where: '"Veil" in text'"#,
        r#"when: '"Ward" in main[0].text'"#,
    ] {
        let base = format!(
            "vars: {{word: Ward}}\nformats: {{few: {{rules: [{{{test}, max: 1}}]}}}}\ncards: [{{name: B, text: A}}]"
        );
        refused(&format!("extends: base.yaml\n{hat}"), ("base.yaml", &base), "Veil", "would judge them differently");
    }
}

#[test]
fn a_keywords_translation_follows_it_in_any_language_that_the_cards_have() {
    let deck = "keywords: {@: Hide., @_fil: Tago., Ward_off: Run.}\ncards: [{name: A, text: '{@}', text_fil: '{@}'}]\n";
    renamed(&[("deck.yaml", deck)], Defined::Keyword, "Ward", "Veil").unwrap();
}

const CARDS: &str = "cards: [{name: Ann, type: Boss, size: 2}, {name: Imp, type: Crew}]\n";

#[test]
fn a_format_is_renamed_in_those_that_build_on_it_and_in_saved_lists() {
    let deck = format!(
        "legal_in: [@]\nformats:\n  open: {{}}\n  @:  # strict\n    rules: [{{max: 9}}]\n  cup: {{extends: @}}\n{CARDS}"
    );
    let files = [
        ("deck.yaml", &*deck),
        ("decklists/a.txt", "# A strict list\r\n# format: @\r\n1 Imp\r\n1 Nobody\r\n"),
        ("decklists/b.txt", "# format: cup\n1 Imp\n"),
        ("decklists/c.txt", "# format: wild\n1 Imp\n"),
    ];
    renamed(&files, Defined::Format, "strict", "Grand Prix").unwrap();
    assert_refused(renamed(&files, Defined::Format, "strict", "Cup"), "already a `cup`");
    assert_refused(renamed(&files, Defined::Format, "strict", "wild"), "`c.txt` would no longer be read");
}

#[test]
fn what_another_deck_defines_is_not_renamed() {
    let base = format!("keywords: {{Ward: Hide.}}\nformats: {{open: {{}}}}\n{CARDS}");
    let own = "extends: base.yaml\nkeywords: {Ward: Run.}\nformats: {open: {extends: open}}\ncards: [{name: B}]\n";
    let files = [("deck.yaml", own), ("base.yaml", &base)];
    assert_refused(renamed(&files, Defined::Format, "open", "wild"), "comes from another deck");
    assert_refused(renamed(&files, Defined::Keyword, "Ward", "Veil"), "comes from another deck");
}

const ZONES: &str = "formats:
  standard:
    zones:
      @: {where: type == 'Boss'}  # the chief
      main: {}
    rules:
      - {name: One chief, zone: @, exactly: 1}
      - {zone: [main, @], max: '@[0].size + (zones.@ | length)'}
  cup:
    extends: standard
    zones: [@, spare]
    rules:
      - {zone: [spare, @], max: 3}
  other:
    zones: [chief, main]
    rules: [{zone: chief, max: 1}]
";

#[test]
fn a_zone_is_renamed_in_rules_in_formats_that_build_on_it_and_in_their_lists() {
    let deck = format!("{ZONES}{CARDS}");
    let files = [
        ("deck.yaml", &*deck),
        ("decklists/a.txt", "^ (1)\n1 Ann\n\nMain:\n2 Imp\n"),
        ("decklists/b.txt", "# format: cup\n^:\n1 Imp\n"),
        ("decklists/c.txt", "# format: other\nChief:\n1 Imp\n"),
    ];
    let of = |format: &str| Defined::Zone { format: format.into() };
    renamed(&files, of("standard"), "chief", "top_dog").unwrap();
    assert_refused(renamed(&files, of("standard"), "chief", "top dog"), "could not call it");
    assert_refused(renamed(&files, of("standard"), "chief", "spare"), "already a `spare`");
    assert_refused(renamed(&files, of("standard"), "chief", "sideboard"), "would go to another zone");
    assert_refused(renamed(&files, of("standard"), "chief", "size"), "size");
    assert_refused(renamed(&files, of("cup"), "chief", "boss"), "comes from the format that `cup` builds on");
}
