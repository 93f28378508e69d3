use std::path::PathBuf;

use cellreplay::{Aspect, Error, Games, Reader, Result, Verdict};
use clap::Args;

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
    /// What to compare, with commas between: values, fills, formulas, formats, layout, or all
    /// [default: all]
    #[arg(long, value_name = "ASPECTS", value_delimiter = ',', value_parser = aspects)]
    compare: Vec<&'static [Aspect]>,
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
        self.ignore.iter().fold(diff, cellreplay::Diff::ignore)
    }
}

impl Diff {
    pub(super) fn run(&self, games: &Games) -> Result<Exit> {
        let diff = self.output.iter().fold(
            self.flags.apply(cellreplay::Diff::new().games(games).force(self.force)),
            cellreplay::Diff::output,
        );
        if self.old.is_dir() || self.new.is_dir() {
            return self.compare_folders(&diff);
        }
        let verdict = if self.pictures.are_given() {
            diff.compare_games(&self.pictures.apply(Reader::new(games)), &self.old, &self.new)?
        } else {
            diff.compare(&self.old, &self.new)?
        };
        self.print(verdict.to_json(), &verdict.to_string(), [&verdict])?;
        Ok(Exit::unless(!verdict.passed()))
    }

    fn compare_folders(&self, diff: &cellreplay::Diff) -> Result<Exit> {
        if self.pictures.are_given() {
            return Err(Error::new(
                "other programs' pictures are compared in two files, not folders",
            ));
        }
        let verdict = diff.compare_folders(&self.old, &self.new)?;
        let errors: Vec<Error> = verdict.files().filter_map(|(_, outcome)| outcome.err()).collect();
        errors.iter().for_each(console::error);
        let verdicts = verdict.files().filter_map(|(_, outcome)| outcome.ok());
        self.print(verdict.to_json(), &verdict.to_string(), verdicts)?;
        Ok(if errors.is_empty() { Exit::unless(!verdict.passed()) } else { Exit::Trouble })
    }

    fn print<'a>(
        &self,
        mut json: serde_json::Value,
        text: &str,
        verdicts: impl IntoIterator<Item = &'a Verdict>,
    ) -> Result<()> {
        if self.json {
            json["old"] = self.old.to_string_lossy().into();
            json["new"] = self.new.to_string_lossy().into();
            return console::json(&json);
        }
        let has_more = verdicts.into_iter().any(|verdict| !verdict.also_differing().is_empty());
        let advice = if has_more { " (`--compare all` shows more)" } else { "" };
        console::say(format!("{text}{advice}"))
    }
}
