//! Cuts paragraphs into atoms: stretches with one style, font and direction, which a line never breaks within.

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use unicode_bidi::{BidiInfo, Level};
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

use super::fonts::Chosen;
use super::shape::{Shaped, shape};
use super::{Align, Content, FontSpec, Fonts, Inline, Paragraph, Style};
use crate::frame::{Art, Transform};

/// An icon's height, how far it hangs below the baseline as round letters do, and the room on each side, in ems.
const ICON_HEIGHT: f32 = 0.82;
const ICON_DROP: f32 = 0.03;
const ICON_BEARING: f32 = 0.04;
/// Stands for an icon while breaks and directions are found: it joins like a letter and has no direction.
const ICON: char = '@';
const SOFT_HYPHEN: char = '\u{ad}';

/// A style with the font that it is drawn in.
pub struct Look<'a> {
    pub style: &'a Style,
    pub chosen: Chosen,
    /// The style's first font, which alone sets the spacing of lines.
    pub ascent: f32,
    pub cap_height: f32,
}

impl Look<'_> {
    pub fn draws_like(&self, other: &Self) -> bool {
        let traits = |look: &Self| (look.chosen.font.id, look.chosen.fake_bold, look.chosen.fake_italic);
        std::ptr::eq(self.style, other.style) && traits(self) == traits(other)
    }
}

pub enum Kind {
    Glyphs(Rc<Shaped>),
    /// Hangs past the end of a line, and stretches in a justified one.
    Space(Rc<Shaped>),
    /// Shows only at the end of a line.
    SoftHyphen(Rc<Shaped>),
    /// Art, and the transform that brings it to ems.
    Picture(Arc<Art>, Transform),
    Shift(f32),
    LineBreak,
}

pub struct Atom {
    pub kind: Kind,
    /// An index in `looks`.
    pub look: usize,
    pub width: f32,
    pub level: Level,
    pub can_break_after: bool,
}

pub struct Block {
    pub atoms: Range<usize>,
    pub align: Align,
    pub space_before: f32,
    pub right_to_left: bool,
}

#[derive(Default)]
pub struct Text<'a> {
    pub looks: Vec<Look<'a>>,
    pub atoms: Vec<Atom>,
    pub blocks: Vec<Block>,
    pub missing: Vec<char>,
}

/// The inline being cut, with its font.
struct Current<'a, 'b> {
    style: &'a Style,
    spec: &'b FontSpec,
    look: usize,
    level: Level,
}

impl<'a> Text<'a> {
    pub fn new(fonts: &Fonts, paragraphs: &[Paragraph<'a>]) -> Self {
        let mut text = Self::default();
        paragraphs.iter().for_each(|paragraph| text.paragraph(fonts, paragraph));
        text
    }

    fn paragraph(&mut self, fonts: &Fonts, paragraph: &Paragraph<'a>) {
        let mut whole = String::new();
        for inline in &paragraph.inlines {
            match &inline.content {
                Content::Text(text) => whole.push_str(text),
                Content::Icon(_) => whole.push(ICON),
                Content::Shift(..) => {}
            }
        }
        let bidi = (!whole.is_ascii()).then(|| BidiInfo::new(&whole, None)).filter(BidiInfo::has_rtl);
        let level_at = |at: usize| bidi.as_ref().and_then(|bidi| bidi.levels.get(at)).copied().unwrap_or(Level::ltr());
        let mut breaks = breaks(&whole).peekable();
        self.atoms.reserve(whole.len() / 3);
        let (first, mut at) = (self.atoms.len(), 0);
        for inline in &paragraph.inlines {
            let spec = spec_of(inline);
            let chosen = fonts.primary(&spec);
            self.looks.push(Look {
                style: inline.style,
                ascent: chosen.font.ascent,
                cap_height: chosen.font.cap_height,
                chosen,
            });
            let mut current =
                Current { style: inline.style, spec: &spec, look: self.looks.len() - 1, level: level_at(at) };
            let end = at
                + match &inline.content {
                    Content::Text(text) => text.len(),
                    Content::Icon(_) => 1,
                    Content::Shift(right, down) => {
                        self.push(&current, Kind::Shift(*down), *right);
                        0
                    }
                };
            while at < end {
                current.level = level_at(at);
                let limit = breaks.peek().map_or(end, |&next| next.min(end));
                let stop = if bidi.is_some() {
                    (at..limit).find(|&at| level_at(at) != current.level).unwrap_or(limit)
                } else {
                    limit
                };
                if let Content::Icon(icon) = &inline.content {
                    let scale = ICON_HEIGHT / icon.view.height();
                    let place = Transform::from_row(scale, 0.0, 0.0, scale, ICON_BEARING, ICON_DROP)
                        .pre_translate(-icon.view.left, -icon.view.bottom);
                    self.push(
                        &current,
                        Kind::Picture(icon.art.clone(), place),
                        (icon.view.width() * scale + 2.0 * ICON_BEARING) * inline.style.size,
                    );
                } else {
                    self.segment(fonts, &current, &whole[at..stop]);
                }
                at = stop;
                if let (Some(_), Some(last)) = (breaks.next_if_eq(&at), self.atoms.last_mut()) {
                    last.can_break_after = true;
                }
            }
        }
        let right_to_left =
            bidi.as_ref().and_then(|bidi| bidi.paragraphs.first()).is_some_and(|first| first.level.is_rtl());
        self.blocks.push(Block {
            atoms: first..self.atoms.len(),
            align: paragraph.align,
            space_before: paragraph.space_before,
            right_to_left,
        });
    }

    fn push(&mut self, current: &Current<'_, '_>, kind: Kind, width: f32) {
        self.atoms.push(Atom { kind, look: current.look, width, level: current.level, can_break_after: false });
    }

    /// Adds text that has no break within it: a word, then any spaces, then any line break.
    fn segment(&mut self, fonts: &Fonts, current: &Current<'a, '_>, text: &str) {
        let line = text.trim_end_matches(['\n', '\r', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}']);
        let word = line.trim_end_matches([' ', '\t']);
        let font = self.looks[current.look].chosen.font.clone();
        let (stem, hyphenates) = word.strip_suffix(SOFT_HYPHEN).map_or((word, false), |stem| (stem, true));
        if font.has_ascii && !font.is_colour && stem.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
            self.glyphs(current, stem, Kind::Glyphs);
        } else {
            self.mixed(fonts, current, stem);
        }
        if hyphenates {
            self.glyphs(current, "-", Kind::SoftHyphen);
        }
        (word.len()..line.len()).for_each(|_| self.glyphs(current, " ", Kind::Space));
        if line.len() < text.len() {
            self.push(current, Kind::LineBreak, 0.0);
        }
    }

    fn glyphs(&mut self, current: &Current<'_, '_>, text: &str, kind: fn(Rc<Shaped>) -> Kind) {
        if text.is_empty() {
            return;
        }
        let (style, font) = (current.style, &self.looks[current.look].chosen.font);
        let shaped = shape(font, &style.features, current.level.is_rtl(), text);
        let width = shaped.width * style.size
            + shaped.clusters as f32 * style.letter_spacing
            + if text == " " { style.word_spacing } else { 0.0 };
        self.push(current, kind(shaped), width);
    }

    /// Adds a word that may need several fonts or scripts.
    fn mixed(&mut self, fonts: &Fonts, current: &Current<'a, '_>, word: &str) {
        // Direction marks have done their work by now.
        let shows = |c: &char| !c.is_control() && !matches!(c, '\u{200e}' | '\u{200f}');
        let word: String = word.chars().map(|c| if c == '\t' { ' ' } else { c }).filter(shows).collect();
        let mut runs: Vec<(Chosen, Script, Range<usize>)> = Vec::new();
        for (at, cluster) in word.grapheme_indices(true) {
            let script = cluster.chars().next().map_or(Script::Common, |c| c.script());
            let before = runs
                .last()
                .filter(|(_, before, _)| *before == script && script != Script::Common)
                .map(|(chosen, ..)| chosen);
            let chosen = self.font_for(fonts, current, cluster, before);
            let neutral = |script: Script| matches!(script, Script::Common | Script::Inherited);
            match runs.last_mut() {
                Some((same, before, range))
                    if same.font.id == chosen.font.id
                        && !chosen.font.is_colour
                        && (*before == script || neutral(*before) || neutral(script)) =>
                {
                    range.end = at + cluster.len();
                    *before = if neutral(script) { *before } else { script };
                }
                _ => runs.push((chosen, script, at..at + cluster.len())),
            }
        }
        for (chosen, _, range) in runs {
            let picture =
                chosen.font.is_colour.then(|| fonts.colour_glyph(&chosen.font, &word[range.clone()])).flatten();
            let same =
                |look: &Look<'_>| std::ptr::eq(look.style, current.style) && look.chosen.font.id == chosen.font.id;
            let look =
                self.looks[current.look..].iter().position(same).map_or(self.looks.len(), |index| current.look + index);
            if look == self.looks.len() {
                self.looks.push(Look { chosen, ..self.looks[current.look] });
            }
            self.glyphs(&Current { look, ..*current }, &word[range], Kind::Glyphs);
            if let (Some(art), Some(atom)) = (picture, self.atoms.last_mut()) {
                atom.kind = Kind::Picture(art, Transform::identity());
            }
        }
    }

    /// The font for one cluster. `before` is the font of the letter before it, if that is in the same script.
    fn font_for(&mut self, fonts: &Fonts, current: &Current<'_, '_>, cluster: &str, before: Option<&Chosen>) -> Chosen {
        let primary = &self.looks[current.look].chosen;
        let needed: String = cluster.chars().filter(|c| !is_invisible(*c)).collect();
        let serves = |chosen: &&Chosen| needed.chars().all(|c| chosen.font.has(c));
        let emoji = wants_colour(cluster).then(|| fonts.fallback(current.spec, &needed, true)).flatten();
        let found = emoji
            .or_else(|| Some(primary).filter(serves).or(before.filter(serves)).cloned())
            .or_else(|| fonts.fallback(current.spec, &needed, false));
        found.unwrap_or_else(|| {
            self.missing.extend(needed.chars().filter(|c| !primary.font.has(*c)));
            primary.clone()
        })
    }
}

fn spec_of(inline: &Inline<'_>) -> FontSpec {
    let font = &inline.style.font;
    let weight = if inline.bold { (font.weight + 300).clamp(700, 900) } else { font.weight };
    // Emphasis within italics is upright, as in print.
    FontSpec { weight, italic: font.italic != inline.italic, ..font.clone() }
}

/// Where lines may break, by Unicode's rules, except within the likes of `+1/+1`.
fn breaks(text: &str) -> impl Iterator<Item = usize> {
    let in_pair = |at: usize| text[..at].ends_with('/') && text[at..].starts_with(['+', '-', '−', '*', ICON, 'X']);
    unicode_linebreak::linebreaks(text).map(|(at, _)| at).filter(move |&at| !in_pair(at))
}

/// Characters that need no glyph: joiners, direction marks, variation selectors, and spaces that shaping can make.
fn is_invisible(c: char) -> bool {
    matches!(c, SOFT_HYPHEN | '\u{a0}' | '\u{34f}' | '\u{61c}' | '\u{2000}'..='\u{200f}' | '\u{202a}'..='\u{202f}' | '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{e0000}'..='\u{e0fff}')
}

/// Whether Unicode says that the cluster is shown as an emoji rather than as text.
fn wants_colour(cluster: &str) -> bool {
    const EARLY_EMOJI: &str = "⌚⌛⏩⏪⏫⏬⏰⏳◽◾☔☕♈♉♊♋♌♍♎♏♐♑♒♓♿⚓⚡⚪⚫⚽⚾⛄⛅⛎⛔⛪⛲⛳⛵⛺⛽✅✊✋✨❌❎❓❔❕❗➕➖➗➰➿⬛⬜⭐⭕🀄🃏";
    let is_emoji =
        |c: char| matches!(c, '\u{fe0f}' | '\u{1f18e}'..='\u{1faff}') || (c >= '⌚' && EARLY_EMOJI.contains(c));
    !cluster.contains('\u{fe0e}') && cluster.chars().any(is_emoji)
}
