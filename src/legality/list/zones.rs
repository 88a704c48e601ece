//! The words that name a zone: the format's own, and those that deck sites use for the same things.

use std::sync::Arc;

use super::{Headings, Index};
use crate::deck::field_name;
use crate::deck::format::{Format, MOST_ZONES, SIDEBOARD, loosen};
use crate::diag::{Code, Diagnostic, Hint, Result, nearest};

/// The zone for cards that a player is only thinking about. No rule sees it, unless the format has it too.
pub const MAYBEBOARD: &str = "maybeboard";
/// The heading of a card that is shown apart, and is in the sideboard as well.
pub const COMPANION: &str = "companion";

// Each of these is in the singular, and without the words of `PLACE_WORDS` and `FILLER_WORDS`.
const MAIN_WORDS: [&str; 7] = ["main", "maindeck", "mainboard", "md", "mazo", "mazzo", "baralho"];
const SIDEBOARD_WORDS: [&str; 4] = [SIDEBOARD, "sb", "side", "sidedeck"];
/// Words for a sideboard that could also be a kind of card.
const RESERVE_WORDS: [&str; 4] = ["reserve", "reserva", "riserva", "banquillo"];
const ASIDE_WORDS: [&str; 4] = [MAYBEBOARD, "maybe", "considering", "wishlist"];
const LEADER_WORDS: [&str; 6] = ["commander", "cmdr", "command", "leader", "hero", "identity"];

/// Words that make a heading the name of a place and not of a kind, as in `Extra Deck`.
const PLACE_WORDS: [&str; 4] = ["deck", "board", "zone", "pile"];
const FILLER_WORDS: [&str; 3] = ["card", "list", "my"];

/// What a heading or a label names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    /// A zone that the list has already, by its index.
    Known(usize),
    /// A sideboard, which the format lacks.
    Sideboard,
    /// Cards that are not in play.
    Aside,
}

/// The zones of one list: the format's, then any others that it was allowed to start.
pub struct Zones<'a> {
    index: &'a Index,
    format: &'a Format,
    headings: Headings,
    pub names: Vec<Arc<str>>,
    /// The words of each name.
    words: Vec<Vec<String>>,
}

/// The words of a heading, in the singular.
fn words(heading: &str) -> Vec<String> {
    let singular = |word: &str| match word.strip_suffix("ies") {
        Some(stem) => format!("{stem}y"),
        None if word.ends_with("oes") => word[..word.len() - 2].to_owned(),
        None => word.strip_suffix('s').unwrap_or(word).to_owned(),
    };
    let heading = loosen(heading);
    heading.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(singular).collect()
}

/// The words that tell one zone from another, run together.
fn core(words: &[String]) -> String {
    let is_telling = |word: &&String| !PLACE_WORDS.contains(&word.as_str()) && !FILLER_WORDS.contains(&word.as_str());
    words.iter().filter(is_telling).map(String::as_str).collect()
}

/// The `Arena` of `Arena cards`.
pub fn without_cards(heading: &str) -> Option<&str> {
    let (before, last) = heading.rsplit_once(' ')?;
    last.eq_ignore_ascii_case("cards").then_some(before.trim_end())
}

impl<'a> Zones<'a> {
    pub fn new(index: &'a Index, format: &'a Format, headings: Headings) -> Self {
        let names: Vec<Arc<str>> = format.zones.iter().cloned().collect();
        Self { index, format, headings, words: names.iter().map(|name| words(name)).collect(), names }
    }

    fn with_core(&self, cores: &[&str]) -> Option<usize> {
        self.words.iter().position(|words| cores.contains(&core(words).as_str()))
    }

    /// The zone that the format keeps in reserve, whatever it calls it.
    pub fn sideboard(&self) -> Option<usize> {
        self.with_core(&SIDEBOARD_WORDS)
    }

    pub fn is_aside(&self, zone: usize) -> bool {
        ASIDE_WORDS.contains(&core(&self.words[zone]).as_str())
    }

    /// The only zone besides the main one that picks its own cards, which is where a leader goes.
    fn leaders(&self) -> Option<usize> {
        let main = self.format.main();
        let mut zones = self.format.sorting().map(|condition| condition.zone).filter(|zone| *zone != main);
        let only = zones.next()?;
        zones.next().is_none().then_some(only)
    }

    pub fn meaning(&self, heading: &str) -> Option<Meaning> {
        let name = field_name(heading);
        if let Some(zone) = self.names.iter().position(|zone| field_name(zone) == name) {
            return Some(Meaning::Known(zone));
        }
        let words = words(heading);
        let core = core(&words);
        if let Some(zone) = self.words.iter().position(|own| !own.is_empty() && (*own == words || own.concat() == core))
        {
            return Some(Meaning::Known(zone));
        }
        let is_among = |known: &[&str]| known.contains(&core.as_str());
        // A word that is also a kind of card heads a group of those.
        let is_free = || !self.index.is_kind(heading);
        if is_among(&MAIN_WORDS) || core.is_empty() && words.iter().any(|word| word == "deck") {
            Some(Meaning::Known(self.format.main()))
        } else if is_among(&SIDEBOARD_WORDS) || is_among(&RESERVE_WORDS) && is_free() {
            Some(self.sideboard().map_or(Meaning::Sideboard, Meaning::Known))
        } else if is_among(&ASIDE_WORDS) {
            Some(self.with_core(&ASIDE_WORDS).map_or(Meaning::Aside, Meaning::Known))
        } else if core.is_empty() {
            None
        } else {
            let by_role = || if is_among(&LEADER_WORDS) { self.leaders() } else { None };
            self.with_core(&[&core]).or_else(by_role).filter(|_| is_free()).map(Meaning::Known)
        }
    }

    /// What a comment names. A word that is as likely to be a remark names nothing.
    pub fn meaning_of_comment(&self, comment: &str) -> Option<Meaning> {
        let is_remark = ["maybe", "considering", "reserve"].contains(&words(comment).concat().as_str());
        if is_remark && self.format.zone(comment).is_none() { None } else { self.meaning(comment) }
    }

    /// Whether the words say that their card leads the deck, in a format that may have no zone for that.
    pub fn is_leader_word(heading: &str) -> bool {
        LEADER_WORDS.contains(&core(&words(heading)).as_str())
    }

    /// The index of a zone, which is started if the list may do that.
    pub fn open(&mut self, meaning: Meaning) -> Result<usize> {
        match meaning {
            Meaning::Known(zone) => Ok(zone),
            Meaning::Sideboard => self.start(SIDEBOARD),
            Meaning::Aside => Ok(self.set_aside(MAYBEBOARD)),
        }
    }

    /// A zone outside the format, for cards that no rule is to see.
    pub fn set_aside(&mut self, name: &str) -> usize {
        self.names.iter().position(|zone| **zone == *name).unwrap_or_else(|| {
            self.names.push(name.into());
            self.words.push(words(name));
            self.names.len() - 1
        })
    }

    /// Starts a zone that the format lacks, if the list may have such.
    pub fn start(&mut self, heading: &str) -> Result<usize> {
        let name = field_name(super::line::shortened(heading));
        if self.headings == Headings::Any && self.names.len() < MOST_ZONES * 2 {
            return Ok(self.set_aside(&name));
        }
        let problem = Diagnostic::error(Code::UnknownZone, format!("this format has no zone `{name}`"));
        Err(match self.format_with(heading) {
            Some(other) => problem.hint(Hint::UseFormat(other.name.clone())),
            None => problem.suggest(&name, &self.names).hint(Hint::CommentOutLine),
        })
    }

    /// A format of the deck that has this zone.
    pub fn format_with(&self, heading: &str) -> Option<&'a Format> {
        let wanted = core(&words(heading));
        let is_it = |zone: &Arc<str>| field_name(zone) == field_name(heading) || words(zone).concat() == wanted;
        self.index.deck.formats.values().find(|format| format.zones.iter().any(is_it))
    }

    /// Whether words that name no zone may be meant as one, so that the cards under them are not the main zone's.
    pub fn is_like_zone(&self, heading: &str) -> bool {
        let words = words(heading);
        let main = self.format.main();
        let others = self.words.iter().enumerate().filter(|(zone, _)| *zone != main).map(|(_, words)| core(words));
        let mut known: Vec<String> = others.filter(|core| !core.is_empty()).collect();
        known.extend([SIDEBOARD, MAYBEBOARD].map(str::to_owned));
        let is_slip = |typed: &str| !nearest(typed, known.iter().map(String::as_str)).is_empty();
        let is_zone_word = |word: &String| known.contains(word) || ["sb", "side", "maybe"].contains(&word.as_str());
        words.iter().any(is_zone_word) || is_slip(&core(&words)) || is_slip(&words.concat())
    }

    /// Whether words that name a zone would do as well for the whole list, as `My Deck` and `Leader Deck` would.
    pub fn may_be_title(&self, heading: &str) -> bool {
        let words = words(heading);
        let is_own_name = self.names.iter().any(|zone| field_name(zone) == field_name(heading));
        let core = core(&words);
        let is_leaders = self.leaders().is_some_and(|zone| self.meaning(heading) == Some(Meaning::Known(zone)));
        let has_title_word = words.len() > 1 && words.last().is_some_and(|last| last == "deck" || last == "list");
        !is_own_name && has_title_word && (core.is_empty() || is_leaders)
    }

    /// Whether a heading calls itself a deck or a pile of its own.
    pub fn is_place(heading: &str) -> bool {
        let words = words(heading);
        words.last().is_some_and(|last| PLACE_WORDS.contains(&last.as_str())) || core(&words) == "extra"
    }
}
