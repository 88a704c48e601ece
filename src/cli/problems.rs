//! Problems in the terminal's words: each hint as a flag or a command, and the JSON that scripts read.

use serde_json::{Value, json};

use crate::diag::{Diagnostic, Hint, Span};

pub fn worded(hint: &Hint) -> String {
    match hint {
        Hint::Advice(words) => words.clone(),
        Hint::DidYouMean(name) => format!("did you mean `{name}`?"),
        Hint::ChooseFrom(names) => format!("choose from: {}", names.join(", ")),

        Hint::CopyIntoFolder => "copy it into the folder, or allow a wider one with --root DIR".into(),
        Hint::MapCopies(words) => words.clone(),
        Hint::CountAs => "if the text stands for a number, say so in `fields`, as in `counts_as: {X: 0}`".into(),
        Hint::WriteRulebook => "write the rules in Markdown, and save them beside the deck as rules.md".into(),
        Hint::Pull => "fetch it with `coverstock pull`".into(),
        Hint::EditAtLink(link) => format!("make the change at {link}, then run `coverstock pull`"),
        Hint::CopyBuiltIn(name) => format!("start a deck of your own from it: coverstock new my-deck --from {name}"),
        Hint::LeaveTranslation => "leave out --lang".into(),
        Hint::DefineToken => "add it to the deck's `icons` or `keywords`, or write `\\{` to keep the brace".into(),
        Hint::ListCards => "`coverstock cards` lists the names; repeat --only for each card".into(),

        Hint::CommentOutLine => "if this line is a title or a note, start it with `#`".into(),
        Hint::UseFormat(name) => format!("`{name}` has one; for that format, add --format {name}"),
        Hint::CheckAsDecklist(file) => format!("write `check DECK --decklist {file}`"),
        Hint::StartList => "start one with `decklist new`".into(),
        Hint::MendByHand => "bring the list nearer by hand; `check` says what is wrong with it".into(),
        Hint::KeepZones(zones) => {
            // A zone is found with `_` for a space, so the flag needs no quotes.
            let flags: Vec<String> = zones.iter().map(|zone| format!("--keep {}", zone.replace(' ', "_"))).collect();
            format!("to leave that as it is, add {}", flags.join(" "))
        }
        Hint::DrawFewer => "draw fewer with --draw".into(),
        Hint::DealFewer => "deal fewer with --hands or --draw".into(),

        Hint::PrintDraft => "--draft prints it anyway".into(),
        Hint::PaperForCard(Some(paper)) => format!("cards are never scaled; use --paper {paper}, or a smaller `size`"),
        Hint::PaperForCard(None) => "cards are never scaled; use a smaller `size`, or --layout single".into(),
        Hint::Tile(sheets) => {
            format!("--tile prints it on {sheets} sheets to join, and so does `tile: true` under `print`")
        }
        Hint::PaperForBox(Some(paper)) => format!("use --paper {paper}"),
        Hint::PaperForBox(None) => "give a larger --paper, such as 420x594mm, box fewer cards with --count, or leave a large piece out with --where".into(),
        Hint::PrintBothSides => "use --duplex long-edge, short-edge or manual".into(),
        Hint::UsePdfX4 => "use --pdf x-4, or ask your print shop for a profile of version 2".into(),
        Hint::Calibrate => "`coverstock calibrate` measures a printer and saves it".into(),
        Hint::MarkPrinted => "after you print the deck, run `coverstock printed` on it".into(),
        Hint::RestoreRecord => "restore the file, or move it away and run `coverstock printed` again".into(),

        Hint::LowerResolution => "use `export png` with a lower --dpi, or `export svg`".into(),
        Hint::ExportPart => "export part of the deck with --decklist".into(),

        Hint::PutOnline => "To play with others, put them online and export again with --url.".into(),
        Hint::ChooseSize => "choose the card size with --size".into(),
        Hint::GiveGrid => {
            "give its columns and rows, as in --grid 3x3; for a picture of each card, name their folder".into()
        }
        Hint::GalleryAlone => "for the gallery alone, add --no-app".into(),
        Hint::ImportKinds => {
            "import takes a deck's zip, a wiki page or its source, MUSHcode, Lackey and Cockatrice files, \
            a spreadsheet, a folder of card pictures, or a PNG or JPEG scan with --grid"
                .into()
        }
    }
}

/// The problem as `check --json` gives it. A key that does not apply is null.
pub fn to_json(problem: &Diagnostic) -> Value {
    let mut sentences = vec![problem.message.clone()];
    sentences.extend(problem.hints.iter().map(worded));
    json!({
        "severity": if problem.is_error() { "error" } else { "warning" },
        "code": problem.code.name(),
        "message": sentences.join("; "),
        "file": problem.span.as_ref().map(|span| &span.source.name),
        "line": problem.span.as_ref().map(Span::line),
        "card": problem.card,
        "rule": problem.rule,
    })
}
