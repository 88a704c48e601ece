//! The icon for a `{token}`: the deck's own, its template for any token, or a built-in one.

use super::pictures::Place;
use super::{Found, IconPath, Library, Picture, Wanted};
use crate::diag::{Code, Diagnostic, Hint, Result, nearest};
use crate::expr::{Names, Scope, Value};
use crate::files::{Files, Loc};
use crate::frame::{Art, Bounds, Colour, Frame};
use crate::limits;
use crate::template::{Problem, Request};
use crate::text::Icon;

/// The key in `icons` of the template for every other token.
const ANY_TOKEN: &str = "*";

pub(super) fn built_in_icon(name: &str) -> Option<Loc> {
    name.chars()
        .all(char::is_alphanumeric)
        .then(|| Loc::built_in(&format!("templates/icons/{}.svg", name.to_lowercase())))
}

/// The names of the icons that every deck has.
pub fn built_in_icons() -> Vec<String> {
    let files = Files::built_in().list(&Loc::built_in("templates/icons"));
    files.iter().map(|icon| icon.stem().into_owned()).collect()
}

impl Library {
    /// The icon for `{token}` in text of `colour`. The error is for a token that has to print as typed.
    pub fn icon(
        &self,
        token: &str,
        colour: Colour,
        request: &Request<'_>,
        problems: &mut Vec<Problem>,
    ) -> Result<Icon> {
        let depth = request.depth + 1;
        let made = (depth <= limits::PICTURE_DEPTH).then(|| {
            self.icons.get(&(token.to_owned(), colour, depth), || {
                self.make_icon(token, Wanted { colour: Some(colour), depth, ..Wanted::default() })
            })
        });
        let Some(Found { value: icon, problems: faults }) = made.flatten() else {
            let known: Vec<String> =
                self.icon_paths.keys().cloned().chain(built_in_icons()).chain(["name".into()]).collect();
            let problem = Diagnostic::warning(
                Code::UnknownToken,
                format!("`{{{token}}}` is no icon or keyword, so it prints as typed"),
            );
            if let Some(hint) = self.keyword_hint(token) {
                return Err(problem.hint(hint));
            }
            return Err(match nearest(token, known.iter().map(String::as_str)).first().filter(|near| near.len() > 2) {
                Some(near) => problem.hint(format!("did you mean `{{{near}}}`?")),
                None => problem.hint(Hint::DefineToken),
            });
        };
        problems.extend(faults.iter().cloned().map(Problem::from));
        Ok(icon.unwrap_or_else(|| Icon { art: Art::new(Frame::default()), view: Bounds::new(0.0, 0.0, 1.0, 1.0) }))
    }

    /// The deck's icon of that name, in that case or else in any.
    pub(super) fn own_icon(&self, token: &str) -> Option<&IconPath> {
        if token == ANY_TOKEN {
            return None;
        }
        let any_case = || self.icon_paths.iter().find(|(name, _)| name.to_lowercase() == token.to_lowercase());
        self.icon_paths.get(token).or_else(|| any_case().map(|(_, icon)| icon))
    }

    fn make_icon(&self, token: &str, wanted: Wanted) -> Option<Found<Icon>> {
        let own = self.own_icon(token);
        let given = own.or(self.icon_paths.get(ANY_TOKEN));
        let found = match given {
            Some(icon) if own.is_some() => self.picture(&icon.path, [&icon.folder].into_iter(), wanted),
            Some(any) => self.symbol(token, &any.folder.join(&any.path), wanted),
            None => self.load(Place::File(built_in_icon(token).filter(|icon| self.files.is_file(icon))?), wanted),
        };
        let icon = found.value.map(|picture| match &picture {
            Picture::Drawing(icon) => icon.clone(),
            Picture::Bitmap { pixels: (width, height), .. } => {
                let view = Bounds::new(0.0, 0.0, *width, *height);
                Icon { art: Art::new(picture.frame(view)), view }
            }
        });
        let placed = |problem: &Diagnostic| match given {
            Some(icon) => problem.clone().or_at(&icon.span),
            None => problem.clone(),
        };
        Some(Found::new(icon, found.problems.iter().map(placed)))
    }

    /// Draws the template that serves for any token.
    fn symbol(&self, token: &str, file: &Loc, wanted: Wanted) -> Found {
        let (template, mut report) = self.template(file);
        let drawn = template.and_then(|template| {
            report.extend(template.check_names(&Names {
                vars: Some(&self.vars.keys),
                built_ins: &["token"],
                ..Names::default()
            }));
            self.draw_alone(
                &template,
                Scope { vars: Some(&self.vars), built_ins: &[("token", Value::typed(token))], ..Scope::default() },
                wanted,
                &mut report,
            )
        });
        Found::new(drawn.map(Picture::Drawing), report)
    }
}
