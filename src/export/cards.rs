//! Which cards an export holds, their faces, and the names of their files.

use indexmap::IndexMap;

use super::ExportOptions;
use super::Kind;
use super::canvas::Side;
use crate::deck::{Card, Copies, Deck};
use crate::diag::{Code, Diagnostic, Outcome, Report, counted};
use crate::exchange::List;
use crate::face::{Destination, Painter};
use crate::face::{Face, Faces};
use crate::frame::Id;
use crate::geom::{Length, Outline, Size};
use crate::markup;
use crate::project::{Drawing, Project};

/// The most bytes of a card's name that go in a file's name.
const NAME_BYTES: usize = 60;
/// The fewest digits in the number that a file's name starts with.
const NUMBER_DIGITS: usize = 3;

/// One card of an export.
pub struct Drawn<'a> {
    /// Its place in the deck, from 0.
    pub index: usize,
    pub card: &'a Card,
    pub copies: u64,
    pub faces: Faces,
}

/// Draws each card that `lists` have copies of, once.
pub fn draw_listed<'a>(
    project: &'a Project,
    lists: &[List],
    options: &ExportOptions,
    report: &mut Report,
) -> Outcome<Vec<Drawn<'a>>> {
    let mut copies: IndexMap<usize, u64> = IndexMap::new();
    for Copies { card, count } in lists.iter().flat_map(List::cards) {
        *copies.entry(card).or_default() += u64::from(count);
    }
    copies.retain(|_, copies| *copies > 0);
    draw(project, copies, options, report)
}

/// Draws the cards with these indexes, even one with no copies.
pub fn draw_pool<'a>(
    project: &'a Project,
    pool: &[usize],
    options: &ExportOptions,
    report: &mut Report,
) -> Outcome<Vec<Drawn<'a>>> {
    let copies = pool.iter().map(|&card| (card, project.deck.cards[card].count.into())).collect();
    draw(project, copies, options, report)
}

/// `copies` are by each card's index.
fn draw<'a>(
    project: &'a Project,
    copies: IndexMap<usize, u64>,
    options: &ExportOptions,
    report: &mut Report,
) -> Outcome<Vec<Drawn<'a>>> {
    let deck = &project.deck;
    if copies.is_empty() {
        let problem = Diagnostic::error(Code::NoCards, format!("{} has no cards to export", deck.name));
        return Err(report.fail(problem.hint("add a card, or raise a `count` above 0")));
    }
    let cards: Vec<&Card> = copies.keys().map(|index| &deck.cards[*index]).collect();
    let faces = report.clean(|report| Ok(options.painter(project, report).paint_all(&cards, report)))?;
    let drawn = |((index, copies), faces)| Drawn { index, card: &deck.cards[index], copies, faces };
    Ok(copies.into_iter().zip(faces).map(drawn).collect())
}

impl ExportOptions {
    pub(super) fn painter(&self, project: &Project, report: &mut Report) -> Painter {
        // Pictures with bleed are of use only to a print service.
        let has_bleed = self.bleed.is_some_and(|bleed| bleed > Length::ZERO);
        let is_for_shop = has_bleed || matches!(self.kind, Kind::GameCrafter | Kind::Mpc);
        let destination = if is_for_shop { Destination::Shop } else { Destination::Screen };
        project.painter(Drawing { draft: self.draft, max_dpi: None }, report).drawing_for(destination)
    }
}

/// `45 cards`, or `104 cards, 52 different`.
pub fn tally(cards: &[Drawn<'_>]) -> String {
    match cards.iter().map(|card| card.copies as usize).sum::<usize>() {
        copies if copies <= cards.len() => counted(cards.len(), "card"),
        copies => format!("{}, {} different", counted(copies, "card"), cards.len()),
    }
}

/// A card's file name, without an ending. Its number keeps it apart from every other and from Windows' devices.
pub fn stem(deck: &Deck, card: &Card) -> String {
    let name = markup::plain(card.name()).to_lowercase().replace(['\'', '’'], "");
    let words: Vec<&str> = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let words = words.join("-");
    let digits = deck.cards.len().to_string().len().max(NUMBER_DIGITS);
    let stem = format!("{:0digits$}-{}", card.number, &words[..words.floor_char_boundary(NAME_BYTES)]);
    stem.trim_end_matches('-').to_owned()
}

/// One side of a card, to be written as a file.
#[derive(Clone)]
pub struct NamedFace<'a> {
    /// The file's name, without an ending.
    pub stem: String,
    pub face: &'a Face,
    pub side: Side,
    /// The first card that has it.
    pub card: &'a Card,
}

impl Drawn<'_> {
    pub fn front(&self, deck: &Deck) -> NamedFace<'_> {
        NamedFace { stem: stem(deck, self.card), face: &self.faces.front, side: Side::Front, card: self.card }
    }
}

/// The different backs of some cards.
pub struct Backs<'a>(IndexMap<Identity, NamedFace<'a>>);

impl<'a> Backs<'a> {
    pub fn of(deck: &Deck, cards: &'a [Drawn<'a>]) -> Self {
        let mut backs = IndexMap::new();
        for Drawn { card, faces, .. } in cards {
            let Some(face) = &faces.back else { continue };
            let named = || NamedFace { stem: format!("{}-back", stem(deck, card)), face, side: Side::Back, card };
            backs.entry(Identity::of(face)).or_insert_with(named);
        }
        if backs.len() == 1 {
            backs[0].stem = "back".into();
        }
        Self(backs)
    }

    pub fn iter(&self) -> impl Iterator<Item = &NamedFace<'a>> {
        self.0.values()
    }

    /// The file name of a card's back, without an ending.
    pub fn stem(&self, faces: &Faces) -> Option<&str> {
        Some(&self.0.get(&Identity::of(faces.back.as_ref()?))?.stem)
    }
}

/// What is the same for faces that give the same picture.
#[derive(PartialEq, Eq, Hash)]
pub struct Identity {
    art: Id,
    size: SizeKey,
    outline: Outline,
}

impl Identity {
    pub fn of(face: &Face) -> Self {
        Self { art: face.art.id, size: SizeKey::of(face.size), outline: face.outline }
    }
}

/// A size in hundredths of a millimetre, which cards can be grouped by.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct SizeKey([u32; 2]);

impl SizeKey {
    pub fn of(size: Size) -> Self {
        Self([size.width, size.height].map(|side| (side.to_mm() * 100.0).round() as u32))
    }
}
