//! Verdicts as a workbook: a list of the differences, each with a link to where it is drawn.

mod boards;
mod palette;
mod table;

use std::collections::HashSet;
use std::path::Path;

use palette::{Places, ReportPalette};
use rust_xlsxwriter::utility::check_sheet_name;
use rust_xlsxwriter::{Format, Worksheet};

use crate::compare::verdict::{Subject, Verdict};
use crate::formats::workbook::write::{
    ACCENT, Canvas, INK, MUTED, new_workbook, save, text_format,
};
use crate::model::address::{Address, Area};
use crate::model::difference::Sides;
use crate::model::error::Result;
use crate::model::limits::{CAUSES, DRAWN_DIFFERENCES, DRAWN_SHEETS};
use crate::model::value::Value;
use crate::model::wording::{counted, escaped};
use crate::sheet::Workbook;

const LIST: &str = "Differences";
/// Excel keeps this name for itself.
const RESERVED: &str = "History";
const SHEET_NAME_CHARS: usize = 31;

/// `names` are the files that were compared.
pub(crate) fn write(names: [&Path; 2], verdict: &Verdict) -> Result<Vec<u8>> {
    let mut report = ReportBook::new(&verdict.headline(), names)?;
    report.add(verdict)?;
    report.finish()
}

/// The same for two folders, with each file's path within them and its outcome.
pub(crate) fn write_of_folders(
    names: [&Path; 2],
    headline: &str,
    files: &[(String, Result<Verdict>)],
) -> Result<Vec<u8>> {
    let mut report = ReportBook::new(headline, names)?;
    for (name, outcome) in files {
        if outcome.as_ref().is_ok_and(|verdict| verdict.passed() && verdict.remarks().is_empty()) {
            continue;
        }
        report.file = format!("{}: ", escaped(name));
        report.line(&escaped(name), &text_format(11, INK).set_bold())?;
        match outcome {
            Ok(verdict) => report.add(verdict)?,
            Err(error) => report.line(&escaped(&error.to_string()), &text_format(10, INK))?,
        }
        report.next = report.next.offset(1, 0);
    }
    report.finish()
}

/// Whether the file at `path` is such a report.
pub(crate) fn is_drawing(path: &Path) -> bool {
    let list = Workbook::open(path).ok().filter(|book| book.find_sheet(LIST) == Some(0));
    let list = list.and_then(|mut book| book.read_sheet(0, Area::whole_rows(1, 1)).ok());
    list.is_some_and(|list| list.look(Address::new(1, 0)).value == Value::Text("old".into()))
}

struct ReportBook {
    list: Canvas,
    /// The list's next free row.
    next: Address,
    /// What the titles of the sheets start with, when there are several files.
    file: String,
    sheets: Vec<Worksheet>,
    /// In lower case, as Excel compares them.
    taken_names: HashSet<String>,
    palette: ReportPalette,
    /// How many more differences may be listed.
    room: usize,
}

impl ReportBook {
    fn new(headline: &str, names: [&Path; 2]) -> Result<Self> {
        let mut list = Canvas::new(LIST)?;
        list.0.set_column_width(0, 8)?.set_column_width(1, 120)?.set_print_fit_to_pages(1, 0);
        list.text(Address::new(0, 0), headline, &text_format(14, INK).set_bold())?;
        for ((side, name), row) in ["old", "new"].into_iter().zip(names).zip(1..) {
            list.text(Address::new(row, 0), side, &text_format(10, MUTED))?;
            list.text(Address::new(row, 1), &name.to_string_lossy(), &text_format(10, INK))?;
        }
        Ok(Self {
            list,
            next: Address::new(4, 0),
            file: String::new(),
            sheets: Vec::new(),
            taken_names: [LIST, RESERVED].map(str::to_lowercase).into(),
            palette: ReportPalette::default(),
            room: DRAWN_DIFFERENCES + CAUSES,
        })
    }

    fn line(&mut self, text: &str, format: &Format) -> Result<()> {
        self.list.text(self.next.offset(0, 1), text, &format.clone().set_text_wrap())?;
        self.next = self.next.offset(1, 0);
        Ok(())
    }

    fn add(&mut self, verdict: &Verdict) -> Result<()> {
        let mut links = Places::new();
        let kept = verdict.differences.drawn.as_ref().unwrap_or(&verdict.differences.listed);
        let (pairs, sides, excerpts) = match &verdict.subject {
            Subject::Frames(found) => (&found.drawn[..], found.sides, &[][..]),
            Subject::Sheets(found) => (&[][..], Sides::OldNew, &found.drawn[..]),
            _ => (&[][..], Sides::OldNew, &[][..]),
        };
        for pair in pairs {
            let Some(mut canvas) = self.new_sheet(&pair.title, &pair.title)? else { break };
            boards::draw(&mut canvas, pair, kept, sides, &mut self.palette, &mut links)?;
            self.sheets.push(canvas.0);
        }
        for excerpt in excerpts {
            let Some(mut canvas) = self.new_sheet(&excerpt.names[1], &excerpt.title())? else {
                break;
            };
            table::draw(&mut canvas, excerpt, kept, &mut self.palette, &mut links)?;
            self.sheets.push(canvas.0);
        }

        let listed = &kept[..kept.len().min(self.room)];
        self.room -= listed.len();
        for (index, difference) in listed.iter().enumerate() {
            if let Some((sheet, cell)) = links.get(&index) {
                self.list.link(
                    self.next,
                    &link_to(sheet, *cell),
                    "Show",
                    &text_format(10, ACCENT),
                )?;
            }
            self.line(&difference.message, &text_format(10, INK))?;
        }
        let rest = verdict.difference_count() - listed.len() as u64;
        let rest = (rest > 0).then(|| format!("Not listed: {}", counted(rest, "more difference")));
        for note in rest.iter().chain(verdict.remarks()) {
            self.line(note, &text_format(10, MUTED))?;
        }
        Ok(())
    }

    /// A sheet with its title and a link back to the list, unless there are too many already.
    fn new_sheet(&mut self, name: &str, title: &str) -> Result<Option<Canvas>> {
        if self.sheets.len() >= DRAWN_SHEETS {
            return Ok(None);
        }
        let mut canvas = Canvas::new(&self.free_name(name))?;
        canvas.0.set_print_fit_to_pages(1, 0);
        let back = link_to(LIST, self.next);
        canvas.link(Address::new(0, 0), &back, "List", &text_format(10, ACCENT))?;
        let title = format!("{}{title}", self.file);
        canvas.text(Address::new(0, 1), &title, &text_format(12, INK).set_bold())?;
        Ok(Some(canvas))
    }

    /// `wanted`, or as much of it as a sheet can be called, with a number if that is taken.
    fn free_name(&mut self, wanted: &str) -> String {
        let allowed = |c: char| if c.is_control() || "[]:*?/\\#%".contains(c) { '_' } else { c };
        let names = (1..).map(|number| {
            let suffix = if number == 1 { String::new() } else { format!(" ({number})") };
            let mut length = suffix.len();
            let fitting = wanted.chars().map(allowed).take_while(|c| {
                length += c.len_utf16();
                length <= SHEET_NAME_CHARS
            });
            fitting.collect::<String>().trim_matches('\'').to_owned() + &suffix
        });
        let mut names = names.filter(|name| check_sheet_name(name).is_ok());
        names.find(|name| self.taken_names.insert(name.to_lowercase())).unwrap_or_default()
    }

    fn finish(mut self) -> Result<Vec<u8>> {
        let mut workbook = new_workbook(LIST)?;
        workbook.push_worksheet(self.list.0);
        workbook.worksheets_mut().append(&mut self.sheets);
        save(workbook)
    }
}

fn link_to(sheet: &str, cell: Address) -> String {
    format!("internal:'{}'!{cell}", sheet.replace('\'', "''"))
}
