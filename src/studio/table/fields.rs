//! Adding, renaming, retyping and removing fields.

use serde::Deserialize;

use crate::deck::FieldType;
use crate::diag::{Outcome, Report};
use crate::studio::state::{Nothing, Studio};
use crate::workbench::{self, TableEdit};

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "lowercase")]
pub enum FieldChange {
    Add { heading: String, holds: Holds },
    Rename { field: String, heading: String },
    Retype { field: String, holds: Holds },
    Remove { field: String },
    Count { field: String },
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Holds {
    Anything,
    Text,
    Integer {
        #[serde(default, rename = "standIns")]
        stand_ins: Vec<(String, String)>,
    },
    Number {
        #[serde(default, rename = "standIns")]
        stand_ins: Vec<(String, String)>,
    },
    Boolean,
    List,
    Choice {
        choices: Vec<String>,
    },
}

impl From<Holds> for workbench::Holds {
    fn from(holds: Holds) -> Self {
        match holds {
            Holds::Anything => Self::Anything,
            Holds::Text => Self::Type(FieldType::Text),
            Holds::Integer { stand_ins } => Self::Numbers(FieldType::Integer, stand_ins),
            Holds::Number { stand_ins } => Self::Numbers(FieldType::Number, stand_ins),
            Holds::Boolean => Self::Type(FieldType::Boolean),
            Holds::List => Self::Type(FieldType::List),
            Holds::Choice { choices } => Self::OneOf(choices),
        }
    }
}

pub fn change(studio: &Studio, change: FieldChange, report: &mut Report) -> Outcome<Nothing> {
    let edit = match change {
        FieldChange::Add { heading, holds } => TableEdit::AddField { heading, holds: holds.into() },
        FieldChange::Rename { field, heading } => TableEdit::RenameField { field, heading },
        FieldChange::Retype { field, holds } => TableEdit::RetypeField { field, holds: holds.into() },
        FieldChange::Remove { field } => TableEdit::RemoveField(field),
        FieldChange::Count { field } => TableEdit::CountBy(field),
    };
    super::change(studio, report, |_, _| Ok(edit))?;
    Ok(Nothing {})
}
