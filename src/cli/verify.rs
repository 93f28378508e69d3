use std::collections::HashSet;
use std::path::{Path, PathBuf};

use cellreplay::{
    Error, ErrorKind, Games, Reader, Report, ReportEntry, Result, Script, Steps, Verdict,
    Verification,
};
use clap::{Args, ValueEnum};
use serde::Serialize;

use super::Exit;
use super::bar::Bar;
use super::console::{self, BAD, GOOD, styled};
use super::flags::{MatchFlags, in_flags};
use super::json::JsonFile;
use super::junit::JunitReport;
use super::pictures::PictureFlags;
use super::reports::{ReportFlags, by_cause};
use super::verdict_table::Table;
use crate::formats::workbook::names::{first_volume_path, volume_path};
use crate::jobs::files::files_below;
use crate::jobs::open::{Kind, Opened, is_comparable};
use crate::model::wording::{counted, escaped};

/// Check that a game's cells show what its script or its rules give
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  cellreplay verify game.xlsx
  cellreplay verify run.xlsx --script run.txt
  cellreplay verify old.xlsx new.xlsx --game tetris --range 0..9
  cellreplay verify game.xlsx --game tetris --rules classic -o report.html")]
pub(super) struct Verify {
    /// Workbooks and TETR.IO replays, with --game any files of frames, or folders of them; a set of volumes is checked once
    #[arg(value_name = "BOOK", required = true)]
    books: Vec<PathBuf>,
    /// Replay this script in place of the workbook's own; `-` is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["game", "area", "figure", "sheet"])]
    script: Option<PathBuf>,
    /// Check only the frames from A to B; either may be left out
    #[arg(long, value_name = "A..B")]
    range: Option<String>,
    /// With --game: how often the game was recorded [default: input]
    #[arg(long, value_enum, requires = "game")]
    steps: Option<StepsFlag>,
    #[command(flatten)]
    of_match: MatchFlags,
    #[command(flatten)]
    reports: ReportFlags,
    /// Also write a JUnit report
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pictures: PictureFlags,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub(super) enum StepsFlag {
    /// A picture for each input
    Input,
    /// A picture for each turn at least
    Turn,
}

impl From<StepsFlag> for Steps {
    fn from(flag: StepsFlag) -> Self {
        match flag {
            StepsFlag::Input => Self::Input,
            StepsFlag::Turn => Self::Turn,
        }
    }
}

#[derive(Serialize)]
struct JsonRun {
    ok: bool,
    workbooks: Vec<JsonFile>,
}

impl Verify {
    pub(super) fn run(&self, games: &Games) -> Result<Exit> {
        let verification = self.verification(games)?;
        let books = self.files(games)?;
        let inputs = books.iter().chain(&self.script).map(PathBuf::as_path);
        self.reports.check(inputs.clone().chain(self.junit.as_deref()))?;
        let more = if self.books.len() > 1 { " and more" } else { "" };
        let mut report = Report::new(&format!("Check of {}{more}", self.books[0].display()));
        let junit = self.junit.as_ref().map(|path| JunitReport::new(path, "verify", inputs));
        let mut junit = junit.transpose()?;
        // A later volume is checked along with its first, so it waits for that.
        let named: HashSet<&PathBuf> = books.iter().collect();
        let (later, paths): (Vec<_>, Vec<_>) = books.iter().partition(|path| {
            first_volume_path(path).is_some_and(|(first, _)| named.contains(&first))
        });
        let has_folder = books != self.books;
        let is_table =
            (has_folder || (self.pictures.game.is_some() && books.len() > 1)) && !self.json;
        let (mut table, mut workbooks) = (Table::new(&books), Vec::new());
        let mut worst = Exit::Success;
        let mut done = HashSet::new();
        for path in paths.into_iter().chain(later) {
            let Some((name, outcome)) = check_once(&verification, path, &mut done) else {
                continue;
            };
            let exit =
                outcome.as_ref().map_or(Exit::Trouble, |verdict| Exit::unless(!verdict.passed()));
            worst = worst.max(exit);
            let text = outcome.as_ref().map_or_else(in_flags, Verdict::to_string);
            if let Some(junit) = &mut junit {
                junit.add(&name, exit, &text);
            }
            report.add(match &outcome {
                Ok(verdict) => ReportEntry::new(&name, verdict),
                Err(error) if error.kind() == ErrorKind::Undecided => {
                    ReportEntry::without_verdict(&name, "unsure", &text).failing("no verdict")
                }
                Err(_) => ReportEntry::broken(&name, &text),
            });
            let line = table.line(&name, &outcome);
            match exit {
                _ if is_table => console::say(line)?,
                Exit::Trouble => console::error(text),
                _ if self.json => {}
                Exit::Success => console::say(format!("{name}: {}, {text}", styled(GOOD, "ok")))?,
                Exit::Difference => {
                    console::say(format!("{name}: {}\n{text}", styled(BAD, "FAILED")))?;
                }
            }
            if self.json {
                workbooks.push(JsonFile::new(name, outcome));
            }
        }
        let causes = by_cause(&report);
        if is_table {
            console::say(format!("\n{causes}{}", table.foot()))?;
        } else if self.json {
            console::json(&JsonRun { ok: worst == Exit::Success, workbooks })?;
        } else if !causes.is_empty() {
            console::say(causes.trim_end())?;
        }
        junit.map_or(Ok(()), JunitReport::save)?;
        if books.len() > 1 || worst == Exit::Success {
            report.notes = table.totals().lines().map(String::from).collect();
        }
        report.save(&self.reports.output)?;
        Ok(worst)
    }

    /// The files that were named, and those in and below each folder that may hold a game.
    fn files(&self, games: &Games) -> Result<Vec<PathBuf>> {
        let mut files = Vec::new();
        for path in &self.books {
            if !path.is_dir() {
                files.push(path.clone());
                continue;
            }
            let (found, others): (Vec<_>, Vec<_>) =
                files_below(path)?.into_iter().partition(|file| is_comparable(file, games));
            if found.is_empty() {
                return Err(Error::in_file(
                    path,
                    "this folder has no workbook or other file of frames",
                ));
            }
            if let Some(first) = others.first() {
                let (count, first) =
                    (counted(others.len(), "file"), escaped(&first.to_string_lossy()));
                console::note(format!("left out {count} of other kinds, such as {first}"));
            }
            files.extend(found);
        }
        Ok(files)
    }

    fn verification<'a>(&self, games: &'a Games) -> Result<Verification<'a>> {
        let reader = self.of_match.apply(self.pictures.apply(Reader::new(games)));
        let mut verification = Verification::new(games).reader(reader);
        if let Some(path) = &self.script {
            verification = verification.script(Script::read(path)?);
        }
        if let Some(range) = &self.range {
            verification = verification.range(range);
        }
        if let Some(steps) = self.steps {
            verification = verification.steps(steps.into());
        }
        Ok(verification)
    }
}

/// The name of what `path` stands for, and its verdict, unless it is among the files that are `done`.
fn check_once(
    verification: &Verification<'_>,
    path: &Path,
    done: &mut HashSet<PathBuf>,
) -> Option<(String, Result<Verdict>)> {
    let mut is_new = |path: &Path| done.insert(path.canonicalize().unwrap_or_else(|_| path.into()));
    if !is_new(path) {
        return None;
    }
    let (bar, mut name) = (Bar::new(), path.display().to_string());
    let verification = verification.clone().progress(&bar);
    let file = verification.reader.open(&path.into());
    let is_later =
        matches!(&file, Ok(Opened { kind: Kind::Ours(book), .. }) if book.manifest.volume > 1);
    let file = file.and_then(Opened::into_first_volume);
    if let Ok(Opened { kind: Kind::Ours(book), .. }) = &file {
        if is_later {
            name = book.path().display().to_string();
            if !is_new(book.path()) {
                return None;
            }
        }
        let first = book.path_of_set();
        for volume in (2..=book.manifest.volumes)
            .map(|number| volume_path(&first, number))
            .take_while(|path| path.exists())
        {
            is_new(&volume);
        }
    }
    Some((name, file.and_then(|file| verification.check_opened(file))))
}
