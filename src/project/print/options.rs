//! How sheets are laid out: the flags, else the deck's `print`, else the locale and the defaults.

use crate::deck::Deck;
use crate::diag::{Diagnostic, Report};
use crate::geom::{Length, Point, Size};
use crate::sheet::{Choice, Duplex, Flip, Layout, Marks, Setup};

/// The countries where Letter is the usual paper.
const LETTER_COUNTRIES: [&str; 14] =
    ["US", "CA", "MX", "PH", "CL", "CO", "VE", "CR", "GT", "PA", "DO", "SV", "NI", "PR"];

/// What the user asked for; `None` leaves it to the deck.
#[derive(Clone, Debug, Default)]
pub struct SheetOptions {
    pub paper: Option<Size>,
    pub layout: Option<Layout>,
    pub duplex: Option<Duplex>,
    pub manual_flip: Option<Flip>,
    pub reverse_backs: Option<bool>,
    pub marks: Option<Marks>,
    pub back_offset: Option<Point>,
    pub back_skew: Option<f64>,
    pub margin: Option<Length>,
    pub gap: Option<Length>,
    pub bleed: Option<Length>,
    pub corners: Option<Length>,
    pub max_dpi: Option<f32>,
}

/// A value of the deck's `print`, which is checked even when a flag overrides it.
fn setting<T>(deck: &Deck, key: &str, read: fn(&str) -> Result<T, String>, report: &mut Report) -> Option<T> {
    let setting = deck.print.get(key)?;
    report.take(
        read(&setting.text)
            .map_err(|message| Diagnostic::error("print-setting", format!("{key}: {message}")).at(&setting.span)),
    )
}

impl SheetOptions {
    /// Reads a margin, gap, bleed or radius.
    pub fn distance(text: &str) -> Result<Length, String> {
        Some(text.parse()?)
            .filter(|length| (Length::ZERO..=Length::mm(100.0)).contains(length))
            .ok_or_else(|| format!("`{text}` is not from 0 to 100mm"))
    }

    pub fn resolution(text: &str) -> Result<f32, String> {
        text.trim()
            .parse()
            .ok()
            .filter(|dpi| (10.0..=4800.0).contains(dpi))
            .ok_or_else(|| format!("`{text}` is not a resolution from 10 to 4800"))
    }

    /// These options, with their gaps filled from the deck's `print`.
    pub fn or_deck(&self, deck: &Deck, report: &mut Report) -> Self {
        Self {
            paper: self.paper.or(setting(deck, "paper", Size::paper, report)),
            layout: self.layout.or(setting(deck, "layout", Layout::named, report)),
            duplex: self.duplex.or(setting(deck, "duplex", Duplex::named, report)),
            marks: self.marks.or(setting(deck, "marks", Marks::named, report)),
            back_offset: self.back_offset.or(setting(deck, "back_offset", str::parse, report)),
            margin: self.margin.or(setting(deck, "margin", Self::distance, report)),
            gap: self.gap.or(setting(deck, "gap", Self::distance, report)),
            bleed: self.bleed.or(setting(deck, "bleed", Self::distance, report)),
            corners: self.corners.or(setting(deck, "corners", Self::distance, report)),
            max_dpi: self.max_dpi.or(setting(deck, "max_dpi", Self::resolution, report)),
            ..*self
        }
    }

    /// These options, with the defaults in their gaps.
    pub fn setup(&self) -> Setup {
        let usual = Setup::default();
        Setup {
            paper: self.paper.unwrap_or_else(local_paper),
            layout: self.layout.unwrap_or(usual.layout),
            duplex: self.duplex.unwrap_or(usual.duplex),
            manual_flip: self.manual_flip.unwrap_or(usual.manual_flip),
            reverse_backs: self.reverse_backs.unwrap_or(usual.reverse_backs),
            marks: self.marks.unwrap_or(usual.marks),
            back_offset: self.back_offset.unwrap_or(usual.back_offset),
            back_skew: self.back_skew.unwrap_or(usual.back_skew),
            margin: self.margin.unwrap_or(usual.margin),
            gap: self.gap,
            bleed: self.bleed,
            corners: self.corners.unwrap_or(usual.corners),
        }
    }
}

/// A4, unless the locale names a country that uses Letter, or none.
fn local_paper() -> Size {
    let from_environment = ["LC_ALL", "LC_PAPER", "LANG"]
        .iter()
        .find_map(|name| std::env::var(name).ok().filter(|value| !value.is_empty()));
    let locale = from_environment.or_else(sys_locale::get_locale).unwrap_or_default();
    let country =
        locale.split(['.', '@']).next().unwrap_or_default().split(['_', '-']).skip(1).find(|part| part.len() == 2);
    if country.is_none_or(|country| LETTER_COUNTRIES.contains(&country.to_uppercase().as_str())) {
        Size::LETTER
    } else {
        Size::A4
    }
}
