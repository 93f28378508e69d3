//! The printed report on two ordinary workbooks: each sheet's differences, then its changed rows.

use unicode_width::UnicodeWidthStr;

use super::passage::Passage;
use crate::model::address::column_name;
use crate::model::color::Fill;

use crate::model::wording::padded;
use crate::sheet::compare::{ComparedSheets, Excerpt, ShownCell};

const CELL_CHARS: usize = 24;

pub(super) fn passages(found: &ComparedSheets) -> Vec<Passage<'_>> {
    let sections = found.sections.iter().flat_map(|section| {
        section.lines.iter().cloned().map(Passage::line).chain([Passage::Rows(section)])
    });
    sections.chain(Passage::and_more(found.untold)).collect()
}

impl Excerpt {
    pub(super) fn to_text(&self) -> String {
        let mut legend = Legend::default();
        let letters =
            self.columns.iter().map(|it| it.mark().to_owned() + &column_name(it.number() as u16));
        let mut table: Vec<Vec<String>> =
            vec![std::iter::once(String::new()).chain(letters).collect()];
        let digits =
            self.rows.iter().map(|row| (row.number() + 1).to_string().len()).max().unwrap_or(1);
        for (index, row) in self.rows.iter().enumerate() {
            let margin = format!("{:1} {:>digits$}", row.mark(), row.number() + 1);
            let cells =
                (0..self.columns.len()).map(|column| legend.text_of(self.cell(index, column)));
            table.push(std::iter::once(margin).chain(cells).collect());
        }
        let width = |column: usize| table.iter().map(|row| row[column].width()).max().unwrap_or(0);
        let widths: Vec<usize> = (0..=self.columns.len()).map(width).collect();
        let lines = table.iter().map(|row| {
            let cells: Vec<_> =
                row.iter().zip(&widths).map(|(text, &width)| padded(text, width)).collect();
            cells.join("  ").trim_end().to_owned() + "\n"
        });
        lines.collect::<String>() + &legend.to_text()
    }
}

/// Gives fills short names, as a terminal may have no colors.
#[derive(Default)]
struct Legend(Vec<Fill>);

impl Legend {
    /// `old -> new` for a changed cell, or its text in brackets if that stayed the same.
    fn text_of(&mut self, cell: &ShownCell) -> String {
        let mut texts = cell.texts(CELL_CHARS);
        let (true, [Some(old), Some(new)]) = (cell.is_changed, &cell.sides) else {
            return std::mem::take(&mut texts[usize::from(cell.sides[1].is_some())]);
        };
        if !old.look.fill.looks_like(new.look.fill) {
            for (text, content) in texts.iter_mut().zip([old, new]) {
                *text = format!("{text} {}", self.name(content.look.fill)).trim().into();
            }
        }
        if texts[0] == texts[1] {
            return format!("[{}]", texts[1]);
        }
        texts.map(|text| if text.is_empty() { "(empty)".into() } else { text }).join(" -> ")
    }

    fn name(&mut self, fill: Fill) -> String {
        if fill.looks_like(Fill::None) {
            return String::new();
        }
        let index = self.0.iter().position(|known| known.looks_like(fill)).unwrap_or_else(|| {
            self.0.push(fill);
            self.0.len() - 1
        });
        format!("#{}", index + 1)
    }

    fn to_text(&self) -> String {
        let entries: Vec<_> =
            (1..).zip(&self.0).map(|(at, fill)| format!("#{at} is {fill}")).collect();
        if entries.is_empty() { String::new() } else { format!("Fills: {}\n", entries.join(", ")) }
    }
}
