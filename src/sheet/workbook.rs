//! A workbook of any type that can be read.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use wildmatch::WildMatchPattern;

use super::cells::Sheet;
use super::feature::Feature;
use super::ods;
use super::package::{self, Package, damaged};
use super::xlsx::XlsxReader;
use crate::model::address::{Address, Area};
use crate::model::error::{Error, InFile, Result};
use crate::model::limits::UNPACKED_BYTES;
use crate::model::source::{name_of, read_bytes};
use crate::model::value::ValueRef;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Visibility {
    Visible,
    Hidden,
    /// Hidden so that only a macro can show it.
    VeryHidden,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct DefinedName {
    pub name: String,
    /// The index of the only sheet that knows it, if it is not the whole workbook's.
    pub scope: Option<usize>,
    pub formula: String,
}

/// The names under which a sheet keeps two of its settings.
pub(super) const PRINT_AREA: &str = "_xlnm.Print_Area";
pub(super) const PRINT_TITLES: &str = "_xlnm.Print_Titles";

/// Whether programs keep a defined name for themselves, and make it again from what else they store:
/// the range of a filter, the name of a newer function, or Gnumeric's title of a sheet.
pub(super) fn is_copy_of_a_setting(name: &str) -> bool {
    name.ends_with("_FilterDatabase")
        || name == "_xlnm.Sheet_Title"
        || name.starts_with("_xlfn.")
        || name.starts_with("_xlpm.")
}

/// What a workbook has that belongs to no sheet.
#[derive(Clone, Debug, Default)]
pub(super) struct WorkbookFeatures {
    pub features: Vec<Feature>,
    /// The name and version of the program that saved it, if it says.
    pub program: String,
}

/// What a workbook says of itself, apart from its sheets' contents.
#[derive(Debug, Default)]
pub(super) struct Contents {
    pub sheets: Vec<(String, Visibility)>,
    pub defined_names: Vec<DefinedName>,
}

/// An open workbook. A clone shares the file's bytes, and can read sheets on another thread.
#[derive(Clone)]
pub(crate) struct Workbook {
    path: PathBuf,
    /// The whole file.
    pub bytes: Arc<[u8]>,
    contents: Arc<Contents>,
    reader: FileReader,
}

#[derive(Clone)]
enum FileReader {
    Xlsx(XlsxReader),
    /// An .ods file is read whole when it is opened.
    Ods(Arc<ods::Document>),
}

impl Workbook {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        Self::from_bytes(name_of(path), read_bytes(path, |_| UNPACKED_BYTES)?)
    }

    /// The workbook with no sheets that stands for a file which was added or deleted.
    pub(crate) fn absent(name: &Path) -> Self {
        let document = ods::Document { sheets: Vec::new(), features: WorkbookFeatures::default() };
        let reader = FileReader::Ods(document.into());
        Self { path: name.into(), bytes: Arc::default(), contents: Arc::default(), reader }
    }

    pub(crate) fn is_absent(&self) -> bool {
        self.bytes.is_empty()
    }

    /// The error for a file that should be a workbook.
    pub(crate) fn not_one() -> Error {
        package::unsupported(package::NO_WORKBOOK)
    }

    /// `name` stands for the file in messages.
    pub(crate) fn from_bytes(name: &Path, bytes: impl Into<Arc<[u8]>>) -> Result<Self> {
        let bytes = bytes.into();
        let (contents, reader) = read_contents(Arc::clone(&bytes)).in_file(name)?;
        Ok(Self { path: name.into(), bytes, contents: Arc::new(contents), reader })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Whether it is an .ods file.
    pub(crate) fn is_open_document(&self) -> bool {
        matches!(self.reader, FileReader::Ods(_))
    }

    pub(crate) fn sheet_names(&self) -> Vec<String> {
        self.contents.sheets.iter().map(|(name, _)| name.clone()).collect()
    }

    pub(crate) fn find_sheet(&self, name: &str) -> Option<usize> {
        self.contents.sheets.iter().position(|(known, _)| known == name)
    }

    pub(crate) fn visibility(&self, index: usize) -> Visibility {
        self.contents.sheets[index].1
    }

    pub(crate) fn is_hidden(&self, index: usize) -> bool {
        self.visibility(index) != Visibility::Visible
    }

    pub(crate) fn defined_names(&self) -> &[DefinedName] {
        &self.contents.defined_names
    }

    /// The stored cells in `area`, and the whole outline. A chart sheet has no cells.
    pub(crate) fn read_sheet(&mut self, index: usize, area: Area) -> Result<Sheet> {
        match &mut self.reader {
            FileReader::Xlsx(reader) => {
                reader.read_sheet(index, area).map_err(|cause| self.in_sheet(index, cause))
            }
            FileReader::Ods(document) => Ok(document.sheets[index].within(area)),
        }
    }

    /// As [`Self::read_sheet`], with all the cells and with the sheet's features.
    pub(super) fn read_whole_sheet(&mut self, index: usize) -> Result<Sheet> {
        match &mut self.reader {
            FileReader::Xlsx(reader) => {
                reader.read_whole_sheet(index).map_err(|cause| self.in_sheet(index, cause))
            }
            FileReader::Ods(document) => Ok(document.sheets[index].clone()),
        }
    }

    pub(super) fn read_features(&mut self) -> Result<WorkbookFeatures> {
        match &mut self.reader {
            FileReader::Xlsx(reader) => reader.read_features().in_file(&self.path),
            FileReader::Ods(document) => Ok(document.features.clone()),
        }
    }

    /// Shows `visit` each stored value in the file's order, and keeps none of them. Returns the
    /// cells whose values are results of formulas that can't be trusted.
    pub(crate) fn visit_values(
        &mut self,
        index: usize,
        mut visit: impl FnMut(Address, ValueRef<'_>),
    ) -> Result<Vec<Address>> {
        match &mut self.reader {
            FileReader::Xlsx(reader) => {
                reader.visit_values(index, visit).map_err(|cause| self.in_sheet(index, cause))
            }
            FileReader::Ods(document) => {
                let cells =
                    document.sheets[index].cells().inspect(|cell| visit(cell.address, cell.value));
                let untrusted =
                    cells.filter(|cell| cell.formula.is_some_and(|formula| !formula.is_trusted()));
                Ok(untrusted.map(|cell| cell.address).collect())
            }
        }
    }

    pub(crate) fn in_sheet(&self, index: usize, cause: Error) -> Error {
        let name = self.contents.sheets[index].0.clone();
        Error::in_file(&self.path, cause).at(|place| place.sheet = Some(name))
    }
}

fn read_contents(bytes: Arc<[u8]>) -> Result<(Contents, FileReader)> {
    let package = Package::new(bytes)?;
    let (contents, reader) = if ods::is_open_document(&package) {
        ods::read(package)
            .map(|(contents, document)| (contents, FileReader::Ods(document.into())))?
    } else {
        XlsxReader::open(package).map(|(contents, reader)| (contents, FileReader::Xlsx(reader)))?
    };
    let mut names = HashSet::new();
    if let Some((name, _)) = contents.sheets.iter().find(|(name, _)| !names.insert(name)) {
        return Err(damaged(format!("it has two sheets named `{name}`")));
    }
    Ok((contents, reader))
}

/// Whether a sheet's name fits `pattern`, in which `*` stands for any text. Letter case does not
/// count, as in a spreadsheet program.
pub(crate) fn name_fits(pattern: &str, name: &str) -> bool {
    WildMatchPattern::<'*', '\0'>::new_case_insensitive(pattern).matches(name)
}

#[cfg(test)]
mod tests {
    use super::name_fits;

    #[test]
    fn a_star_stands_for_any_text() {
        for pattern in ["*", "sheet1 (*)", "*(12)", "s*1*1*", "SHEET1 (12)", "**"] {
            assert!(name_fits(pattern, "Sheet1 (12)"), "{pattern}");
        }
        for pattern in ["", "sheet1", "*(1)", "s*2*1*", "sheet1 (12)*)", "sheet? (12)"] {
            assert!(!name_fits(pattern, "Sheet1 (12)"), "{pattern}");
        }
        assert!(name_fits("ÜBER*", "übersicht"));
    }
}
