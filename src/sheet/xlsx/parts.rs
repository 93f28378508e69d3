//! Finding a workbook's parts through their relationships.

use std::collections::{BTreeMap, HashSet};

use percent_encoding::percent_decode_str;

use crate::model::error::Result;
use crate::model::limits::{SHEETS, STYLES};
use crate::sheet::formula::with_files;
use crate::sheet::package::{Package, check_count, damaged, unsupported};
use crate::sheet::workbook::{Contents, DefinedName, Visibility};
use crate::sheet::xml::Attributes;

/// The parts that one part refers to, by the ids that it uses for them.
pub(super) struct Relationships(BTreeMap<String, Relationship>);

struct Relationship {
    /// The last word of its type, such as `worksheet`.
    kind: String,
    /// As it is written.
    target: String,
    part: String,
}

impl Relationships {
    /// Those of `part`, or with an empty name those of the whole package.
    pub(super) fn of(package: &mut Package, part: &str) -> Result<Self> {
        let (folder, name) = split_folder(part);
        let mut found = BTreeMap::new();
        let mut targets = Vec::new();
        package.each_element(&format!("{folder}_rels/{name}.rels"), |element| {
            if let [Some(id), Some(kind), Some(target)] =
                ["Id", "Type", "Target"].map(|name| element.get(name))
            {
                let kind = kind.rsplit('/').next().unwrap_or_default().to_owned();
                targets.push((
                    id.into_owned(),
                    kind,
                    resolved(folder, &target),
                    target.into_owned(),
                ));
            }
            Ok(())
        })?;
        for (id, kind, mut part, target) in targets {
            // A target is a URL, but some programs name the part just as the target is spelled.
            if package.find(&part).is_none() {
                part = percent_decode_str(&part).decode_utf8_lossy().into_owned();
            }
            found.insert(id, Relationship { kind, target, part });
        }
        Ok(Self(found))
    }

    pub(super) fn part(&self, id: &str) -> Option<&str> {
        self.0.get(id).map(|relationship| relationship.part.as_str())
    }

    fn of_kind(&self, kind: &str) -> Option<String> {
        self.0.values().find(|found| found.kind == kind).map(|found| found.part.clone())
    }
}

/// The folder of a part, with its slash, and the rest of its name.
fn split_folder(part: &str) -> (&str, &str) {
    part.split_at(part.rfind('/').map_or(0, |slash| slash + 1))
}

fn resolved(folder: &str, target: &str) -> String {
    let start = if target.starts_with(['/', '\\']) { "" } else { folder };
    let mut names = Vec::new();
    for name in start.split('/').chain(target.split(['/', '\\'])) {
        match name {
            "" | "." => {}
            ".." => drop(names.pop()),
            _ => names.push(name),
        }
    }
    names.join("/")
}

/// Where a workbook's parts are, and its settings that bear on their cells.
#[derive(Default)]
pub(super) struct Parts {
    /// In the workbook's order. A sheet that is a chart or a module of macros has no cells to read.
    pub sheets: Vec<Option<String>>,
    pub strings: Option<String>,
    pub styles: Option<String>,
    pub theme: Option<String>,
    /// The files of the other workbooks that formulas name by number.
    pub linked_files: Vec<String>,
    /// Whether the formulas may not have been calculated when the file was saved.
    pub asks_for_calculation: bool,
    pub counts_days_from_1904: bool,
}

impl Parts {
    pub(super) fn find(package: &mut Package) -> Result<(Contents, Self)> {
        let not_a_workbook = || unsupported("this is a zip file, but not an .xlsx workbook");
        let main = Relationships::of(package, "")?.of_kind("officeDocument");
        let main = main.filter(|part| package.find(part).is_some()).ok_or_else(not_a_workbook)?;
        if main.rsplit('.').next().is_some_and(|ending| ending.eq_ignore_ascii_case("bin")) {
            return Err(unsupported("this is a binary (.xlsb) workbook; save it as .xlsx"));
        }
        let targets = Relationships::of(package, &main)?;
        let mut parts = Self::default();
        let contents = parts.read_main(package, &main, &targets)?.ok_or_else(not_a_workbook)?;
        let mut taken = HashSet::new();
        let mut numbers = parts.sheets.iter().flatten().filter_map(|part| package.find(part));
        if !numbers.all(|part| taken.insert(part)) {
            return Err(damaged("two of its sheets are one part"));
        }
        let locate = |kind: &str, usual_name: &str| {
            let usual = || format!("{}{usual_name}", split_folder(&main).0);
            Some(targets.of_kind(kind).unwrap_or_else(usual))
                .filter(|part| package.find(part).is_some())
        };
        let strings = locate("sharedStrings", "sharedStrings.xml");
        let styles = locate("styles", "styles.xml");
        let theme = locate("theme", "theme/theme1.xml");
        Ok((contents, Self { strings, styles, theme, ..parts }))
    }

    /// Reads the list of sheets. There is none if the main part is that of another kind of document.
    fn read_main(
        &mut self,
        package: &mut Package,
        main: &str,
        targets: &Relationships,
    ) -> Result<Option<Contents>> {
        let (mut contents, mut is_workbook, mut links) = (Contents::default(), false, Vec::new());
        package.each_element(main, |element| {
            match (element.depth, element.name()) {
                (0, "workbook") => is_workbook = true,
                (1, "workbookPr") => {
                    self.counts_days_from_1904 = element.flag("date1904").unwrap_or(false);
                }
                (1, "calcPr") => {
                    let is_manual = element.get("calcMode").is_some_and(|mode| mode == "manual");
                    self.asks_for_calculation = element.flag("fullCalcOnLoad") == Some(true)
                        || is_manual && element.flag("calcOnSave") == Some(false);
                }
                (2, "sheet") => {
                    let (name, id) = (element.string("name"), element.string("id"));
                    self.sheets.push(match targets.0.get(&id) {
                        Some(target) => (target.kind == "worksheet").then(|| target.part.clone()),
                        None if id.is_empty() => None,
                        None => return Err(damaged(format!("sheet `{name}` has no part"))),
                    });
                    let visibility = match element.get("state").as_deref() {
                        Some("hidden") => Visibility::Hidden,
                        Some("veryHidden") => Visibility::VeryHidden,
                        _ => Visibility::Visible,
                    };
                    contents.sheets.push((name, visibility));
                    check_count(contents.sheets.len() as u64, SHEETS as u64, "sheets")?;
                }
                (2, "externalReference") => {
                    links.push(targets.part(&element.string("id")).unwrap_or_default());
                    check_count(links.len() as u64, SHEETS as u64, "links to other workbooks")?;
                }
                (2, "definedName") => {
                    let (name, scope) = (element.string("name"), element.number("localSheetId"));
                    let formula = element.tree()?.text;
                    contents.defined_names.push(DefinedName { name, scope, formula });
                    check_count(contents.defined_names.len() as u64, STYLES as u64, "names")?;
                }
                _ => {}
            }
            Ok(())
        })?;
        for link in links {
            // Later relationships name the same file in other ways.
            let file = Relationships::of(package, link)?.0.into_values().next();
            let number = || (self.linked_files.len() + 1).to_string();
            let file =
                file.map(|file| percent_decode_str(&file.target).decode_utf8_lossy().into_owned());
            self.linked_files.push(file.unwrap_or_else(number));
        }
        for name in &mut contents.defined_names {
            name.formula = with_files(&name.formula, &self.linked_files).into_owned();
        }
        Ok(is_workbook.then_some(contents))
    }
}
