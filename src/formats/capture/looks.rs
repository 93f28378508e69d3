//! Turning sheets into pictures. Each fill, text and kind of border gets a number.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use super::picture::{Band, LookKey, Mark, Picture};
use crate::model::address::{Address, Area};
use crate::model::color::{Color, Fill};
use crate::model::error::{Error, Result};
use crate::model::limits::{BOARD_SIDE, CAPTURE_CELLS, CAPTURE_COLORS};
use crate::model::value::ValueRef;
use crate::model::wording::grouped;
use crate::sheet::Sheet;
use crate::sheet::cells::Cell;
use crate::sheet::conditions::Condition;
use crate::sheet::legibility::Illegible;
use crate::sheet::lines::Lines;
use crate::sheet::outline::ConditionalFormat;
use crate::sheet::style::{Border, Style};

/// The text of a formula whose result is not stored.
pub(super) const UNCALCULATED: u32 = 1;
/// A merged area of more cells is a banner, and no card or block.
const LARGEST_MERGE: u64 = 64;
/// Only so many of a sheet's conditional formats are drawn.
const MOST_RULES: usize = 256;

/// A conditional format, and its condition if that can be worked out.
type Rule<'a> = (&'a ConditionalFormat, Option<Condition>);

pub(super) struct LookTable {
    fills: Vec<Fill>,
    /// Each text in each of its colors.
    texts: Vec<(Arc<str>, Color)>,
    text_numbers: HashMap<(Arc<str>, Color), u32>,
    borders: Vec<Border>,
    /// By the index of a style, which all sheets of a workbook share.
    styles: Vec<Option<Mark>>,
}

impl LookTable {
    pub(super) fn new() -> Self {
        Self {
            fills: vec![Fill::None],
            texts: vec![("".into(), Color::BLACK), ("=".into(), Color::BLACK)],
            text_numbers: HashMap::new(),
            borders: Vec::new(),
            styles: Vec::new(),
        }
    }

    pub(super) fn fill(&self, look: LookKey) -> Fill {
        self.fills[usize::from(look.fill)]
    }

    pub(super) fn text(&self, look: LookKey) -> &str {
        &self.texts[look.text as usize].0
    }

    pub(super) fn ink(&self, look: LookKey) -> Color {
        self.texts[look.text as usize].1
    }

    /// Whether the text is a word or more, as opposed to a symbol or a number.
    pub(super) fn has_words(&self, look: LookKey) -> bool {
        let weight = |letter: char| if letter.len_utf8() > 2 { 2 } else { 1 };
        self.text(look).chars().filter(|c| c.is_alphabetic()).map(weight).sum::<usize>() >= 3
    }

    /// The picture, and the cells whose conditional formats it lacks. Fails if the sheet has too many cells or colors to be a frame.
    pub(super) fn picture_of(&mut self, sheet: &Sheet) -> Result<(Picture, Vec<Area>)> {
        check_size(sheet)?;
        let mut picture = Picture {
            cells: Vec::with_capacity(sheet.cells().len()),
            rows: self.bands(sheet, &sheet.outline.rows),
            columns: self.bands(sheet, &sheet.outline.columns),
        };
        let rules = sheet.outline.conditional_formats.iter().enumerate();
        let rules: Vec<Rule<'_>> = rules
            .map(|(at, rule)| (rule, Condition::of(rule).filter(|_| at < MOST_RULES)))
            .collect();
        let (drawn, undrawn): (Vec<_>, Vec<_>) =
            rules.into_iter().partition(|rule| rule.1.is_some());
        let undrawn: Vec<Area> =
            undrawn.iter().flat_map(|rule| rule.0.areas.iter().copied()).take(MOST_RULES).collect();
        // A rule may color cells in which nothing is stored.
        let ruled = drawn
            .iter()
            .flat_map(|rule| &rule.0.areas)
            .filter(|area| area.rows().max(area.columns()) <= BOARD_SIDE);
        let ruled: BTreeSet<Address> = ruled
            .collect::<BTreeSet<_>>()
            .into_iter()
            .flat_map(|area| area.cells())
            .take(CAPTURE_CELLS)
            .collect();
        let stored = sheet.cells().filter(|cell| !ruled.contains(&cell.address));
        for cell in stored.chain(ruled.iter().map(|&address| sheet.cell(address))) {
            let (place, mark) =
                ((cell.address.row, cell.address.column), self.mark(sheet, cell, &drawn, &undrawn));
            if mark != picture.backdrop(place) {
                picture.cells.push((place, mark));
            }
        }
        picture.cells.sort_by_key(|&(place, _)| place);
        spread_merges(&mut picture, &sheet.outline.merges);
        Ok((picture, undrawn))
    }

    fn bands(&mut self, sheet: &Sheet, lines: &Lines) -> Vec<Band> {
        let styled = lines.runs().filter_map(|(run, line)| Some((run, line.style?)));
        styled.map(|(run, style)| (*run.start(), *run.end(), self.of_style(sheet, style))).collect()
    }

    fn mark(
        &mut self,
        sheet: &Sheet,
        cell: Cell<'_>,
        rules: &[Rule<'_>],
        undrawn: &[Area],
    ) -> Mark {
        let mut mark = self.of_style(sheet, cell.style_id);
        if cell.formula.is_some_and(|formula| !formula.is_trusted()) {
            mark.look.text = UNCALCULATED;
            return mark;
        }
        let covers = |areas: &[Area]| areas.iter().any(|area| area.contains(cell.address));
        let holding = rules.iter().filter(|(rule, condition)| {
            covers(&rule.areas)
                && condition.as_ref().is_some_and(|it| it.holds(sheet, cell.address))
        });
        let mut holding: Vec<&ConditionalFormat> = holding.map(|rule| rule.0).collect();
        holding
            .truncate(holding.iter().position(|rule| rule.stops).map_or(usize::MAX, |at| at + 1));
        let mut style = Cow::Borrowed(cell.style);
        for rule in holding.into_iter().rev() {
            style = Cow::Owned(rule.format.applied_to(&style));
            mark.look.fill = self.number_of_fill(style.fill);
        }
        // A value that nobody sees still counts where a rule that is not drawn may color the cell by it.
        let is_invisible = || {
            matches!(
                sheet.outline.illegible(cell.address, cell.value, &style),
                Some(Illegible::Invisible(_))
            )
        };
        if cell.value != ValueRef::Empty && (covers(undrawn) || !is_invisible()) {
            mark.look.text = self.number_of_text(cell.value.text().trim(), style.font.color);
        }
        mark
    }

    fn of_style(&mut self, sheet: &Sheet, index: u32) -> Mark {
        let styles = sheet.styles();
        let index = if (index as usize) < styles.len() { index as usize } else { 0 };
        self.styles.resize(self.styles.len().max(styles.len()), None);
        if let Some(mark) = self.styles[index] {
            return mark;
        }
        let Style { fill, borders, .. } = &styles[index];
        let sides = [&borders.left, &borders.right, &borders.top, &borders.bottom];
        let mark = Mark {
            look: LookKey { fill: self.number_of_fill(*fill), text: 0 },
            borders: sides.map(|side| side.as_ref().map_or(0, |line| self.number_of_border(line))),
            is_painted: *fill != Fill::None,
        };
        *self.styles[index].insert(mark)
    }

    /// Past a number of fills that no board can have, the rest share one number.
    fn number_of_fill(&mut self, fill: Fill) -> u16 {
        let known = self.fills.iter().position(|known| known.looks_like(fill));
        if known.is_none() && self.fills.len() < 16 * CAPTURE_COLORS {
            self.fills.push(fill);
        }
        known.unwrap_or(self.fills.len() - 1) as u16
    }

    fn number_of_border(&mut self, border: &Border) -> u8 {
        let known = self.borders.iter().position(|known| known == border);
        if known.is_none() && self.borders.len() < usize::from(u8::MAX) {
            self.borders.push(border.clone());
        }
        known.unwrap_or(self.borders.len() - 1) as u8 + 1
    }

    fn number_of_text(&mut self, text: &str, ink: Color) -> u32 {
        if text.is_empty() {
            return 0;
        }
        *self.text_numbers.entry((text.into(), ink)).or_insert_with_key(|key| {
            self.texts.push(key.clone());
            self.texts.len() as u32 - 1
        })
    }
}

fn check_size(sheet: &Sheet) -> Result<()> {
    if sheet.cells().len() > CAPTURE_CELLS {
        let (cells, most) = (grouped(sheet.cells().len()), grouped(CAPTURE_CELLS));
        return Err(Error::limit(format!("it has {cells} cells, and a frame has at most {most}")));
    }
    if sheet.styles().len() > CAPTURE_COLORS {
        let fills: HashSet<Fill> = sheet.cells().map(|cell| cell.style.fill).collect();
        if fills.len() > CAPTURE_COLORS {
            let colors = grouped(fills.len());
            return Err(Error::limit(format!(
                "it has {colors} colors, like a photograph, and a frame has at most {CAPTURE_COLORS}"
            )));
        }
    }
    Ok(())
}

/// Gives all of a merged area the fill of its first cell, and no text of their own to the others.
fn spread_merges(picture: &mut Picture, merges: &[Area]) {
    let small = merges.iter().filter(|merge| merge.cell_count() <= LARGEST_MERGE);
    let spread = |merge: &Area| {
        let (picture, look) = (&*picture, LookKey { text: 0, ..picture.look(merge.first) });
        let covered =
            move |cell: Address| ((cell.row, cell.column), Mark { look, ..picture.mark(cell) });
        merge.cells().skip(1).map(covered)
    };
    let covered: Vec<_> = small.flat_map(spread).take(CAPTURE_CELLS).collect();
    if !covered.is_empty() {
        let mut cells: BTreeMap<_, _> = picture.cells.drain(..).collect();
        cells.extend(covered);
        picture.cells.extend(cells);
    }
}
