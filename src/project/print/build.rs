//! `build` and its dry run: decks to a printout.

use std::path::PathBuf;

use super::SheetOptions;
use super::compose::{Entry, Job, Printout};
use crate::deck::{Card, OriginKind};
use crate::diag::{Diagnostic, Report};
use crate::face::{self, Faces, Painter};
use crate::project::Project;

/// Which cards to print.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// These lists' cards and copies, in place of the deck's.
    pub decklists: Vec<PathBuf>,
    pub condition: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub struct BuildOptions {
    pub sheet: SheetOptions,
    pub selection: Selection,
    pub draft: bool,
    /// Puts blank cards in the last sheet's empty places.
    pub fill_blanks: bool,
    pub lang: Option<String>,
}

impl Project {
    pub fn painter(&self, options: &face::Options, report: &mut Report) -> Painter {
        Painter::new(self.deck.clone(), self.files.clone(), options, report)
    }

    /// Draws every face and lays out the sheets, reporting what would misprint. Nothing is written.
    pub fn preflight(&self, report: &mut Report) {
        let sheet = SheetOptions::default().or_deck(&self.deck, report);
        let painter = self.painter(&face::Options { max_dpi: sheet.max_dpi, ..face::Options::default() }, report);
        // A card with no copies may still be asked for by a decklist.
        let every_card: Vec<(usize, u32)> = (0..self.deck.cards.len()).map(|index| (index, 1)).collect();
        Job { entries: self.entries(&painter, &every_card, report), ..Job::default() }.sheets(&sheet.setup(), report);
    }

    /// Lays out the cards of `projects` together, as the first one's `print` says. Gives `None` after an error.
    pub fn build(projects: &[Self], options: &BuildOptions, report: &mut Report) -> Option<Printout> {
        report.clean(|report| {
            let sheet = options.sheet.or_deck(&projects.first()?.deck, report);
            let (setup, face_options) = (
                sheet.setup(),
                face::Options { draft: options.draft, max_dpi: sheet.max_dpi, lang: options.lang.clone() },
            );
            let painters: Vec<Painter> =
                projects.iter().map(|project| project.painter(&face_options, report)).collect();
            let names: Vec<&str> = projects.iter().map(|project| project.deck.name.as_str()).collect();
            let mut job = Job { title: names.join(", "), entries: Vec::new() };
            for (project, painter) in projects.iter().zip(&painters) {
                let chosen = project.chosen(&options.selection, report)?;
                job.entries.extend(project.entries(painter, &chosen, report));
            }
            if options.fill_blanks {
                projects.last()?.fill_with_blanks(&mut job, painters.last()?, &setup, report)?;
            }
            job.lay_out(&setup, painters[0].fonts(), report)
        })
    }

    /// Card indexes and their copies, in printing order.
    fn chosen(&self, selection: &Selection, report: &mut Report) -> Option<Vec<(usize, u32)>> {
        let mut chosen = if selection.decklists.is_empty() {
            self.deck.cards.iter().map(|card| card.count).enumerate().collect()
        } else {
            let lists: Vec<_> = selection.decklists.iter().map(|file| self.decklist_cards(file, report)).collect();
            lists.into_iter().collect::<Option<Vec<_>>>()?.concat()
        };
        let passing = self.select(selection.condition.as_deref(), report)?;
        chosen.retain(|(index, copies)| *copies > 0 && passing.binary_search(index).is_ok());
        Some(chosen)
    }

    fn entries(&self, painter: &Painter, chosen: &[(usize, u32)], report: &mut Report) -> Vec<Entry> {
        report.extend(self.columns_left_out(painter));
        let cards: Vec<&Card> = chosen.iter().map(|(index, _)| &self.deck.cards[*index]).collect();
        let faces = painter.paint_all(&cards, report);
        faces
            .into_iter()
            .zip(cards)
            .zip(chosen)
            .map(|((faces, card), (_, copies))| self.entry(faces, card, *copies))
            .collect()
    }

    pub(super) fn entry(&self, faces: Faces, card: &Card, copies: u32) -> Entry {
        let span =
            card.cell("size").or(self.deck.look.size.as_ref().map(|(_, span)| span)).unwrap_or(&card.span).clone();
        Entry { faces, copies, outline: self.deck.outline, label: card.label(), span }
    }

    fn fill_with_blanks(
        &self,
        job: &mut Job,
        painter: &Painter,
        setup: &crate::sheet::Setup,
        report: &mut Report,
    ) -> Option<()> {
        let blank = self.deck.blank_card(0);
        let entry = self.entry(painter.paint_blank(&blank, report), &blank, 0);
        let size = entry.faces.front.size;
        let is_for_it = |sheet: &&crate::sheet::Sheet| {
            [size, size.turned()].iter().any(|size| size.same(sheet.fronts[0].trim.size()))
        };
        let free =
            job.sheets(setup, report)?.iter().rfind(is_for_it).map_or(0, |sheet| sheet.capacity - sheet.fronts.len());
        job.entries.push(Entry { copies: free as u32, ..entry });
        Some(())
    }

    /// A warning for a bare spreadsheet with columns that the built-in template does not draw.
    fn columns_left_out(&self, painter: &Painter) -> Option<Diagnostic> {
        let first = self
            .deck
            .cards
            .first()
            .filter(|card| card.origin.kind == OriginKind::Table && card.origin.file == self.deck.file)?;
        let (unused, used) = painter.fields_by_use();
        let example =
            format!("cards: [{{file: \"{}\", columns: {{text: {}}}}}]", self.deck.file.name(), unused.first()?);
        let problem = Diagnostic::warning(
            "unused-column",
            format!("the built-in template leaves out these columns: {}", unused.join(", ")),
        );
        Some(
            problem
                .at(&first.span.source.line_span(1))
                .hint(format!("it draws {}", used.join(", ")))
                .hint(format!("rename a column to one of those, or map it in a deck.yaml: {example}")),
        )
    }
}
