//! Each way out of a problem, in the words of the page. None names a flag.

use crate::diag::Hint;

/// `None` where the page offers that way out by itself, or has none.
pub fn worded(hint: &Hint) -> Option<String> {
    Some(match hint {
        Hint::Advice(words) => words.clone(),
        Hint::DidYouMean(name) => format!("did you mean `{name}`?"),
        Hint::ChooseFrom(names) => format!("choose from: {}", names.join(", ")),

        Hint::ImportKinds => {
            "bring a spreadsheet with a heading over each column, a Cockatrice or Lackey set, or a Dvorak deck".into()
        }
        Hint::CopyIntoFolder => "copy it into the deck's folder".into(),
        Hint::CountAs => {
            "if the text stands for a number, say so in the Table, under its heading’s “Change what it holds”".into()
        }
        Hint::MapCopies(_) => "if it is, choose “Number of copies” for it under Fields, in Settings".into(),
        Hint::WriteRulebook => "write one on the Rules screen, under Rulebook".into(),
        Hint::Pull => "download the sheet, and save it in the deck's folder under that name".into(),
        Hint::EditAtLink(link) => format!("make the change at {link}, then download the sheet again"),
        Hint::CopyBuiltIn(_) => "make a copy of your own".into(),
        Hint::LeaveTranslation => "open the studio again in the deck's own language".into(),
        Hint::DefineToken => "make it one, or write `\\{` to keep the brace".into(),

        Hint::CommentOutLine => "if this line is a title or a note, start it with `#`".into(),
        Hint::UseFormat(name) => format!("`{name}` has one; choose that format"),
        Hint::MendByHand => "bring the list nearer by hand; its meters say what is wrong with it".into(),
        Hint::KeepZones(_) => "cancel to leave that as it is".into(),
        Hint::DrawFewer | Hint::DealFewer => "choose a smaller hand".into(),

        Hint::PaperForCard(Some(paper)) => format!("cards are never scaled; choose {paper} paper, or a smaller `size`"),
        Hint::PaperForCard(None) => "cards are never scaled; use a smaller `size`, or print one card a page".into(),
        Hint::Tile(sheets) => {
            format!("to print it on {sheets} sheets, set “Pieces larger than the paper” to “In parts, to join”")
        }
        Hint::PaperForBox(Some(paper)) => format!("choose {paper} paper"),
        Hint::PaperForBox(None) => "box a shorter list of cards".into(),
        Hint::PrintBothSides => "choose a way of printing on both sides".into(),
        Hint::UsePdfX4 => "choose PDF/X-4, or ask your print shop for a profile of version 2".into(),
        Hint::Calibrate => "calibrate a printer to save it".into(),
        Hint::MarkPrinted => "after you print the deck, mark it as printed".into(),
        Hint::RestoreRecord => "restore the file, or move it away and mark the deck as printed again".into(),

        Hint::LowerResolution => "choose a lower resolution, or export drawings in place of pictures".into(),
        Hint::ExportPart => "export one decklist at a time".into(),
        Hint::GalleryAlone => "for the gallery alone, choose it under Export".into(),
        Hint::PutOnline => "To play with others, put them online and export again with their web address.".into(),

        Hint::PrintDraft
        | Hint::ListCards
        | Hint::CheckAsDecklist(_)
        | Hint::StartList
        | Hint::ChooseSize
        | Hint::GiveGrid => return None,
    })
}
