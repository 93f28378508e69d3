use std::path::PathBuf;

use cellreplay::{Aspect, Error, Games, Reader, Result, Verdict};
use clap::Args;
use serde::Serialize;

use super::flags::in_flags;
use super::folders::compare_folders;
use super::json::JsonFile;
use super::pictures::PictureFlags;
use super::{Exit, console};

/// Compare two workbooks, two folders of them, or two games frame by frame
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  cellreplay diff game.xlsx game.xlsx
  cellreplay diff old.xlsx new.xlsx -o diff.xlsx
  cellreplay diff old.xlsx new.xlsx --compare values,formulas --ignore 'Sales!A1' --tolerance 1e-6")]
pub(super) struct Diff {
    /// The file or folder to compare with
    old: PathBuf,
    /// The file or folder that may have changed
    new: PathBuf,
    #[command(flatten)]
    flags: DiffFlags,
    /// Also write a workbook that lists the differences and draws old and new side by side
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace a workbook even if another program made it or saved it last
    #[arg(long)]
    force: bool,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pictures: PictureFlags,
}

/// What is compared in two workbooks that are no games.
#[derive(Debug, Args)]
pub(super) struct DiffFlags {
    /// What to compare, with commas between: values, fills, formulas, formats, layout, objects,
    /// settings, other, or all [default: all]
    #[arg(long, value_name = "ASPECTS", value_delimiter = ',', value_parser = aspects)]
    compare: Vec<&'static [Aspect]>,
    /// Compare all but these aspects, such as other
    #[arg(long, value_name = "ASPECTS", value_delimiter = ',')]
    skip: Vec<Aspect>,
    /// Leave out a sheet or cells, such as Log, 'Sales!A1' or '*!C:D'; may be repeated
    #[arg(long, value_name = "PLACE")]
    ignore: Vec<String>,
    /// Take two numbers as equal if they are at most this far apart
    #[arg(long, value_name = "NUMBER", allow_negative_numbers = true)]
    tolerance: Option<f64>,
}

fn aspects(name: &str) -> Result<&'static [Aspect]> {
    if name.eq_ignore_ascii_case("all") {
        return Ok(Aspect::ALL);
    }
    let aspect: Aspect = name.parse()?;
    Ok(Aspect::ALL.chunks(1).find(|one| *one == [aspect]).unwrap_or_default())
}

impl DiffFlags {
    /// `diff` with each option that was given.
    pub(super) fn apply(&self, mut diff: cellreplay::Diff) -> cellreplay::Diff {
        if !self.compare.is_empty() {
            diff = diff.aspects(&self.compare.concat());
        }
        if let Some(tolerance) = self.tolerance {
            diff = diff.tolerance(tolerance);
        }
        self.ignore.iter().fold(diff.skip(&self.skip), cellreplay::Diff::ignore)
    }
}

#[derive(Serialize)]
struct JsonDiff<T> {
    old: String,
    new: String,
    #[serde(flatten)]
    verdict: T,
}

#[derive(Serialize)]
struct JsonFolders {
    ok: bool,
    difference_count: u64,
    workbooks: Vec<JsonFile>,
}

impl Diff {
    pub(super) fn run(&self, games: &Games) -> Result<Exit> {
        let mut diff = self.flags.apply(cellreplay::Diff::new().force(self.force));
        if let Some(path) = &self.output {
            diff = diff.output(path);
        }
        let reader = self.pictures.apply(Reader::new(games));
        if !self.old.is_dir() && !self.new.is_dir() {
            let verdict = diff.compare_with(&reader, &self.old, &self.new)?;
            self.print(&verdict, &(verdict.to_string() + advice([&verdict])))?;
            return Ok(Exit::unless(!verdict.passed()));
        }
        if self.pictures.are_given() {
            return Err(Error::new(
                "other programs' pictures are compared in two files, not folders",
            ));
        }
        let verdict = compare_folders(&diff, &reader, [&self.old, &self.new])?;
        let (difference_count, text) =
            (verdict.difference_count(), verdict.to_text() + advice(verdict.verdicts()));
        let mut exit = Exit::unless(difference_count > 0);
        for error in verdict.0.iter().filter_map(|(_, outcome)| outcome.as_ref().err()) {
            console::error(in_flags(error));
            exit = Exit::Trouble;
        }
        let workbooks =
            verdict.0.into_iter().map(|(name, outcome)| JsonFile::new(name, outcome)).collect();
        self.print(JsonFolders { ok: exit == Exit::Success, difference_count, workbooks }, &text)
            .map(|()| exit)
    }

    fn print(&self, verdict: impl Serialize, text: &str) -> Result<()> {
        let [old, new] = [&self.old, &self.new].map(|path| path.display().to_string());
        if self.json { console::json(&JsonDiff { old, new, verdict }) } else { console::say(text) }
    }
}

fn advice<'a>(verdicts: impl IntoIterator<Item = &'a Verdict>) -> &'static str {
    let has_more = verdicts.into_iter().any(|verdict| !verdict.also_differing().is_empty());
    if has_more { " (`--compare all` shows more)" } else { "" }
}
