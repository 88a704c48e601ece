//! The cards as HTML. The page's script reads all that it knows from here.

use std::sync::Arc;

use super::{picture_path, url};
use crate::deck::{Card, Deck};
use crate::diag::capitalised;
use crate::export::canvas::Canvas;
use crate::export::cards::{Backs, Drawn, stem};
use crate::expr::Value;
use crate::face::Face;
use crate::files::names_picture;
use crate::geom::{Outline, Point, hex_corners};
use crate::legality::list::Index;
use crate::markup;
use crate::xml::escape;

pub fn cards(deck: &Arc<Deck>, cards: &[Drawn<'_>], backs: &Backs<'_>) -> String {
    let names = Index::new(deck.clone());
    let mut html = String::new();
    for drawn in cards {
        html += "<li";
        // A card that shares its name is entered by its `id`, which may be private.
        let is_name = |entry: &str| drawn.card.name().split_whitespace().eq(entry.split(' '));
        if let Some(entry) = names.spelling(drawn.index)
            && (is_name(&entry) || !deck.is_private("id"))
        {
            html += &format!(" data-entry=\"{}\"", escape(&entry));
        }
        if let Some(back) = backs.stem(&drawn.faces) {
            html += &format!(" data-back=\"{}\"", url(&picture_path(back)));
        }
        let Canvas { width, height, .. } = Canvas::for_screen(drawn.faces.front.size);
        let outline = outline_attributes(&drawn.faces.front);
        let name = escape(&markup::plain(&drawn.card.label()));
        let picture = url(&picture_path(&stem(deck, drawn.card)));
        html += &format!(
            "><a href=\"{picture}\"><img src=\"{picture}\" width=\"{width}\" height=\"{height}\" loading=\"lazy\" \
             alt=\"{name}\"{outline}></a><h2 dir=\"auto\">{name}</h2><dl>{}</dl></li>\n",
            fields(deck, drawn.card),
        );
    }
    html
}

/// What the style sheet and the script cut a card's picture by. The page's policy allows no `style` attribute.
fn outline_attributes(face: &Face) -> String {
    let mut attributes = format!(" data-shape=\"{}\"", face.outline.name());
    if face.outline == Outline::Hex {
        let in_percent = |corner: Point| {
            format!("{:.2}% {:.2}%", corner.x / face.size.width * 100.0, corner.y / face.size.height * 100.0)
        };
        attributes += &format!(" data-clip=\"polygon({})\"", hex_corners(face.cut()).map(in_percent).join(","));
    }
    attributes
}

fn fields(deck: &Deck, card: &Card) -> String {
    let mut html = String::new();
    for (key, value) in card.values.iter() {
        let text = deck.plain(card, key);
        if !deck.purpose(key).is_detail() || text.trim().is_empty() || names_picture(&text) {
            continue;
        }
        let shown = match value {
            Value::List(items) => {
                let spans = items.iter().map(|item| format!("<span>{}</span>", escape(&item.to_text())));
                spans.collect::<Vec<_>>().join(", ")
            }
            Value::Bool(true) => "Yes".into(),
            Value::Bool(false) => "No".into(),
            _ => escape(&text),
        };
        html += &format!("<dt>{}</dt><dd dir=\"auto\">{shown}</dd>", escape(&label(key)));
    }
    html
}

/// `card_type` as `Card type`.
pub fn label(key: &str) -> String {
    capitalised(&key.replace('_', " "))
}
