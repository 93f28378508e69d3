//! The main part of a workbook: its sheets and names, and where its other parts are.

use std::collections::HashSet;

use percent_encoding::percent_decode_str;

use super::relationships::{Part, Relationships, split_folder};
use crate::model::error::Result;
use crate::model::limits::{SHEETS, STYLES};
use crate::sheet::formula::with_files;
use crate::sheet::package::{Package, check_count, damaged, has_extension, unsupported};
use crate::sheet::tree::Tree;
use crate::sheet::workbook::{Contents, DefinedName, PRINT_TITLES, Visibility};
use crate::sheet::xml::Attributes;

/// Where a workbook's parts are, and its settings that bear on their cells.
#[derive(Default)]
pub(super) struct Parts {
    /// In the workbook's order. A module of macros has no part.
    pub sheets: Vec<Option<String>>,
    /// The numbers that the package has for those parts.
    pub sheet_numbers: HashSet<usize>,
    pub strings: String,
    pub styles: String,
    pub theme: String,
    pub metadata: String,
    /// The values, their structures and their pictures.
    pub rich_values: [String; 3],
    /// The files of the other workbooks that formulas name by number.
    pub linked_files: Vec<String>,
    /// Whether the formulas may not have been calculated when the file was saved.
    pub asks_for_calculation: bool,
    pub counts_days_from_1904: bool,
    pub has_macros: bool,
}

/// The main part with the relationships that lead to it, and all that has been read from them.
pub(super) struct Main {
    pub package_links: Relationships,
    pub part: Part,
    pub contents: Contents,
    pub parts: Parts,
}

impl Main {
    pub(super) fn read(package: &mut Package) -> Result<Self> {
        let not_a_workbook = || unsupported("this is a zip file, but not an .xlsx workbook");
        let package_links = Relationships::of(package, "")?;
        let name = package_links.of_kind("officeDocument").next().ok_or_else(not_a_workbook)?;
        let name = name.target.clone();
        if has_extension(&name, "bin") {
            return Err(unsupported("this is a binary (.xlsb) workbook; save it as .xlsx"));
        }
        let part = Part::open(package, &name)?.filter(|part| part.root.name() == "workbook");
        let part = part.ok_or_else(not_a_workbook)?;
        let Part { root, links } = &part;
        let locate = |kind: &str, usual_name: &str| match links.of_kind(kind).next() {
            Some(found) => found.target.clone(),
            None => format!("{}{usual_name}", split_folder(&name).0),
        };
        let setting = |element, name| root.child(element).and_then(|element| element.flag(name));
        let mode = root.child("calcPr").and_then(|settings| settings.peek("calcMode"));
        let mut parts = Parts {
            strings: locate("sharedStrings", "sharedStrings.xml"),
            styles: locate("styles", "styles.xml"),
            theme: locate("theme", "theme/theme1.xml"),
            metadata: locate("sheetMetadata", "metadata.xml"),
            rich_values: ["rdRichValue", "rdRichValueStructure", "richValueRel"]
                .map(|kind| locate(kind, &format!("richData/{kind}.xml"))),
            linked_files: linked_files(package, &part)?,
            asks_for_calculation: setting("calcPr", "fullCalcOnLoad") == Some(true)
                || mode.is_some_and(|mode| mode == "manual")
                    && setting("calcPr", "calcOnSave") == Some(false),
            counts_days_from_1904: setting("workbookPr", "date1904") == Some(true),
            has_macros: links.all().any(|link| link.kind == "vbaProject"),
            ..Parts::default()
        };
        let sheets = parts.read_sheets(package, &part)?;
        let contents =
            Contents { sheets, defined_names: defined_names(root, &parts.linked_files)? };
        Ok(Self { package_links, part, contents, parts })
    }
}

impl Parts {
    fn read_sheets(&mut self, package: &Package, main: &Part) -> Result<Vec<(String, Visibility)>> {
        check_count(main.root.each_in("sheets", "sheet").count() as u64, SHEETS as u64, "sheets")?;
        let read = |sheet: &Tree| {
            let (name, id) = (sheet.string("name"), sheet.string("id"));
            let part = match main.links.peek(&id) {
                Some(found) => {
                    // A relationship of another kind stays unread.
                    if found.kind.ends_with("sheet") {
                        main.links.follow(&id);
                    }
                    Some(found.target.clone())
                }
                None if id.is_empty() => None,
                None => return Err(damaged(format!("sheet `{name}` has no part"))),
            };
            let number = part.as_ref().and_then(|part| package.find(part));
            if number.is_some_and(|number| !self.sheet_numbers.insert(number)) {
                return Err(damaged("two of its sheets are one part"));
            }
            self.sheets.push(part);
            let visibility = sheet.read("state", |state| match &*state {
                "visible" => Some(Visibility::Visible),
                "hidden" => Some(Visibility::Hidden),
                "veryHidden" => Some(Visibility::VeryHidden),
                _ => None,
            });
            Ok((name, visibility.unwrap_or(Visibility::Visible)))
        };
        main.root.each_in("sheets", "sheet").map(read).collect()
    }
}

fn linked_files(package: &mut Package, main: &Part) -> Result<Vec<String>> {
    let mut files = Vec::new();
    for reference in main.root.each_in("externalReferences", "externalReference") {
        check_count(files.len() as u64 + 1, SHEETS as u64, "links to other workbooks")?;
        let part = reference.peek("id").and_then(|id| main.links.peek(&id));
        let links = part.map(|part| Relationships::of(package, &part.target)).transpose()?;
        // A link may name its file a second time, by its whole path.
        let file = links.iter().flat_map(Relationships::all).map(|link| &link.target);
        files.push(match file.min_by_key(|file| (file.len(), *file)) {
            Some(file) => percent_decode_str(file).decode_utf8_lossy().into_owned(),
            None => (files.len() + 1).to_string(),
        });
    }
    Ok(files)
}

fn defined_names(workbook: &Tree, linked_files: &[String]) -> Result<Vec<DefinedName>> {
    let names = workbook.each_in("definedNames", "definedName").map(|name| DefinedName {
        name: name.string("name"),
        scope: name.number("localSheetId"),
        formula: match &*name.string("name") {
            PRINT_TITLES => columns_first(name.text()),
            _ => with_files(name.text(), linked_files).into_owned(),
        },
    });
    let names: Vec<DefinedName> = names.collect();
    check_count(names.len() as u64, STYLES as u64, "names").map(|()| names)
}

/// `Sales!$1:$1,Sales!$A:$A` in the order that Excel has.
fn columns_first(titles: &str) -> String {
    let ends_in_rows = |(rows, _): &(&str, &str)| {
        rows.ends_with(|end: char| end.is_ascii_digit()) && rows.contains('!')
    };
    let halves = titles
        .match_indices(',')
        .map(|(at, _)| (&titles[..at], &titles[at + 1..]))
        .take(32)
        .find(ends_in_rows);
    halves.map_or_else(|| titles.into(), |(rows, columns)| format!("{columns},{rows}"))
}
