use std::cell::RefCell;
use std::path::{Path, PathBuf};

use cellreplay::{
    CaseReport, CaseStatus, Diff, Error, Games, Progress, Report, ReportEntry, Result,
    SnapshotSuite, Verdict,
};
use clap::{ArgGroup, Args};
use serde::Serialize;

use super::Exit;
use super::bar::Bar;
use super::console::{self, BAD, GOOD, NOTABLE, styled};
use super::diff::DiffFlags;
use super::flags::in_flags;
use super::json::{Later, OneByOne};
use super::junit::JunitReport;
use super::reports::{ReportFlags, by_cause};
use crate::model::wording::shell_path;

const ABOUT_ORPHANS: &str = "If your program no longer writes an output, delete its snapshot.";

/// Check scripts, or the files that your own program wrote, against their snapshots
#[derive(Debug, Args)]
#[command(group = ArgGroup::new("of_workbooks").multiple(true).requires("from")
    .args(["compare", "skip", "key", "ignore_text", "tolerance"]))]
#[command(after_help = "\
Examples:
  cellreplay test snapshots --accept
  cellreplay test snapshots
  cellreplay test snapshots tetris --junit report.xml
  cellreplay test expected --from outputs --accept
  cellreplay test expected --from outputs --diffs failures -o report.html -o report.md")]
pub(super) struct Test {
    /// The folder of the snapshots, NAME.xlsx, each beside its script, NAME.txt; or one script
    #[arg(value_name = "DIR")]
    path: PathBuf,
    /// Only the cases with this in their name
    filter: Option<String>,
    /// In place of scripts, check each workbook, JSON Lines file, fumen or replay in this folder
    #[arg(long, value_name = "OUTPUTS")]
    from: Option<PathBuf>,
    /// Write the snapshots that are missing or differ
    #[arg(long)]
    accept: bool,
    /// The layout of those snapshots [default: the script's, else the old snapshot's, else sheets]
    #[arg(long, value_parser = ["sheets", "player"], requires = "accept")]
    layout: Option<String>,
    #[command(flatten)]
    flags: DiffFlags,
    /// For each output that fails, write the workbook of `diff -o` to this folder
    #[arg(long, value_name = "DIR", requires = "from")]
    diffs: Option<PathBuf>,
    #[command(flatten)]
    reports: ReportFlags,
    /// Also write a JUnit report
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Let --accept beside a script, and --diffs, replace a workbook that may hold someone's work
    #[arg(long)]
    force: bool,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

/// What is kept of the cases so far. Their reports are printed and dropped as they come.
struct Tally<'a> {
    exit: Exit,
    /// How many cases have each status, in the order that the statuses first came.
    counts: Vec<(&'static str, usize)>,
    junit: Option<JunitReport>,
    report: Report,
    /// Where that goes, until it is saved.
    report_files: &'a [PathBuf],
}

#[derive(Serialize)]
struct JsonRun<'a, C, O> {
    cases: C,
    ok: O,
    orphans: &'a [String],
}

#[derive(Serialize)]
struct JsonCase {
    name: String,
    #[serde(flatten)]
    source: JsonSource,
    snapshot: String,
    status: &'static str,
    message: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    verdict: Option<Box<Verdict>>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum JsonSource {
    Script(String),
    Output(String),
}

impl Test {
    pub(super) fn run(&self, games: &Games) -> Result<Exit> {
        let suite = match &self.from {
            Some(outputs) => SnapshotSuite::of_outputs(games, &self.path, outputs)?,
            None => SnapshotSuite::find(games, &self.path)?,
        };
        let name = self.path.to_string_lossy();
        let junit = self.junit.as_ref().map(|path| JunitReport::new(path, &name, suite.files()));
        let tally = RefCell::new(Tally {
            exit: Exit::Success,
            counts: Vec::new(),
            junit: junit.transpose()?,
            report: Report::new(&format!("Tests of {name}")),
            report_files: &self.reports.output,
        });
        self.reports.check(suite.files().chain(self.junit.as_deref()))?;
        let suite = self.configure(suite)?;

        let reports = suite.run().map(|report| {
            let complaint = self.complaint(&report);
            tally.borrow_mut().add(&report, complaint.as_deref(), self.entry(&report));
            (report, complaint)
        });
        // Orphans are listed by themselves, whether they fail or not.
        let mut reports =
            reports.filter(|(report, _)| !matches!(report.status, CaseStatus::Orphan));
        let orphans: Vec<String> =
            suite.orphans().iter().map(|path| path.display().to_string()).collect();
        if self.json {
            let cases = reports.by_ref().map(|(report, complaint)| self.to_json(report, complaint));
            let ok = Later(|| tally.borrow_mut().finish() == Exit::Success);
            console::json(&JsonRun { cases: OneByOne(cases.into()), ok, orphans: &orphans })?;
            // The exit status is for all the cases, even if the reader has left.
            reports.for_each(drop);
            return Ok(tally.borrow_mut().finish());
        }
        let bar = Bar::new();
        bar.begin("testing", Some(suite.case_count() as u64));
        for (report, complaint) in reports {
            bar.advance(1);
            bar.hidden_while(|| console::say(to_text(&report, complaint.as_deref())))?;
        }
        bar.clear();
        let mut tally = tally.borrow_mut();
        let (exit, source) =
            (tally.finish(), if self.from.is_some() { "output" } else { "script" });
        for orphan in orphans {
            console::say(format!("{} {orphan} has no {source}", styled(NOTABLE, "orphan")))?;
        }
        if tally.counts.iter().any(|&(word, _)| word == CaseStatus::Orphan.word()) {
            console::say(ABOUT_ORPHANS)?;
        }
        let counts: Vec<_> =
            tally.counts.iter().map(|(word, count)| format!("{count} {word}")).collect();
        console::say(by_cause(&tally.report) + &counts.join(", ")).map(|()| exit)
    }

    fn configure<'a>(&self, mut suite: SnapshotSuite<'a>) -> Result<SnapshotSuite<'a>> {
        let mut which = String::new();
        if let Some(filter) = &self.filter {
            suite = suite.filter(filter);
            which = format!(" with `{filter}` in their name");
        }
        if suite.case_count() == 0 {
            let path = self.from.as_ref().unwrap_or(&self.path).display();
            let case = match self.from {
                Some(_) => "a workbook, a .jsonl file, a fumen or a replay",
                None => "a script, NAME.txt, or with --from a file that your own program wrote",
            };
            return Err(Error::new(format!("{path}: found no cases{which}; a case is {case}")));
        }
        if let Some(layout) = &self.layout {
            suite = suite.layout(layout);
        }
        if let Some(folder) = &self.diffs {
            suite = suite.draw_failures(folder)?;
        }
        suite = suite.diff(self.flags.apply(Diff::new())).force(self.force);
        Ok(if self.accept { suite.accept() } else { suite })
    }

    /// What is wrong and what to run next, unless all is well.
    fn complaint(&self, report: &CaseReport) -> Option<String> {
        let problem = match &report.status {
            CaseStatus::Broken(error) => in_flags(error),
            _ => report.problem()?,
        };
        let advice = self.advice(report).map(|(words, command)| format!("{words}: {command}"));
        Some(format!("{problem}\n{}", advice.as_deref().unwrap_or(ABOUT_ORPHANS)))
    }

    fn entry(&self, report: &CaseReport) -> ReportEntry {
        let entry = match &report.status {
            CaseStatus::Broken(error) => ReportEntry::broken(&report.name, &in_flags(error)),
            _ => report.into(),
        };
        self.advice(report)
            .into_iter()
            .fold(entry, |entry, (words, command)| entry.advising(&words, &command))
    }

    /// What to do about a case, and the command for that.
    fn advice(&self, report: &CaseReport) -> Option<(String, String)> {
        let source = shell_path(&report.source);
        let (again, subject) = if self.from.is_some() {
            let folder = report.snapshot.parent().unwrap_or(Path::new("."));
            (format!("cellreplay test {} --from {source}", shell_path(folder)), "new output")
        } else {
            (format!("cellreplay test {source}"), "script's game")
        };
        let again = again + &self.flags.in_words();
        let words = match &report.status {
            CaseStatus::Passed | CaseStatus::Accepted | CaseStatus::Orphan => return None,
            CaseStatus::Broken(_) => return Some(("Mend that, then".into(), again)),
            CaseStatus::Missing => "To make it".into(),
            _ if report.has_failed_expectation => {
                format!("Mend the `expect` in {}, then", report.source.display())
            }
            _ => format!("If the {subject} is right"),
        };
        Some((words, again + " --accept"))
    }

    fn to_json(&self, report: CaseReport, message: Option<String>) -> JsonCase {
        let source = report.source.display().to_string();
        JsonCase {
            name: report.name,
            source: if self.from.is_some() {
                JsonSource::Output(source)
            } else {
                JsonSource::Script(source)
            },
            snapshot: report.snapshot.display().to_string(),
            status: report.status.word(),
            message,
            verdict: if let CaseStatus::Failed(verdict) = report.status {
                Some(verdict)
            } else {
                None
            },
        }
    }
}

impl Tally<'_> {
    fn add(&mut self, report: &CaseReport, complaint: Option<&str>, entry: ReportEntry) {
        self.report.add(entry);
        let exit = match report.status {
            CaseStatus::Passed | CaseStatus::Accepted => Exit::Success,
            CaseStatus::Broken(_) => Exit::Trouble,
            _ => Exit::Difference,
        };
        self.exit = self.exit.max(exit);
        let word = report.status.word();
        match self.counts.iter_mut().find(|(known, _)| *known == word) {
            Some((_, count)) => *count += 1,
            None => self.counts.push((word, 1)),
        }
        if let Some(junit) = &mut self.junit {
            junit.add(&report.name, exit, complaint.unwrap_or_default());
        }
    }

    /// Saves the reports. The results have been printed by now, so a failure is reported beside them.
    fn finish(&mut self) -> Exit {
        let junit = self.junit.take().map_or(Ok(()), JunitReport::save);
        let pages = self.report.save(std::mem::take(&mut self.report_files));
        for error in [junit, pages].into_iter().filter_map(Result::err) {
            console::error(error);
            self.exit = Exit::Trouble;
        }
        self.exit
    }
}

fn to_text(report: &CaseReport, complaint: Option<&str>) -> String {
    let word = report.status.word();
    match complaint {
        Some(complaint) => {
            format!("{} {}\n{complaint}\n", styled(BAD, &word.to_uppercase()), report.name)
        }
        None => format!("{} {}", styled(GOOD, word), report.name),
    }
}
