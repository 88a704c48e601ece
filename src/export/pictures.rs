//! `png`, `svg`, `gamecrafter` and `mpc`: a file for each face, and the list that pairs them.

use indexmap::IndexSet;

use super::canvas::{Canvas, Side, upright};
use super::cards::{self, Backs, Drawn, NamedFace, stem, tally};
use super::vendors::Vendor;
use super::{Export, ExportOptions, File, Kind, Scope};
use crate::deck::table::delimited::Dialect;
use crate::deck::{Card, Deck};
use crate::diag::{Code, Diagnostic, Outcome, Report, counted};
use crate::geom::{Length, Outline, Size};
use crate::print::safe_zone::{self, Inspected};
use crate::project::Project;
use crate::sheet;

const DPI: f32 = 300.0;
const QUANTITIES: &str = "quantities.csv";

pub fn plan(project: &Project, scope: &Scope, options: &ExportOptions, report: &mut Report) -> Outcome<Export> {
    let deck = &project.deck;
    let cards = cards::draw_listed(project, &scope.lists, options, report)?;
    let backs = Backs::of(deck, &cards);
    let mut faces: Vec<NamedFace<'_>> = cards.iter().map(|drawn| drawn.front(deck)).collect();
    faces.extend(backs.iter().cloned());

    let vendor = Vendor::of(options.kind);
    let bleed = options.bleed.unwrap_or_default();
    let ending = if options.kind == Kind::Svg { "svg" } else { "png" };
    let mut files = Vec::new();
    let mut sizes = IndexSet::new();
    for named in &faces {
        let face = if vendor.is_some() { upright(named.face, named.side) } else { named.face.clone() };
        let canvas = if let Some(vendor) = vendor {
            report.extend(vendor.unknown_size(face.size));
            vendor.canvas(face.size)
        } else {
            let outline = if bleed > Length::ZERO { Outline::Square } else { face.outline };
            Canvas { outline, ..Canvas::around(face.size, bleed, options.dpi.unwrap_or(DPI)) }
        };
        let path = path(named.side, &named.stem, ending);
        if options.kind == Kind::Svg {
            let with_bleed = Size { width: face.size.width + bleed * 2.0, height: face.size.height + bleed * 2.0 };
            sizes.insert(with_bleed.to_string());
            files.push(File::new(path, move || canvas.svg(&face)));
        } else {
            report.require(canvas.check())?;
            sizes.insert(format!("{canvas} at {} dpi", canvas.dpi));
            files.push(File::new(path, move || canvas.png(&face)));
        }
    }
    files.push(File::ready(QUANTITIES, quantities(deck, &cards, &backs, ending)));

    let inspected: Vec<Inspected<'_>> = faces.iter().map(inspected).collect();
    if let Some(vendor) = vendor {
        report.extend(safe_zone::warnings(&inspected, |size| vendor.safe_margin(sheet::upright(size))));
        report.extend(without_backs(&cards, vendor));
    } else if bleed > Length::ZERO {
        report.extend(safe_zone::warnings(&inspected, |_| safe_zone::USUAL_MARGIN));
    }
    let upload = vendor.map_or_else(String::new, |vendor| format!("Upload fronts/ and backs/ to {}. ", vendor.name));
    Ok(Export {
        files,
        label: options.label(project),
        summary: format!("{}; {}", tally(&cards), Vec::from_iter(sizes).join(" and ")),
        advice: vec![format!("{upload}{QUANTITIES} gives each card's copies and its back.").into()],
    })
}

fn inspected<'a>(NamedFace { face, side, card, .. }: &NamedFace<'a>) -> Inspected<'a> {
    Inspected { face, is_back: *side == Side::Back, label: card.label(), span: &card.span }
}

fn path(side: Side, stem: &str, ending: &str) -> String {
    format!("{}/{stem}.{ending}", if side == Side::Front { "fronts" } else { "backs" })
}

fn quantities(deck: &Deck, cards: &[Drawn<'_>], backs: &Backs<'_>, ending: &str) -> String {
    // The mark tells Excel that this is UTF-8.
    let mut text = String::from("\u{feff}name,count,front,back\r\n");
    for drawn in cards {
        let name = Dialect::COMMAS.cell(&drawn.card.label(), false);
        let front = path(Side::Front, &stem(deck, drawn.card), ending);
        let back = backs.stem(&drawn.faces).map(|stem| path(Side::Back, stem, ending)).unwrap_or_default();
        text += &format!("{name},{},{front},{back}\r\n", drawn.copies);
    }
    text
}

fn without_backs(cards: &[Drawn<'_>], vendor: &Vendor) -> Option<Diagnostic> {
    let bare: Vec<&Card> = cards.iter().filter(|drawn| drawn.faces.back.is_none()).map(|drawn| drawn.card).collect();
    let first = bare.first()?;
    let count = counted(bare.len(), "card");
    let message = format!("there is no back for {count}, and {} prints both sides", vendor.name);
    Some(Diagnostic::warning(Code::NoBack, message).at(&first.span).hint("set `back`, or choose one when you order"))
}
