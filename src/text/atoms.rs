//! Cuts paragraphs into atoms: stretches with one style, font and direction, which a line never breaks within.

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use unicode_bidi::{BidiInfo, Level};
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

use super::fonts::Chosen;
use super::shape::{Shaped, shape};
use super::{Align, Content, Flow, FontSpec, Fonts, Inline, Paragraph, Style};
use crate::frame::{Art, Transform};

/// An icon's height, how far it hangs below the baseline as round letters do, and the room on each side, in ems.
const ICON_HEIGHT: f32 = 0.82;
const ICON_DROP: f32 = 0.03;
const ICON_BEARING: f32 = 0.04;
/// Stands for an icon while breaks and directions are found: it joins like a letter and has no direction.
const ICON: char = '@';
const SOFT_HYPHEN: char = '\u{ad}';

/// A style with the font that it is drawn in.
pub struct StyledFont<'a> {
    pub style: &'a Style,
    pub chosen: Chosen,
    /// The style's first font, which alone sets the spacing of lines.
    pub ascent: f32,
    pub cap_height: f32,
}

impl StyledFont<'_> {
    pub fn draws_like(&self, other: &Self) -> bool {
        let traits = |font: &Self| (font.chosen.font.id, font.chosen.fake_bold, font.chosen.fake_italic);
        std::ptr::eq(self.style, other.style) && traits(self) == traits(other)
    }
}

pub enum AtomKind {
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
    pub kind: AtomKind,
    /// An index in `fonts`.
    pub font: usize,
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
    pub fonts: Vec<StyledFont<'a>>,
    pub atoms: Vec<Atom>,
    pub blocks: Vec<Block>,
    pub missing: Vec<char>,
    pub flow: Flow,
}

/// The inline being cut, with its font.
struct Current<'a, 'b> {
    style: &'a Style,
    spec: &'b FontSpec,
    font: usize,
    level: Level,
}

/// The part of a word that is shaped in one go.
struct FontRun {
    chosen: Chosen,
    script: Script,
    range: Range<usize>,
}

impl FontRun {
    /// Whether a cluster in this font and script can be shaped along with it. Each colour glyph stands alone.
    fn takes(&self, chosen: &Chosen, script: Script) -> bool {
        let same_script = self.script == script || is_neutral(self.script) || is_neutral(script);
        self.chosen.font.id == chosen.font.id && !chosen.font.is_colour && same_script
    }
}

fn is_neutral(script: Script) -> bool {
    matches!(script, Script::Common | Script::Inherited)
}

impl<'a> Text<'a> {
    pub fn new(fonts: &Fonts, paragraphs: &[Paragraph<'a>], flow: Flow) -> Self {
        let mut text = Self { flow, ..Self::default() };
        for paragraph in paragraphs {
            text.paragraph(fonts, paragraph);
        }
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
        self.atoms.reserve(whole.len() / 2);
        let first = self.atoms.len();
        let mut at = 0;
        for inline in &paragraph.inlines {
            let spec = spec_of(inline);
            let chosen = fonts.primary(&spec);
            self.fonts.push(StyledFont {
                style: inline.style,
                ascent: chosen.font.ascent,
                cap_height: chosen.font.cap_height,
                chosen,
            });
            let mut current =
                Current { style: inline.style, spec: &spec, font: self.fonts.len() - 1, level: level_at(at) };
            let end = at
                + match &inline.content {
                    Content::Text(text) => text.len(),
                    Content::Icon(_) => 1,
                    Content::Shift(right, down) => {
                        self.push(&current, AtomKind::Shift(*down), *right);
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
                        AtomKind::Picture(icon.art.clone(), place),
                        (icon.view.width() * scale + 2.0 * ICON_BEARING) * inline.style.size,
                    );
                } else {
                    self.segment(fonts, &current, &whole[at..stop]);
                }
                at = stop;
                if breaks.next_if_eq(&at).is_some()
                    && let Some(last) = self.atoms.last_mut()
                {
                    last.can_break_after = !is_within_guillemets(&whole, at);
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

    fn push(&mut self, current: &Current<'_, '_>, kind: AtomKind, width: f32) {
        self.atoms.push(Atom { kind, font: current.font, width, level: current.level, can_break_after: false });
    }

    /// Adds text that has no break within it: a word, then any spaces, then any line break.
    fn segment(&mut self, fonts: &Fonts, current: &Current<'a, '_>, text: &str) {
        let line = text.trim_end_matches(['\n', '\r', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}']);
        let word = line.trim_end_matches([' ', '\t']);
        let font = &self.fonts[current.font].chosen.font;
        let stem = word.strip_suffix(SOFT_HYPHEN).unwrap_or(word);
        if font.has_ascii && !font.is_colour && stem.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
            self.glyphs(current, stem, AtomKind::Glyphs);
        } else {
            self.mixed(fonts, current, stem);
        }
        if stem.len() < word.len() {
            self.glyphs(current, "-", AtomKind::SoftHyphen);
        }
        for _ in word.len()..line.len() {
            self.space(current);
        }
        if line.len() < text.len() {
            self.push(current, AtomKind::LineBreak, 0.0);
        }
    }

    /// Half of a text's atoms are spaces, and each is nearly always the same as the one before the last word.
    fn space(&mut self, current: &Current<'_, '_>) {
        match &self.atoms[..] {
            [.., Atom { kind: AtomKind::Space(shaped), font, width, level, .. }, _]
                if *font == current.font && *level == current.level =>
            {
                self.push(current, AtomKind::Space(shaped.clone()), *width);
            }
            _ => self.glyphs(current, " ", AtomKind::Space),
        }
    }

    fn glyphs(&mut self, current: &Current<'_, '_>, text: &str, kind: fn(Rc<Shaped>) -> AtomKind) {
        if text.is_empty() {
            return;
        }
        let style = current.style;
        let font = &self.fonts[current.font].chosen.font;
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
        let mut runs: Vec<FontRun> = Vec::new();
        for (at, cluster) in word.grapheme_indices(true) {
            let script = cluster.chars().next().map_or(Script::Common, |c| c.script());
            let before = runs.last().filter(|run| run.script == script && script != Script::Common);
            let chosen = self.font_for(fonts, current, cluster, before.map(|run| &run.chosen));
            match runs.last_mut() {
                Some(run) if run.takes(&chosen, script) => {
                    run.range.end = at + cluster.len();
                    if !is_neutral(script) {
                        run.script = script;
                    }
                }
                _ => runs.push(FontRun { chosen, script, range: at..at + cluster.len() }),
            }
        }
        for FontRun { chosen, range, .. } in runs {
            let picture =
                chosen.font.is_colour.then(|| fonts.colour_glyph(&chosen.font, &word[range.clone()])).flatten();
            let same = |font: &StyledFont<'_>| {
                std::ptr::eq(font.style, current.style) && font.chosen.font.id == chosen.font.id
            };
            let font =
                self.fonts[current.font..].iter().position(same).map_or(self.fonts.len(), |index| current.font + index);
            if font == self.fonts.len() {
                self.fonts.push(StyledFont { chosen, ..self.fonts[current.font] });
            }
            self.glyphs(&Current { font, ..*current }, &word[range], AtomKind::Glyphs);
            if let Some(art) = picture
                && let Some(atom) = self.atoms.last_mut()
            {
                atom.kind = AtomKind::Picture(art, Transform::identity());
            }
        }
    }

    /// The font for one cluster. `before` is the font of the letter before it, if that is in the same script.
    fn font_for(&mut self, fonts: &Fonts, current: &Current<'_, '_>, cluster: &str, before: Option<&Chosen>) -> Chosen {
        let primary = &self.fonts[current.font].chosen;
        let needed: String = cluster.chars().filter(|c| !is_invisible(*c)).collect();
        let serves = |chosen: &&Chosen| needed.chars().all(|c| chosen.font.has(c));
        if wants_colour(cluster)
            && let Some(emoji) = fonts.fallback(current.spec, &needed, true)
        {
            return emoji;
        }
        if let Some(at_hand) = std::iter::once(primary).chain(before).find(serves) {
            return at_hand.clone();
        }
        fonts.fallback(current.spec, &needed, false).unwrap_or_else(|| {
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

/// Whether `at` is at the space just inside a French « quotation ». German »quotations« have their spaces outside.
fn is_within_guillemets(text: &str, at: usize) -> bool {
    let (before, after) = text.split_at(at);
    if let Some(earlier) = before.trim_end_matches(' ').strip_suffix('«') {
        return earlier.chars().next_back().is_none_or(|c| c.is_whitespace() || "([:'’".contains(c));
    }
    let Some(later) = after.strip_prefix('»') else { return false };
    before.ends_with(' ') && later.chars().next().is_none_or(|c| c.is_whitespace() || ".,;:!?)]".contains(c))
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
