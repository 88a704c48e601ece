//! From a deck to paper on any printer, and printing less.

mod calibration;
mod cutting;
mod docs;
mod low_ink;
mod profiles;
mod runs;
mod shapes;
mod sheets;
mod simulated;
mod tiles;

use crate::common::Folder;
use crate::common::pdf::Page;

const FRONT: [u8; 3] = [1, 2, 3];
const BACK: [u8; 3] = [3, 2, 1];

/// A deck whose sides each fill their trim with one colour and say which card they are. `yaml` has the cards.
fn deck(yaml: &str) -> Folder {
    let side = |[red, green, blue]: [u8; 3], words: &str| {
        format!(
            r#"<svg viewBox="0 0 10 10" data-resizable="" data-optional="text">
            <rect data-set-width="card_width" data-set-height="card_height" fill="rgb({red},{green},{blue})"/>
            <text x="2" y="8" font-size="3" fill="white">{words}</text></svg>"#
        )
    };
    Folder::with(&[
        ("deck.yaml", &format!("name: Trial\ntemplate: front.svg\nback: back.svg\n{yaml}")),
        ("front.svg", &side(FRONT, "[{{ name }}] {{ text }} {{ number }}/{{ total }}")),
        ("back.svg", &side(BACK, "[{{ name }}]")),
    ])
}

/// Cards called C0, C1 and so on, which take their sizes from `sizes` in turn.
fn numbered(count: usize, sizes: &[&str]) -> Folder {
    let cards = (0..count).map(|n| format!("\n- {{name: C{n}, back: back.svg, size: {}}}", sizes[n % sizes.len()]));
    deck(&format!("cards:{}", cards.collect::<String>()))
}

/// The name of each card on a page, and its corners from its own top left, clockwise.
fn cards_on(page: &Page, colour: [u8; 3]) -> Vec<(String, Vec<(f64, f64)>)> {
    let named = |shape: &crate::common::pdf::Shape| {
        let label = page.texts.iter().find(|text| text.text.starts_with('[') && shape.bounds.holds(text.start))?;
        // The label starts near the card's top left corner.
        let (mut corners, (x, y)) = (shape.parts[0][..4].to_vec(), shape.bounds.middle());
        corners.sort_by(|a, b| (a.1 - y).atan2(a.0 - x).total_cmp(&(b.1 - y).atan2(b.0 - x)));
        let first = corners.iter().position(|(x, y)| (x - label.start.0).hypot(y - label.start.1) < 9.0)?;
        corners.rotate_left(first);
        Some((label.text[1..].split(']').next().unwrap().to_owned(), corners))
    };
    // Made bleed is a larger patch of the same colour, which the card is drawn over.
    let patches = page.filled(colour);
    let is_bleed = |at: usize| patches.get(at + 1).is_some_and(|next| patches[at].bounds.holds(next.bounds.middle()));
    (0..patches.len()).filter(|at| !is_bleed(*at)).filter_map(|at| named(patches[at])).collect()
}

/// The names on the fronts of a PDF, in order.
fn printed_names(folder: &Folder, pdf: &str) -> Vec<String> {
    folder.pdf(pdf).pages.iter().flat_map(|page| cards_on(page, FRONT)).map(|(name, _)| name).collect()
}
