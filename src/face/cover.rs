//! A picture or a template for a face of the box.

use super::{FORGIVEN_IN_DRAFT, Face, Painter, wording};
use crate::diag::{Code, Diagnostic, Report, Severity};
use crate::expr::{Budget, Names, Scope, Value};
use crate::files::Loc;
use crate::frame::{Art, Frame};
use crate::geom::{Outline, Size};
use crate::template::{Request, Template};

impl Painter {
    /// Draws `file` for a panel of this size. A template with a size of its own is drawn at that, and sees `values`
    /// and the deck's vars.
    pub fn paint_cover(&self, file: &Loc, panel: Size, values: &[(&str, Value)], report: &mut Report) -> Option<Face> {
        let mut problems = Vec::new();
        let mut size = panel;
        let frame = if self.library.is_bitmap(file) {
            let frame = self.library.whole_face(file, panel, &mut problems);
            for problem in problems.iter_mut().filter(|problem| problem.code == Code::TemplateShape) {
                let message = format!("`{file}` is not the shape of the box, {panel}, so its edges are cut off");
                *problem = Diagnostic::warning(Code::TemplateShape, message).hint("crop the picture to that shape");
            }
            frame
        } else {
            let (template, faults) = self.library.template(file);
            report.extend(faults);
            let template = template?;
            if template.size().is_some() || template.check_shape(panel).is_err() {
                size = template.picture_size();
            }
            self.draw_cover(&template, size, values, &mut problems)
        };
        for problem in problems.iter_mut().filter(|problem| self.draft && FORGIVEN_IN_DRAFT.contains(&problem.code)) {
            problem.severity = Severity::Warning;
        }
        report.extend(problems);
        Some(Face { art: Art::new(frame), size, outline: Outline::Square })
    }

    fn draw_cover(
        &self,
        template: &Template,
        size: Size,
        values: &[(&str, Value)],
        problems: &mut Vec<Diagnostic>,
    ) -> Frame {
        let vars = &self.deck.vars;
        let names: Vec<&str> = values.iter().map(|(name, _)| *name).collect();
        problems.extend(template.check_names(&Names { built_ins: &names, vars: Some(&vars.keys), ..Names::default() }));
        if problems.iter().any(Diagnostic::is_error) {
            return Frame::default();
        }
        let budget = Budget::default();
        let mut request =
            Request::new(Scope { vars: Some(vars), built_ins: values, budget: Some(&budget), ..Scope::default() });
        let no_card = self.deck.blank_card(0);
        let wording = wording(|text| self.deck.wording(text, &no_card));
        request.folders = &self.deck.folders;
        request.wording = &wording;
        let mut faults = Vec::new();
        let frame = template.draw(&self.library, size, &request, &mut faults);
        problems.extend(faults.into_iter().map(|fault| fault.diagnostic));
        frame
    }
}
