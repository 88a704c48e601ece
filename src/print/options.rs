//! How sheets are laid out: what was asked for, else the printer's profile, else the deck's `print`, else the locale and the defaults.

use super::Printer;
use super::finish::{Finish, FinishOptions};
use crate::deck::Deck;
use crate::diag::{Code, Diagnostic, Report};
use crate::face::Destination;
use crate::geom::{Length, PAPER_SIZES, Point, Size};
use crate::host::Host;
use crate::project::Project;
use crate::sheet::{Choice, Duplex, Flip, Layout, Marks, Setup, upright};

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
    /// The name of a printer's profile.
    pub printer: Option<String>,

    pub margin: Option<Length>,
    pub gap: Option<Length>,
    pub bleed: Option<Length>,
    pub corners: Option<Length>,
    pub cut_lines: Option<bool>,
    pub register: Option<bool>,
    pub tile: Option<bool>,
    pub max_dpi: Option<f32>,
    pub finish: FinishOptions,
}

/// The options once every gap is filled.
pub struct Settled {
    pub setup: Setup,
    pub max_dpi: Option<f32>,
    pub finish: Finish,
}

impl Settled {
    /// One card a page is what a print shop asks for.
    pub(super) fn destination(&self) -> Destination {
        match self.setup.layout {
            Layout::Single => Destination::Shop,
            Layout::Grid => Destination::Home,
        }
    }
}

/// A value of the deck's `print`, which is checked even when something overrides it.
pub(super) fn setting<T>(
    deck: &Deck,
    key: &str,
    read: fn(&str) -> Result<T, String>,
    report: &mut Report,
) -> Option<T> {
    let setting = deck.print.get(key)?;
    let wrong = |why: String| Diagnostic::error(Code::PrintSetting, format!("{key}: {why}")).at(&setting.span);
    report.take(read(&setting.text).map_err(wrong))
}

impl SheetOptions {
    /// Reads a margin, gap, bleed or radius.
    pub fn distance(text: &str) -> Result<Length, String> {
        let length: Length = text.parse()?;
        if (Length::ZERO..=Length::mm(100.0)).contains(&length) {
            Ok(length)
        } else {
            Err(format!("`{text}` is not from 0 to 100mm"))
        }
    }

    pub fn resolution(text: &str) -> Result<f32, String> {
        match text.trim().parse() {
            Ok(dpi) if (10.0..=4800.0).contains(&dpi) => Ok(dpi),
            _ => Err(format!("`{text}` is not a resolution from 10 to 4800")),
        }
    }

    /// Reads whether something is on.
    pub fn switch(text: &str) -> Result<bool, String> {
        match text.trim().to_lowercase().as_str() {
            "true" | "yes" | "on" => Ok(true),
            "false" | "no" | "off" => Ok(false),
            _ => Err(format!("`{text}` is not one of true, false")),
        }
    }

    /// Reads the order of the backs, as whether they are reversed.
    pub fn back_order(text: &str) -> Result<bool, String> {
        match text.trim().to_lowercase().as_str() {
            "same" => Ok(false),
            "reversed" => Ok(true),
            _ => Err(format!("`{text}` is not one of same, reversed")),
        }
    }

    /// Fills the gaps from the printer's profile, then from the deck's `print`, then from the defaults.
    pub fn for_deck(&self, project: &Project, report: &mut Report) -> Settled {
        let host = &**project.host();
        // A deck may say that it has no use for two sides, but only the printer knows how it turns them.
        let one_sided = setting(&project.deck, "duplex", Duplex::named, report).filter(|duplex| !duplex.is_two_sided());
        let asked = Self { duplex: self.duplex.or(one_sided), ..self.clone() };
        let printer = self.profile(host, report);
        let filled = asked.or_printer(printer.as_ref()).or_print(&project.deck, report);
        Settled {
            setup: filled.or_defaults(host, printer.as_ref(), report),
            max_dpi: filled.max_dpi,
            finish: self.finish.for_deck(project, report),
        }
    }

    /// Fills the gaps from the printer's profile, then from the defaults.
    pub fn without_deck(&self, host: &dyn Host, report: &mut Report) -> Setup {
        let printer = self.profile(host, report);
        self.clone().or_printer(printer.as_ref()).or_defaults(host, printer.as_ref(), report)
    }

    /// The profile that was named. If it cannot be read, the rest is still checked without it.
    fn profile(&self, host: &dyn Host, report: &mut Report) -> Option<Printer> {
        Printer::load(host, self.printer.as_ref()?, report).ok()
    }

    fn or_printer(self, printer: Option<&Printer>) -> Self {
        let Some(printer) = printer else { return self };
        Self {
            paper: self.paper.or(printer.paper),
            duplex: self.duplex.or(Some(printer.duplex())),
            manual_flip: self.manual_flip.or(Some(printer.flip)),
            reverse_backs: self.reverse_backs.or(Some(printer.reverse_backs)),
            // An offset in the deck is for some other printer.
            back_offset: self.back_offset.or(Some(Point::default())),
            margin: self.margin.or(printer.margin),
            ..self
        }
    }

    fn or_print(self, deck: &Deck, report: &mut Report) -> Self {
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
            cut_lines: self.cut_lines.or(setting(deck, "cut_lines", Self::switch, report)),
            register: self.register.or(setting(deck, "register", Self::switch, report)),
            tile: self.tile.or(setting(deck, "tile", Self::switch, report)),
            max_dpi: self.max_dpi.or(setting(deck, "max_dpi", Self::resolution, report)),
            ..self
        }
    }

    fn or_defaults(&self, host: &dyn Host, printer: Option<&Printer>, report: &mut Report) -> Setup {
        let usual = Setup::default();
        let setup = Setup {
            paper: self.paper.unwrap_or_else(|| local_paper(host)),
            layout: self.layout.unwrap_or(usual.layout),
            duplex: self.duplex.unwrap_or(usual.duplex),
            manual_flip: self.manual_flip.unwrap_or(usual.manual_flip),
            reverse_backs: self.reverse_backs.unwrap_or(usual.reverse_backs),
            marks: self.marks.unwrap_or(usual.marks),
            back_offset: self.back_offset.unwrap_or(usual.back_offset),
            printer: printer.map(|printer| printer.correction),
            margin: self.margin.unwrap_or(usual.margin),
            gap: self.gap,
            bleed: self.bleed,
            corners: self.corners.unwrap_or(usual.corners),
            cut_lines: self.cut_lines.unwrap_or(usual.cut_lines),
            register: self.register.unwrap_or(usual.register),
            tile: self.tile.unwrap_or(usual.tile),
        };
        if let Some(printer) = printer {
            report.extend(other_paper_path(printer, &setup));
        }
        setup
    }
}

/// A warning when the paper will not go through the printer as it did when that was measured.
fn other_paper_path(printer: &Printer, setup: &Setup) -> Option<Diagnostic> {
    let is_manual = setup.duplex == Duplex::Manual;
    let measured = match printer.paper {
        _ if !setup.duplex.is_two_sided() || setup.layout == Layout::Single => return None,
        _ if is_manual && !printer.is_manual => "turning the paper itself".to_owned(),
        _ if printer.is_manual && (!is_manual || setup.flip() != printer.flip) => {
            format!("with the paper turned by hand, by a {} flip", printer.flip.name())
        }
        Some(paper) if !upright(paper).same(upright(setup.paper)) => format!("with {}", paper.describe(&PAPER_SIZES)),
        _ => return None,
    };
    let message = format!("the printer `{}` was measured {measured}, so these backs may still be off", printer.name);
    Some(Diagnostic::warning(Code::OtherPaperPath, message).hint("calibrate this way too, under another name"))
}

/// A4, unless the locale names a country that uses Letter, or none.
fn local_paper(host: &dyn Host) -> Size {
    let locale = host.locale().unwrap_or_default();
    let without_encoding = locale.split(['.', '@']).next().unwrap_or_default();
    match without_encoding.split(['_', '-']).skip(1).find(|part| part.len() == 2) {
        Some(country) if !LETTER_COUNTRIES.contains(&country.to_uppercase().as_str()) => Size::A4,
        _ => Size::LETTER,
    }
}
