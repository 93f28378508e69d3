//! Results as the XML that CI systems read.

use std::io;
use std::path::{Path, PathBuf};

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::Exit;
use crate::jobs::files::{Replaces, check_target, write_file};
use crate::model::error::{InFile, Result};

/// A report that is being filled in.
pub(super) struct JunitReport {
    path: PathBuf,
    name: String,
    /// Each case's name, its exit status, and what is wrong with it.
    cases: Vec<(String, Exit, String)>,
}

impl JunitReport {
    /// Refuses a `path` that can't be written, holds a file that is no XML, or is `protected`.
    pub(super) fn new<'a>(
        path: &Path,
        name: &str,
        protected: impl Iterator<Item = &'a Path>,
    ) -> Result<Self> {
        check_target(path, Replaces::Report, &protected.collect::<Vec<_>>())?;
        Ok(Self { path: path.into(), name: legal(name), cases: Vec::new() })
    }

    /// The first line of `problem` is its headline. A success has none.
    pub(super) fn add(&mut self, name: &str, exit: Exit, problem: &str) {
        self.cases.push((legal(name), exit, legal(problem)));
    }

    /// Writes the file, whole or not at all.
    pub(super) fn save(self) -> Result<()> {
        let mut xml = Writer::new_with_indent(Vec::new(), b' ', 4);
        self.write(&mut xml).in_file(&self.path)?;
        write_file(&self.path, Replaces::Report, &xml.into_inner())
    }

    fn write(&self, xml: &mut Writer<Vec<u8>>) -> io::Result<()> {
        let count =
            |wanted| self.cases.iter().filter(|(_, exit, _)| *exit == wanted).count().to_string();
        let (tests, failures, errors) =
            (self.cases.len().to_string(), count(Exit::Difference), count(Exit::Trouble));
        let totals = [
            ("name", &*self.name),
            ("tests", &tests),
            ("failures", &failures),
            ("errors", &errors),
        ];
        xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
        xml.create_element("testsuites").with_attributes(totals).write_inner_content(|xml| {
            let suite = xml.create_element("testsuite").with_attributes(totals);
            suite.write_inner_content(|xml| self.write_cases(xml)).map(drop)
        })?;
        Ok(())
    }

    fn write_cases(&self, xml: &mut Writer<Vec<u8>>) -> io::Result<()> {
        for (name, exit, problem) in &self.cases {
            let case = xml
                .create_element("testcase")
                .with_attributes([("name", &**name), ("classname", &self.name)]);
            if *exit == Exit::Success {
                case.write_empty()?;
                continue;
            }
            case.write_inner_content(|xml| {
                xml.create_element(if *exit == Exit::Trouble { "error" } else { "failure" })
                    .with_attribute(("message", problem.lines().next().unwrap_or_default()))
                    .write_text_content(BytesText::new(problem))
                    .map(drop)
            })?;
        }
        Ok(())
    }
}

/// XML can't hold these characters even when they are escaped.
fn legal(text: &str) -> String {
    text.replace(
        |c: char| (c.is_control() && c != '\n') || matches!(c, '\u{fffe}' | '\u{ffff}'),
        " ",
    )
}
