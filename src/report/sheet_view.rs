//! The changed rows of a sheet as a page draws them: the old and the new, side by side.

use serde::{Deserialize, Serialize};

use crate::model::address::column_name;
use crate::model::color::{Color, Fill};
use crate::model::difference::Sides;
use crate::model::value::Value;
use crate::model::wording::escaped;
use crate::sheet::compare::{Excerpt, Fate, ShownCell, ShownLine};

const CHANGED_CHARS: usize = 80;
const UNCHANGED_CHARS: usize = 40;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct SheetView {
    /// Such as `Sales, old`.
    pub title: String,
    pub columns: Vec<String>,
    pub rows: Vec<RowView>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct RowView {
    pub number: String,
    pub follows_gap: bool,
    pub cells: Vec<CellView>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct CellView {
    pub text: String,
    /// Those of `templates/page.css`.
    pub classes: String,
    pub colors: String,
}

impl SheetView {
    pub(super) fn of_both_sides(excerpt: &Excerpt) -> [Self; 2] {
        [0, 1].map(|side| {
            let name = |line: &ShownLine, spell: fn(u32) -> String| {
                line.numbers[side]
                    .map(|number| line.mark().to_owned() + &spell(number))
                    .unwrap_or_default()
            };
            let rows = excerpt.rows.iter().zip(excerpt.gaps()).enumerate().map(
                |(index, (row, follows_gap))| {
                    let cells = excerpt.columns.iter().enumerate().map(|(at, column)| {
                        CellView::new(excerpt.cell(index, at), side, row.fate.max(column.fate))
                    });
                    RowView {
                        number: name(row, |row| (row + 1).to_string()),
                        follows_gap,
                        cells: cells.collect(),
                    }
                },
            );
            Self {
                title: format!(
                    "{}, {}",
                    escaped(&excerpt.names[side]),
                    Sides::OldNew.names()[side]
                ),
                columns: excerpt
                    .columns
                    .iter()
                    .map(|it| name(it, |column| column_name(column as u16)))
                    .collect(),
                rows: rows.collect(),
            }
        })
    }
}

impl CellView {
    fn new(cell: &ShownCell, side: usize, fate: Fate) -> Self {
        let (Some(content), Some(style)) = (&cell.sides[side], &cell.styles[side]) else {
            return Self { classes: "lacking".into(), ..Self::default() };
        };
        let text = cell.formatted()[side].take().map_or_else(
            || {
                cell.texts(if cell.is_changed { CHANGED_CHARS } else { UNCHANGED_CHARS })[side]
                    .clone()
            },
            |number| number.text,
        );
        let fill = content.fill().filter(|fill| !fill.looks_like(Color::WHITE));
        // Black on no fill is the page's own color of text, which is light in the dark.
        let ink = Some(style.ink).filter(|ink| fill.is_some() || !ink.looks_like(Color::BLACK));
        let colors = [("fill", fill), ("ink", ink)]
            .map(|(name, color)| Some(format!("--{name}:#{};", color?)));
        let classes = [
            ("filled", fill.is_some()),
            ("patterned", matches!(content.look.fill, Fill::Pattern(_))),
            ("number", matches!(content.look.value, Value::Number(_) | Value::Date(_))),
            ("bold", style.is_bold),
            ("inserted", fate == Fate::Inserted),
            ("deleted", fate == Fate::Deleted),
            ("moved", fate == Fate::Moved),
            ("marked", cell.is_changed),
        ];
        let classes: Vec<&str> =
            classes.into_iter().filter(|&(_, has)| has).map(|(name, _)| name).collect();
        Self { text, classes: classes.join(" "), colors: colors.into_iter().flatten().collect() }
    }
}
