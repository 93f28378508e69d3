//! Comparing two ordinary workbooks.
//!
//! Sheets are paired first, and then the rows and columns of each pair. Cells are compared only
//! after that, because a formula may refer to cells that moved on any sheet.

mod alignment;

mod cells;
mod excerpt;
mod features;
mod findings;
mod fingerprints;
mod formats;
mod keys;
mod messages;
mod moves;
mod names;
mod options;
mod partners;
mod ranges;
mod results;
mod sections;
mod sheet_list;
mod totals;
mod whole_lines;

use serde::Serialize;

pub(crate) use alignment::Fate;
use alignment::{Alignment, OLD_AND_NEW, Pairing, Run};
use cells::AlignedSheets;
use excerpt::Room;
pub(crate) use excerpt::{Excerpt, ShownCell, ShownLine};
pub(crate) use sections::Section;
use sections::Teller;

use findings::{Doubt, Findings};
use moves::{Moves, SheetPair};
use options::Ignored;
pub(crate) use options::{Ignore, Key, Options, Tolerance};

use crate::model::color::Fill;
use crate::model::difference::{Difference, DifferenceKind};
use crate::model::differences::Differences;
use crate::model::error::{Error, ErrorKind, Result};
use crate::model::limits::DRAWN_CELLS;
use crate::model::wording::{escaped, listed};
use crate::sheet::aspect::{Aspect, Aspects};
use crate::sheet::feature::Fact;
use crate::sheet::outline::Outline;
use crate::sheet::workbook::Visibility;
use crate::sheet::{Sheet, Workbook};

/// Sheets stay in memory between the two steps until they have this many cells in all. The others
/// are read again.
const CELLS_KEPT: usize = 4_000_000;
/// About how many cells take as much memory as a feature.
const CELLS_PER_FEATURE: usize = 100;

/// What a comparison of two ordinary workbooks found, beside the differences.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct ComparedSheets {
    /// How many sheets either side has.
    pub sheets: u64,
    #[serde(skip)]
    pub differing: u64,
    /// Those that were compared.
    pub aspects: Vec<Aspect>,
    pub also_differing: Vec<Aspect>,
    #[serde(skip)]
    pub sections: Vec<Section>,
    /// How many differences the sections leave out.
    #[serde(skip)]
    pub untold: u64,
    /// Large excerpts, if a workbook will show them.
    #[serde(skip)]
    pub drawn: Vec<Excerpt>,
    /// What the verdict is to say that is no difference.
    #[serde(skip)]
    pub remarks: Vec<String>,
}

impl ComparedSheets {
    /// Tells the differences since the last section, with their rows if those `sheets` are at hand.
    fn add_section(
        &mut self,
        teller: &mut Teller,
        differences: &mut Differences,
        sheets: Option<(&AlignedSheets<'_>, Aspects)>,
    ) {
        let lines = teller.tell(differences.take_groups());
        if lines.is_empty() {
            return;
        }
        let (printed, on_page) = sheets.map_or((None, None), |(sheets, aspects)| {
            let excerpt = |per_line: usize, room: Room| {
                let examples = lines.iter().flat_map(|line| line.examples.iter().take(per_line));
                sheets.excerpt(&examples.cloned().collect::<Vec<_>>(), 0, aspects, &room)
            };
            (excerpt(1, Room::PRINTED), excerpt(5, Room::ON_PAGE.widened_for_a_picture(sheets)))
        });
        let lines = lines.into_iter().map(|line| line.text).collect();
        self.sections.push(Section { lines, printed, on_page });
    }
}

/// Adds to `differences`, which is empty, all that differs between two workbooks.
pub(crate) fn compare(
    books: [Workbook; 2],
    options: &Options,
    differences: &mut Differences,
) -> Result<ComparedSheets> {
    let path = books[1].path().to_owned();
    let has_one_file = books.iter().any(Workbook::is_absent);
    let is_of_two_types = books[0].is_open_document() != books[1].is_open_document();
    // The two types of file store all else too differently to compare it.
    let of_cells = Aspects::from(Aspect::Values) | Aspect::Fills | Aspect::Formulas;
    let available = if is_of_two_types || has_one_file { of_cells } else { Aspects::all() };
    let (mut found, mut doubts) = compare_aspects(books, options, available, differences)?;

    let lacking = options.aspects.without(available);
    if !lacking.is_empty() && !has_one_file {
        let cause = format!(
            "{} can't be compared between an .ods file and an .xlsx file",
            listed(&lacking.names())
        );
        let advice = "nothing else differs, as {} values,fills,formulas shows";
        doubts.insert(0, Doubt { cause, advice, option: &["compare"] });
    }
    if let Some(Doubt { cause, advice, option }) = doubts.first().filter(|_| differences.count == 0)
    {
        let error = Error::in_file(&path, Error::of(ErrorKind::Unsupported, cause));
        return Err(error.advising(advice, option));
    }
    found.remarks.extend(doubts.iter().map(|doubt| format!("Not checked: {}", doubt.cause)));
    Ok(found)
}

/// `available` are the aspects that both files can give.
fn compare_aspects(
    mut books: [Workbook; 2],
    options: &Options,
    available: Aspects,
    differences: &mut Differences,
) -> Result<(ComparedSheets, Vec<Doubt>)> {
    let aspects = (options.aspects & available).iter().collect();
    let mut found = ComparedSheets { aspects, ..ComparedSheets::default() };
    let order = sheet_list::pair_sheets(&mut books, options)?;
    let names = books.each_ref().map(Workbook::sheet_names);
    let moves = Moves::new(sheet_pairs(&order, &names, options));
    let mut comparison = Comparison {
        books,
        options,
        available,
        moves,
        room: CELLS_KEPT,
        has_untrusted: false,
        has_ignored_cells: false,
        has_compared_cells: false,
        has_two_programs: false,
        unused_keys: options.keys.iter().collect(),
        doubt: None,
        teller: Teller::default(),
    };
    let surveys = (0..comparison.moves.pairs.len()).map(|index| comparison.survey(index));
    let mut surveys = surveys.collect::<Result<Vec<_>>>()?.into_iter().enumerate();

    let mut changed = Aspects::NONE;
    for (run, step) in order.runs().flat_map(|run| (0..run.count).map(move |step| (run, step))) {
        let side = usize::from(run.is_on(1));
        let Some(name) = names[side].get((run.starts[side] + step) as usize) else { break };
        let before = differences.count;
        if run.is_paired() {
            let Some((index, survey)) = surveys.next() else { break };
            if comparison.moves.pairs[index].ignored.is_whole_sheet() {
                continue;
            }
            changed = changed | comparison.report(index, run, survey, differences, &mut found)?;
        } else if options.ignored_on(&[name]).is_whole_sheet() {
            continue;
        } else {
            let (kind, what) = [
                (DifferenceKind::Deleted, "is deleted"),
                (DifferenceKind::Inserted, "is inserted"),
            ][side];
            differences.add(about_sheet(kind, name, what).in_sheet(name));
        }
        found.add_section(&mut comparison.teller, differences, None);
        found.sheets += 1;
        found.differing += u64::from(differences.count > before);
    }
    changed = changed | comparison.report_workbook(differences)?;
    found.add_section(&mut comparison.teller, differences, None);
    found.untold = comparison.teller.untold;
    let has_seen_nothing =
        found.sheets == 0 || comparison.has_ignored_cells && !comparison.has_compared_cells;
    if differences.count == 0 && has_seen_nothing {
        let mut error = Error::invalid("nothing was compared");
        if !options.ignored.is_empty() {
            error = error.advising("{} leaves out every cell", &["ignore"]);
        }
        return Err(Error::in_file(comparison.books[1].path(), error));
    }
    if comparison.has_two_programs && (changed & options.aspects).has(Aspect::Other) {
        found.remarks.push("Two programs saved these files, and each stores some things in its own way: `--skip other` leaves out what is compared only as stored".into());
    }
    add_remarks(&mut found, &names, &comparison, changed.without(options.aspects));
    Ok((found, comparison.doubt.into_iter().collect()))
}

fn add_remarks(
    found: &mut ComparedSheets,
    sheets: &[Vec<String>; 2],
    comparison: &Comparison<'_>,
    also: Aspects,
) {
    for ignore in &comparison.options.ignored {
        if sheets.iter().flatten().all(|sheet| ignore.area_on(sheet).is_none()) {
            let place = escaped(&ignore.0);
            found.remarks.push(format!("Nothing is ignored as `{place}`: no sheet has that name, or it is not of the form SHEET!CELLS"));
        }
    }
    for key in &comparison.unused_keys {
        let cause = if sheets.iter().flatten().any(|sheet| key.is_for(sheet)) {
            "no sheet in both files has a value there. A key gives the letters of columns, as in Sales!A"
        } else {
            "no sheet has that name"
        };
        found.remarks.push(format!("No rows are matched by `{}`: {cause}", escaped(&key.0)));
    }
    if !also.is_empty() {
        found
            .remarks
            .push(format!("Also different, but not compared: {}", also.names().join(", ")));
        found.also_differing = also.iter().collect();
    }
}

fn on_both_sides<T: Send>(work: impl Fn(usize) -> T + Sync) -> [T; 2] {
    rayon::join(|| work(0), || work(1)).into()
}

fn about_sheet(kind: DifferenceKind, name: &str, what: &str) -> Difference {
    Difference::new(kind, format!("Sheet `{}` {what}", escaped(name)))
}

/// In the new side's order, and not yet aligned.
fn sheet_pairs(order: &Pairing, names: &[Vec<String>; 2], options: &Options) -> Vec<SheetPair> {
    let pairs = order.pairs(names.each_ref().map(|names| names.len() as u32)).map(|numbers| {
        let names = OLD_AND_NEW.map(|side| names[side][numbers[side] as usize].clone());
        SheetPair {
            numbers,
            ignored: options.ignored_on(&[&names[0], &names[1]]),
            names,
            alignment: Alignment::in_place(),
            sizes: [[0; 2]; 2],
            is_unreported: false,
            keyed_rows: None,
        }
    });
    pairs.collect()
}

struct Comparison<'a> {
    books: [Workbook; 2],
    options: &'a Options,
    available: Aspects,
    moves: Moves,
    /// How many more cells may be kept in memory.
    room: usize,
    /// Whether any formula's stored result can't be trusted.
    has_untrusted: bool,
    has_ignored_cells: bool,
    has_compared_cells: bool,
    /// Whether different programs, or versions of one, saved the workbooks.
    has_two_programs: bool,
    /// The keys whose columns have had no value on any sheet so far.
    unused_keys: Vec<&'a Key>,
    doubt: Option<Doubt>,
    teller: Teller,
}

/// What the first step learns of a pair of sheets.
struct Survey {
    /// If they match cell for cell as they stand: the other aspects that differ.
    matches_in_place: Option<Aspects>,
    has_references: bool,
    sheets: Option<[Sheet; 2]>,
}

impl Comparison<'_> {
    fn read(&mut self, index: usize) -> Result<[Sheet; 2]> {
        let ([old, new], numbers) = (&mut self.books, self.moves.pairs[index].numbers);
        let read = |book: &mut Workbook, side: usize| book.read_whole_sheet(numbers[side] as usize);
        let (old, new) = rayon::join(|| read(old, 0), || read(new, 1));
        Ok([old?, new?])
    }

    /// Aligns a pair of sheets. Sheets that match as they stand are reported that way, so that no
    /// guess at an alignment can fail them.
    fn survey(&mut self, index: usize) -> Result<Survey> {
        let (sheets, options) = (self.read(index)?, self.options);
        self.moves.pairs[index].sizes = sheets.each_ref().map(Sheet::size);
        let mut findings = Findings::new(None, self.options.aspects, self.available);
        AlignedSheets::new(&sheets, &Alignment::in_place(), &self.moves, index, options)
            .compare(&mut findings);
        let matches_in_place = (!findings.has_difference()).then_some(findings.changed);
        if matches_in_place.is_some() {
            self.doubt = self.doubt.take().or(findings.doubt);
        }

        let pair = &mut self.moves.pairs[index];
        let is_ignored = pair.ignored.is_whole_sheet();
        let in_use = sheets
            .iter()
            .flat_map(Sheet::cells)
            .filter(|cell| !cell.is_empty() || cell.style.fill != Fill::None);
        for cell in in_use {
            if !pair.ignored.has(cell.address) {
                self.has_compared_cells = true;
                break;
            }
            self.has_ignored_cells = true;
        }
        pair.is_unreported = matches_in_place.is_some();
        let keys = keys::of_sheets(&sheets, &pair.names, options);
        self.unused_keys.retain(|key| !keys.contains(key));
        if is_ignored || matches_in_place.is_none_or(|changed| changed.has(Aspect::Values)) {
            // Other sheets may refer to an ignored one, so it is aligned by all its cells.
            let left_out = if is_ignored { &Ignored::default() } else { &pair.ignored };
            let by_keys = keys::align(&sheets, &keys, left_out, options);
            let is_keyed = by_keys.is_some();
            let by_cells = || Alignment::find(fingerprints::of_sheets(&sheets, left_out, options));
            let alignment = by_keys.unwrap_or_else(by_cells);
            self.moves.set_alignment(index, alignment);
            if is_keyed {
                self.moves.pairs[index].mark_as_keyed();
            }
        }

        self.has_untrusted |= sheets.iter().any(fingerprints::has_untrusted_results);
        let has_references = !is_ignored && sheets.iter().any(has_references);
        let cells: usize = sheets
            .iter()
            .map(|sheet| sheet.cells().len() + CELLS_PER_FEATURE * sheet.features.len())
            .sum();
        let is_last = index + 1 == self.moves.pairs.len();
        let keeps =
            (has_references || matches_in_place.is_none()) && (is_last || cells <= self.room);
        self.room = self.room.saturating_sub(if keeps { cells } else { 0 });
        Ok(Survey { matches_in_place, has_references, sheets: keeps.then_some(sheets) })
    }

    /// Reports on a pair of sheets, and returns the aspects in which they differ.
    fn report(
        &mut self,
        index: usize,
        run: Run,
        survey: Survey,
        differences: &mut Differences,
        found: &mut ComparedSheets,
    ) -> Result<Aspects> {
        let first_drawn = differences.drawn.as_ref().map_or(0, Vec::len);
        let mut findings = Findings::new(Some(differences), self.options.aspects, self.available);
        self.report_tab(index, run, &mut findings);
        if let Some(changed) = survey.matches_in_place
            && !(survey.has_references && self.moves.any)
        {
            return Ok(findings.changed | changed);
        }
        let sides = survey.sheets.map_or_else(|| self.read(index), Ok)?;
        let (pair, in_place) = (&self.moves.pairs[index], Alignment::in_place());
        let alignment = if pair.is_unreported { &in_place } else { &pair.alignment };
        let sheets = AlignedSheets::new(&sides, alignment, &self.moves, index, self.options);
        sheets.compare(&mut findings);
        let changed = findings.changed;
        self.doubt = self.doubt.take().or(findings.doubt);
        found.remarks.extend(sheets.ranges_that_did_not_grow());
        let aspects = self.options.aspects & self.available;
        found.add_section(&mut self.teller, differences, Some((&sheets, aspects)));
        if let Some(drawn) = &differences.drawn {
            let cells =
                DRAWN_CELLS.saturating_sub(found.drawn.iter().map(Excerpt::cell_count).sum());
            let room = Room::drawn(drawn.len() - first_drawn, cells).widened_for_a_picture(&sheets);
            found.drawn.extend(sheets.excerpt(drawn, first_drawn, aspects, &room));
        }
        Ok(changed)
    }

    /// Reports on a sheet's name, place and visibility.
    fn report_tab(&self, index: usize, run: Run, findings: &mut Findings<'_>) {
        let SheetPair { numbers, names, .. } = &self.moves.pairs[index];
        let about = |kind, name: &str, what: &str| about_sheet(kind, name, what).in_sheets(names);
        if !self.options.same_text(&names[0], &names[1]) {
            let what = format!("is renamed to `{}`", escaped(&names[1]));
            findings.add_always(|| about(DifferenceKind::Renamed, &names[0], &what));
        }
        if run.fate == Fate::Moved {
            let what =
                format!("is moved from place {} to place {}", numbers[0] + 1, numbers[1] + 1);
            findings.add_always(|| about(DifferenceKind::Moved, &names[1], &what));
        }
        let [was, is] = OLD_AND_NEW.map(|side| self.books[side].visibility(numbers[side] as usize));
        if was != is {
            let what = match (was, is) {
                (_, Visibility::Visible) => "is no longer hidden",
                (_, Visibility::VeryHidden) => "is now hidden so that only a macro can show it",
                (Visibility::VeryHidden, _) => {
                    "is still hidden, but can now be shown without a macro"
                }
                _ => "is now hidden",
            };
            findings.add(Aspect::Layout.into(), |_| about(DifferenceKind::Layout, &names[1], what));
        }
    }

    /// Reports on all that belongs to no sheet.
    fn report_workbook(&mut self, differences: &mut Differences) -> Result<Aspects> {
        // Without trusted results, nothing else shows that a name's new meaning changes values.
        let aspects = Aspects::from(Aspect::Formulas);
        let aspects = if self.has_untrusted { aspects | Aspect::Values } else { aspects };
        let mut findings = Findings::new(Some(differences), self.options.aspects, self.available);
        names::compare(&self.books, &self.moves, aspects, &mut findings);
        let [old, new] = &mut self.books;
        let (old, new) = rayon::join(|| old.read_features(), || new.read_features());
        let (old, new) = (old?, new?);
        features::compare_features(
            [&old.features, &new.features],
            None,
            &self.moves,
            &mut findings,
        );
        self.has_two_programs = old.program != new.program;
        Ok(findings.changed)
    }
}

fn has_references(sheet: &Sheet) -> bool {
    let Outline { conditional_formats, validations, .. } = &sheet.outline;
    !conditional_formats.is_empty()
        || !validations.is_empty()
        || sheet
            .features
            .iter()
            .flat_map(|feature| &feature.facts)
            .any(|(_, fact)| matches!(fact, Fact::Formula(_)))
        || sheet.formula_cells().next().is_some()
}
