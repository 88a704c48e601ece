//! Printer profiles: a small YAML file for each printer, in the user's settings folder.

use std::path::PathBuf;
use std::sync::Arc;

use super::SheetOptions;
use crate::deck::yaml::{self, Node};
use crate::diag::{Code, Diagnostic, Hint, Outcome, Report, Result, Source};
use crate::edit::yaml::{Operation, edited};
use crate::expr::Value;
use crate::files::{self, Loc, Rewrite};
use crate::geom::{Length, PAPER_SIZES, Point, Size};
use crate::host::Host;
use crate::sheet::{Choice, Correction, Duplex, Flip, upright};

const VERSION: &str = "1";
const KEYS: [&str; 8] = ["coverstock", "paper", "duplex", "flip", "back_order", "back_offset", "back_skew", "margin"];
/// Letters in a profile's name.
const NAME_LENGTH: usize = 60;
/// The largest correction that a profile may ask for, in each direction and in degrees.
const MOST_SHIFT: Length = Length::mm(25.0);
const MOST_SKEW: f64 = 5.0;

const HEADING: &str = "\
# A printer, for `coverstock build --printer NAME`. You may edit this file.
# back_offset moves the backs right and down, and back_skew turns them clockwise, in degrees,
# as you see them when you turn an upright sheet over like the page of a book.
";

/// How one printer takes paper, and what makes its backs meet their fronts.
#[derive(Clone, Debug, Default)]
pub struct Printer {
    pub name: String,
    /// The paper that it was measured with.
    pub paper: Option<Size>,
    /// Whether the user turns the paper over by hand.
    pub is_manual: bool,
    pub flip: Flip,
    /// Whether a second pass by hand meets the last sheet first.
    pub reverse_backs: bool,
    pub correction: Correction,
    pub margin: Option<Length>,
}

/// The folder for the user's own settings.
pub fn settings_folder(host: &dyn Host) -> Result<PathBuf> {
    host.settings_folder().ok_or_else(|| {
        Diagnostic::error(Code::NoConfig, "there is no folder for your settings").hint("name one in COVERSTOCK_CONFIG")
    })
}

impl Printer {
    /// Checks that a name can be a file's on every system.
    pub fn check_name(name: &str) -> std::result::Result<String, String> {
        let name = name.trim();
        let is_plain = name.starts_with(char::is_alphanumeric)
            && name.chars().all(|c| c.is_alphanumeric() || matches!(c, ' ' | '-' | '_'));
        if is_plain && !files::is_device_name(name) && name.chars().count() <= NAME_LENGTH {
            return Ok(name.to_owned());
        }
        Err(format!("`{name}` cannot name a printer; use up to {NAME_LENGTH} letters, digits, spaces and hyphens"))
    }

    /// A name as it is typed at a prompt.
    pub fn typed(name: &str) -> String {
        if name.contains(' ') { format!("\"{name}\"") } else { name.to_owned() }
    }

    /// A paper as it is typed after `--paper`.
    pub fn paper_name(size: Size) -> String {
        match PAPER_SIZES.iter().find(|(_, known)| known.same(upright(size))) {
            Some((name, _)) => (*name).to_owned(),
            None => format!("{}x{}", mm(size.width), mm(size.height)),
        }
    }

    pub fn folder(host: &dyn Host) -> Result<PathBuf> {
        Ok(settings_folder(host)?.join("printers"))
    }

    /// Every saved profile that can be read.
    pub fn all(host: &dyn Host, report: &mut Report) -> Vec<Self> {
        let saved = report.take(saved(host)).unwrap_or_default();
        saved.iter().filter_map(|file| Self::read(host, file, report).ok()).collect()
    }

    /// The profile called `name`, in any letter case.
    pub fn load(host: &dyn Host, name: &str, report: &mut Report) -> Outcome<Self> {
        let saved = report.require(saved(host))?;
        if let Some(file) = saved.iter().find(|file| file.is_called(name)) {
            return Self::read(host, file, report);
        }
        let problem = Diagnostic::error(Code::MissingPrinter, format!("there is no printer `{name}`"));
        Err(report.fail(problem.suggest(name, saved.iter().map(|file| &file.name)).hint(Hint::Calibrate)))
    }

    fn read(host: &dyn Host, file: &Saved, report: &mut Report) -> Outcome<Self> {
        report.clean(|report| {
            let source = report.require(files::named_text(host, &file.path))?;
            let root = parse(&source, report)?;
            root.check_keys(&KEYS, "a printer", report);
            let duplex = value(&root, "duplex", two_sided, report).unwrap_or_default();
            let by_hand = value(&root, "flip", Flip::named, report).unwrap_or_default();
            Ok(Self {
                name: file.name.clone(),
                paper: value(&root, "paper", Size::paper, report),
                is_manual: duplex == Duplex::Manual,
                flip: duplex.flip(by_hand),
                reverse_backs: value(&root, "back_order", SheetOptions::back_order, report).unwrap_or_default(),
                correction: Correction {
                    shift: value(&root, "back_offset", shift, report).unwrap_or_default(),
                    skew: value(&root, "back_skew", skew, report).unwrap_or_default(),
                },
                margin: value(&root, "margin", SheetOptions::distance, report),
            })
        })
    }

    pub fn duplex(&self) -> Duplex {
        match self.flip {
            _ if self.is_manual => Duplex::Manual,
            Flip::LongEdge => Duplex::LongEdge,
            Flip::ShortEdge => Duplex::ShortEdge,
        }
    }

    /// Each key of its file that applies, with its value as written there.
    fn settings(&self) -> Vec<(&'static str, String)> {
        let Correction { shift, skew } = self.correction;
        let mut settings = vec![("coverstock", VERSION.to_owned())];
        if let Some(paper) = self.paper {
            settings.push(("paper", Self::paper_name(paper)));
        }
        settings.push(("duplex", self.duplex().name().to_owned()));
        if self.is_manual {
            settings.push(("flip", self.flip.name().to_owned()));
            settings.push(("back_order", if self.reverse_backs { "reversed" } else { "same" }.to_owned()));
        }
        settings.push(("back_offset", format!("{},{}", mm(shift.x), mm(shift.y))));
        settings.push(("back_skew", rounded(skew, 1000.0).to_string()));
        if let Some(margin) = self.margin {
            settings.push(("margin", mm(margin)));
        }
        settings
    }

    /// Writes the profile. One that is there already keeps its comments, its order and its other settings.
    pub fn save(&self, host: &dyn Host, report: &mut Report) -> Outcome<PathBuf> {
        let name = report.require(Self::check_name(&self.name).map_err(|why| Diagnostic::error(Code::Usage, why)))?;
        if !is_within_reach(self.correction.shift) || self.correction.skew.abs() > MOST_SKEW {
            let problem = Diagnostic::limit(format!("a printer is corrected by at most {MOST_SHIFT} and {MOST_SKEW}°"));
            let way_out = "check that the printer is set to the paper that it holds, and measure again";
            return Err(report.fail(problem.hint(way_out)));
        }
        let rewrite = match report.require(saved(host))?.into_iter().find(|file| file.is_called(&name)) {
            Some(file) => self.written_into(host, file.path, report)?,
            None => {
                let lines: String = self.settings().iter().map(|(key, value)| format!("{key}: {value}\n")).collect();
                let path = report.require(Self::folder(host))?.join(format!("{name}.yaml"));
                Rewrite::creating(path, format!("{HEADING}{lines}"))
            }
        };
        report.require(files::save(host, std::slice::from_ref(&rewrite)))?;
        Ok(rewrite.file)
    }

    fn written_into(&self, host: &dyn Host, file: PathBuf, report: &mut Report) -> Outcome<Rewrite> {
        let before = report.require(files::named_bytes(host, &file))?;
        let mut source = report.require(files::source(file.display().to_string(), &before))?;
        parse(&source, report)?;
        for (key, value) in self.settings() {
            let text = report.require(edited(&source, &[key.into()], &Operation::Set(Value::typed(&value))))?;
            source = Source::new(&source.name, text);
        }
        let after = files::encode(&source.text, &before);
        Ok(Rewrite { file, before: Some(before), after: Some(after) })
    }
}

/// A profile's file.
struct Saved {
    name: String,
    path: PathBuf,
}

impl Saved {
    fn is_called(&self, name: &str) -> bool {
        self.name.to_lowercase() == name.trim().to_lowercase()
    }
}

/// The saved profiles' files, in order of name.
fn saved(host: &dyn Host) -> Result<Vec<Saved>> {
    let folder = Printer::folder(host)?;
    let mut names = host.list(&folder).unwrap_or_default();
    names.sort();
    names.retain(|name| Loc::disk(name).is_yaml());
    Ok(names.iter().map(|name| Saved { name: Loc::disk(name).stem().into_owned(), path: folder.join(name) }).collect())
}

fn is_within_reach(Point { x, y }: Point) -> bool {
    [x, -x, y, -y].into_iter().all(|shift| MOST_SHIFT.fits(shift))
}

/// Adding zero turns `-0` into `0`.
fn rounded(number: f64, parts: f64) -> f64 {
    (number * parts).round() / parts + 0.0
}

fn mm(length: Length) -> String {
    format!("{}mm", rounded(length.to_mm(), 100.0))
}

/// Reads a profile's YAML, unless a later release wrote it.
fn parse(source: &Arc<Source>, report: &mut Report) -> Outcome<Node> {
    let root = yaml::parse(source, report)?;
    report.require(root.entries())?;
    if let Some(version) = root.get("coverstock")
        && version.text().ok() != Some(VERSION)
    {
        let problem = Diagnostic::error(Code::Version, format!("this coverstock reads printers of version {VERSION}"));
        let way_out = "install a later coverstock, or calibrate under another name";
        return Err(report.fail(problem.at(&version.span).hint(way_out)));
    }
    Ok(root)
}

/// The value of a key, if it is there and can be read.
fn value<T>(
    root: &Node,
    key: &str,
    read: fn(&str) -> std::result::Result<T, String>,
    report: &mut Report,
) -> Option<T> {
    let node = root.get(key)?;
    let wrong = |message: String| Diagnostic::error(Code::PrintSetting, format!("{key}: {message}")).at(&node.span);
    report.take(node.text().and_then(|text| read(text).map_err(wrong)))
}

fn two_sided(text: &str) -> std::result::Result<Duplex, String> {
    match Duplex::named(text) {
        Ok(duplex) if duplex.is_two_sided() => Ok(duplex),
        _ => Err(format!("`{text}` is not one of long-edge, short-edge, manual")),
    }
}

fn shift(text: &str) -> std::result::Result<Point, String> {
    let shift: Point = text.parse()?;
    if is_within_reach(shift) { Ok(shift) } else { Err(format!("`{text}` is more than the limit of {MOST_SHIFT}")) }
}

fn skew(text: &str) -> std::result::Result<f64, String> {
    let number =
        text.trim_end_matches("degrees").trim_end_matches("deg").trim_end_matches('°').trim().replace(',', ".");
    let degrees = number.replace('−', "-").parse().ok().filter(|degrees: &f64| degrees.abs() <= MOST_SKEW);
    degrees.ok_or_else(|| format!("`{text}` is not a number of degrees from -{MOST_SKEW} to {MOST_SKEW}"))
}
