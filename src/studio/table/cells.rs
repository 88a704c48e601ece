//! Saving what was typed, pasted or filled. A cell that will not do is given back with the reason, and the rest are saved.

use std::collections::BTreeMap;
use std::sync::Arc;

use indexmap::IndexMap;
use serde::Deserialize;

use super::kept::{Receipt, Written, WrittenRow};
use crate::deck::table::quoted;
use crate::diag::{Code, Diagnostic, Outcome, Report, Result};
use crate::studio::form;
use crate::studio::known::{self, Known};
use crate::studio::problems::Problem;
use crate::studio::state::{POLICY, Studio};
use crate::workbench::{self, CardId, Edit, NewCards, Reader, Snapshot, TableEdit, Typed};

#[derive(Deserialize)]
pub struct Writing {
    /// The page's name for this change. One that is sent again, since its answer was lost, is not made twice.
    token: String,
    /// What Undo is to call it, such as `pasting`.
    label: Option<String>,
    rows: Vec<Row>,
}

#[derive(Deserialize)]
struct Row {
    /// `None` for a new card.
    card: Option<Known>,
    /// The card that a new one goes before. With none, it goes last.
    before: Option<Known>,
    /// In the order of the columns.
    cells: Vec<Cell>,
}

/// A field, what it held when the user began, and what they put there.
#[derive(Deserialize)]
struct Cell(String, String, String);

/// The cells that can be saved, sorted into edits.
#[derive(Default)]
struct Accepted {
    changed: Vec<(workbench::Seen, Typed)>,
    /// By the card that they go before: each new card, and the index of its row.
    added: IndexMap<Option<CardId>, Vec<(usize, Typed)>>,
}

pub fn write(studio: &Studio, writing: Writing, report: &mut Report) -> Outcome<Written> {
    report.require(form::check_untranslated(studio))?;
    studio.with_bench(report, |bench, report| {
        if let Some(receipt) = studio.table.receipts.find(|receipt| receipt.token == writing.token) {
            return Ok(receipt.written.clone());
        }
        let snapshot = bench.current(report)?;
        let mut judge = Judge { snapshot: &snapshot, reader: Reader::new(&snapshot.project.deck), homes: Vec::new() };
        let mut accepted = Accepted::default();
        let mut rows = vec![WrittenRow::default(); writing.rows.len()];
        for (at, (row, written)) in writing.rows.iter().zip(&mut rows).enumerate() {
            if let Err(problem) = judge.sort(at, row, written, &mut accepted) {
                written.problem = Some(Problem::of(&problem));
            }
        }
        let new_rows: Vec<usize> = accepted.added.values().flatten().map(|(at, _)| *at).collect();
        let applied = bench.apply(&accepted.edit(writing.label), report)?;
        for (at, added) in new_rows.into_iter().zip(applied.added) {
            rows[at].id = Some(known::id_of(&snapshot, added.id));
        }
        let written = Written { rows };
        studio.table.receipts.keep(Arc::new(Receipt { token: writing.token, written: written.clone() }));
        Ok(written)
    })
}

impl Accepted {
    fn edit(self, label: Option<String>) -> Edit {
        let mut edits = Vec::new();
        if !self.changed.is_empty() {
            edits.push(Edit::Table(TableEdit::Set(self.changed)));
        }
        for (before, cards) in self.added {
            let cards = cards.into_iter().map(|(_, typed)| typed).collect();
            edits.push(Edit::Table(TableEdit::Insert(NewCards { before, cards })));
        }
        match label {
            Some(label) => Edit::Batch(edits).called(label),
            None => Edit::Batch(edits),
        }
    }
}

struct Judge<'a> {
    snapshot: &'a Snapshot,
    reader: Reader<'a>,
    /// A card from each place that has been found to be writable.
    homes: Vec<usize>,
}

impl Judge<'_> {
    /// Adds what can be saved of the row to `accepted`, and notes in `written` what cannot.
    fn sort(&mut self, at: usize, row: &Row, written: &mut WrittenRow, accepted: &mut Accepted) -> Result<()> {
        let snapshot = self.snapshot;
        let index = row.card.as_ref().map(|card| self.editable(card)).transpose()?;
        let mut now: BTreeMap<String, String> =
            index.iter().flat_map(|index| workbench::as_typed(&snapshot.project.deck.cards[*index])).collect();
        let mut typed = Typed::new();
        for Cell(field, was, text) in &row.cells {
            let theirs = now.get(field).map_or("", String::as_str);
            if theirs == text.trim() {
                continue;
            }
            if index.is_some() && theirs != was {
                written.objections.insert(field.clone(), Problem::of(&changed_elsewhere(theirs)));
            } else {
                typed.push((field.clone(), text.clone()));
            }
        }
        if !self.drop_objections(index, &mut typed, written)? {
            return Ok(());
        }
        now.extend(typed.clone());
        if now.iter().all(|(field, text)| field == "count" || text.trim().is_empty()) {
            if index.is_none() && !written.objections.is_empty() {
                return Ok(());
            }
            let problem = Diagnostic::error(Code::Edit, "this card would be empty");
            return Err(problem.hint("give it a name or some text, or delete its row"));
        }
        match index {
            Some(index) => {
                written.id = Some(known::id_at(snapshot, index));
                if !typed.is_empty() {
                    accepted.changed.push((snapshot.seen(index), typed));
                }
            }
            None => {
                let before = row.before.as_ref().and_then(|card| card.index(snapshot)).map(|at| snapshot.id_at(at));
                accepted.added.entry(before).or_default().push((at, typed));
            }
        }
        Ok(())
    }

    /// The index of a card that is still there, and can be changed.
    fn editable(&mut self, card: &Known) -> Result<usize> {
        let index = card.index(self.snapshot).ok_or_else(|| {
            Diagnostic::error(Code::CardChanged, "this card is no longer in the deck, or is no longer the same")
        })?;
        let cards = &self.snapshot.project.deck.cards;
        if !self.homes.iter().any(|known| Arc::ptr_eq(&cards[*known].origin, &cards[index].origin)) {
            self.snapshot.home_of(Some(index), POLICY)?;
            self.homes.push(index);
        }
        Ok(index)
    }

    /// Takes out of `typed` each value that its field refuses. Says whether the card will then do.
    fn drop_objections(&mut self, index: Option<usize>, typed: &mut Typed, written: &mut WrittenRow) -> Result<bool> {
        let deck = &self.snapshot.project.deck;
        let card = index.map_or_else(|| deck.blank_card(deck.cards.len() + 1), |index| deck.cards[index].clone());
        loop {
            let objections = deck.retyped(&card, &self.reader.values(typed)?)?.objections;
            if objections.is_empty() {
                return Ok(true);
            }
            let cells = typed.len();
            for objection in objections {
                let Some(field) = objection.field else { return Err(objection.problem) };
                typed.retain(|(name, _)| **name != *field);
                written.objections.entry(field.to_string()).or_insert_with(|| Problem::of(&objection.problem));
            }
            if typed.len() == cells {
                return Ok(false);
            }
        }
    }
}

fn changed_elsewhere(theirs: &str) -> Diagnostic {
    let what = if theirs.is_empty() { "emptied".to_owned() } else { format!("changed to {}", quoted(theirs)) };
    Diagnostic::error(Code::CardChanged, format!("this cell was {what} elsewhere while you were typing"))
}
