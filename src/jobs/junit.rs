//! Results as the XML that CI systems read.

use std::path::{Path, PathBuf};

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::files::{Replaces, check_target, write_file};
use crate::model::error::{Error, Result};

/// A JUnit report that is being filled in, for a CI system to show.
///
/// ```
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("report.xml");
/// let mut report = cellreplay::JunitReport::new(&path, "snapshots", [])?;
/// report.add_pass("tetris");
/// report.add_failure("memory", "Frame 3, B2 differs");
/// report.save()?;
/// assert!(std::fs::read_to_string(&path).unwrap().contains(r#"tests="2" "#));
/// # Ok::<(), cellreplay::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct JunitReport {
    path: PathBuf,
    suite: TestSuite,
}

impl JunitReport {
    /// An empty report on the tests called `name`, which is to go to `path`.
    ///
    /// # Errors
    /// If `path` can't be written, holds a file that is no XML, or is one of the `protected` files.
    pub fn new<'a>(
        path: impl AsRef<Path>,
        name: &str,
        protected: impl IntoIterator<Item = &'a Path>,
    ) -> Result<Self> {
        check_target(path.as_ref(), Replaces::Report, &Vec::from_iter(protected))?;
        Ok(Self { path: path.as_ref().into(), suite: TestSuite::new(legal(name)) })
    }

    /// Adds a case that passed.
    pub fn add_pass(&mut self, name: &str) {
        self.add(name, TestCaseStatus::success());
    }

    /// Adds a case that found a difference. The first line of `text` is its headline.
    pub fn add_failure(&mut self, name: &str, text: &str) {
        self.add(name, problem(NonSuccessKind::Failure, text));
    }

    /// Adds a case that could not be checked.
    pub fn add_error(&mut self, name: &str, text: &str) {
        self.add(name, problem(NonSuccessKind::Error, text));
    }

    fn add(&mut self, name: &str, status: TestCaseStatus) {
        let mut case = TestCase::new(legal(name), status);
        case.set_classname(self.suite.name.clone());
        self.suite.add_test_case(case);
    }

    /// Writes the file, whole or not at all.
    pub fn save(self) -> Result<()> {
        let mut report = Report::new(self.suite.name.clone());
        report.add_test_suite(self.suite);
        let xml = report.to_string().map_err(|cause| Error::new(cause.to_string()))?;
        write_file(&self.path, Replaces::Report, xml.as_bytes())
    }
}

fn problem(kind: NonSuccessKind, text: &str) -> TestCaseStatus {
    let text = legal(text);
    let mut status = TestCaseStatus::non_success(kind);
    status.set_message(text.lines().next().unwrap_or_default()).set_description(&text);
    status
}

/// XML can't hold these characters even when they are escaped.
fn legal(text: &str) -> String {
    text.replace(
        |c: char| (c.is_control() && c != '\n') || matches!(c, '\u{fffe}' | '\u{ffff}'),
        " ",
    )
}
