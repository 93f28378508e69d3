use std::path::{Path, PathBuf};

use cellreplay::{Aspect, Error, Games, Reader, Result, Verdict};
use clap::Args;
use serde::Serialize;

use super::flags::in_flags;
use super::folders::compare_folders;
use super::json::JsonFile;
use super::pictures::PictureFlags;
use super::{Exit, console};
use crate::model::wording::{escaped, shell_word};

/// Compare two workbooks, two folders of them, or two games frame by frame
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  cellreplay diff game.xlsx game.xlsx
  cellreplay diff old.xlsx new.xlsx -o diff.xlsx -o diff.html
  cellreplay diff old.xlsx new.xlsx --compare values,formulas --ignore 'Sales!A1' --tolerance 1e-6")]
pub(super) struct Diff {
    /// The file or folder to compare with
    old: PathBuf,
    /// The file or folder that may have changed
    #[arg(required_unless_present = "git")]
    new: Option<PathBuf>,
    /// The rest of git's arguments
    #[arg(hide = true, requires = "git")]
    of_git: Vec<PathBuf>,
    /// Work as git's diff program: take its arguments in place of OLD and NEW, and exit with 0
    #[arg(long, conflicts_with_all = ["output", "json"])]
    git: bool,
    #[command(flatten)]
    flags: DiffFlags,
    /// Also draw old and new side by side in this .xlsx or .html, or sum them up in this .md; may be repeated
    #[arg(short, long, value_name = "FILE")]
    output: Vec<PathBuf>,
    /// Replace a workbook even if another program made it or saved it last
    #[arg(long)]
    force: bool,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pictures: PictureFlags,
}

/// What is compared. Of these flags, only `ignore` applies to games.
#[derive(Debug, Args)]
pub(super) struct DiffFlags {
    /// What to compare, with commas between: values, fills, formulas, formats, layout, objects,
    /// settings, other, or all [default: all]
    #[arg(long, value_name = "ASPECTS", value_delimiter = ',', value_parser = aspects)]
    compare: Vec<&'static [Aspect]>,
    /// Compare all but these aspects, such as other
    #[arg(long, value_name = "ASPECTS", value_delimiter = ',')]
    skip: Vec<Aspect>,
    /// Leave out a sheet, cells or a game's figure, such as Log, 'Sales!A1', '*!C:D' or score; may be repeated
    #[arg(long, value_name = "PLACE")]
    ignore: Vec<String>,
    /// Match a sheet's rows by these columns, in any order, such as 'Sales!A' or '*!A:B'; may be repeated
    #[arg(long, value_name = "COLUMNS")]
    key: Vec<String>,
    /// Leave what this regular expression matches out of texts and the names of sheets; may be repeated
    #[arg(long, value_name = "PATTERN")]
    ignore_text: Vec<String>,
    /// Take two numbers as equal if they are at most this far apart, such as 0.005 or 0.001%
    #[arg(long, value_name = "NUMBER", allow_hyphen_values = true, value_parser = tolerance)]
    tolerance: Option<(f64, &'static str)>,
}

/// The number, and its percent sign if it has one.
fn tolerance(text: &str) -> Result<(f64, &'static str)> {
    let (number, sign) = text.strip_suffix('%').map_or((text, ""), |number| (number, "%"));
    let number = number
        .trim()
        .parse()
        .map_err(|_| Error::new("expected a number, such as 0.005 or 0.001%"))?;
    Ok((number, sign))
}

fn aspects(name: &str) -> Result<&'static [Aspect]> {
    if name.eq_ignore_ascii_case("all") {
        return Ok(Aspect::ALL);
    }
    let aspect: Aspect = name.parse()?;
    Ok(Aspect::ALL.chunks(1).find(|one| *one == [aspect]).unwrap_or_default())
}

impl DiffFlags {
    /// The flags again, each after a space, for a command that is to compare in the same way.
    pub(super) fn in_words(&self) -> String {
        let names = |aspects: &[Aspect]| {
            aspects.iter().map(ToString::to_string).collect::<Vec<_>>().join(",")
        };
        let aspects = [("compare", names(&self.compare.concat())), ("skip", names(&self.skip))];
        let lists =
            [("ignore", &self.ignore), ("key", &self.key), ("ignore-text", &self.ignore_text)];
        let lists = lists
            .into_iter()
            .flat_map(|(flag, values)| values.iter().map(move |value| (flag, value.clone())));
        let tolerance =
            self.tolerance.map(|(number, sign)| ("tolerance", format!("{number}{sign}")));
        let flags = aspects
            .into_iter()
            .filter(|(_, names)| !names.is_empty())
            .chain(lists)
            .chain(tolerance);
        let in_words = |(flag, value): (&str, String)| {
            let joint = if value.starts_with('-') { '=' } else { ' ' };
            format!(" --{flag}{joint}{}", shell_word(&value))
        };
        flags.map(in_words).collect()
    }

    /// How to see the aspects that differ and were left out, if there are any.
    fn advice<'a>(&self, verdicts: impl IntoIterator<Item = &'a Verdict>) -> &'static str {
        match verdicts.into_iter().any(|verdict| !verdict.also_differing().is_empty()) {
            false => "",
            true if self.skip.is_empty() => " (`--compare all` shows more)",
            true => " (leave out `--skip` to see more)",
        }
    }

    /// `diff` with each option that was given.
    pub(super) fn apply(&self, mut diff: cellreplay::Diff) -> cellreplay::Diff {
        if !self.compare.is_empty() {
            diff = diff.aspects(&self.compare.concat());
        }
        diff = match self.tolerance {
            Some((percent, "%")) => diff.tolerance_percent(percent),
            Some((distance, _)) => diff.tolerance(distance),
            None => diff,
        };
        diff = self.key.iter().fold(diff, cellreplay::Diff::key);
        diff = self.ignore_text.iter().fold(diff, |diff, pattern| diff.ignore_text(pattern));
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
        let diff = self.flags.apply(cellreplay::Diff::new().force(self.force));
        let diff = self.output.iter().fold(diff, cellreplay::Diff::output);
        let reader = self.pictures.apply(Reader::new(games));
        let Some(new) = self.new.as_ref().filter(|_| !self.git) else {
            return self.run_for_git(diff, &reader);
        };
        if !self.old.is_dir() && !new.is_dir() {
            let verdict = diff.compare_with(&reader, &self.old, new)?;
            self.print(new, &verdict, &(verdict.to_string() + self.flags.advice([&verdict])))?;
            return Ok(Exit::unless(!verdict.passed()));
        }
        if self.pictures.are_given() {
            return Err(Error::new(
                "other programs' pictures are compared in two files, not folders",
            ));
        }
        let verdict = compare_folders(&diff, &reader, [&self.old, new])?;
        let (difference_count, text) =
            (verdict.difference_count(), verdict.to_text() + self.flags.advice(verdict.verdicts()));
        let mut exit = Exit::unless(difference_count > 0);
        for error in verdict.files.iter().filter_map(|(_, outcome)| outcome.as_ref().err()) {
            console::error(in_flags(error));
            exit = Exit::Trouble;
        }
        let workbooks =
            verdict.files.into_iter().map(|(name, outcome)| JsonFile::new(name, outcome)).collect();
        self.print(
            new,
            JsonFolders { ok: exit == Exit::Success, difference_count, workbooks },
            &text,
        )
        .map(|()| exit)
    }

    /// Git shows no further file once its diff program fails, so what goes wrong is part of the report.
    fn run_for_git(&self, mut diff: cellreplay::Diff, reader: &Reader<'_>) -> Result<Exit> {
        diff.stays_in_volume = true;
        let rest: Vec<&PathBuf> = self.new.iter().chain(&self.of_git).collect();
        let name = escaped(&self.old.to_string_lossy());
        // Each side is a file, its hash and its mode. A renamed file has its new name and a note too.
        let (files, title) = match rest[..] {
            [] => {
                return console::say(format!("== {name} is not merged\n")).map(|()| Exit::Success);
            }
            [old, _, _, new, _, _] => ([old, new], name.clone()),
            [old, _, _, new, _, _, renamed] | [old, _, _, new, _, _, renamed, _] => {
                ([old, new], format!("{} (was {name})", escaped(&renamed.to_string_lossy())))
            }
            _ => {
                return Err(Error::new(
                    "--git takes the 1, 7 or 9 arguments that git gives its diff program",
                ));
            }
        };
        let text = match diff.compare_with(reader, files[0], files[1]) {
            Ok(verdict) => verdict.to_string() + self.flags.advice([&verdict]),
            Err(error) => {
                let side = usize::from(error.place().file.as_ref() != Some(files[0]));
                let side_name = ["the old file", "the new file"][side];
                let cause = in_flags(&error).replace(&*files[side].to_string_lossy(), side_name);
                format!("It could not be compared: {cause}")
            }
        };
        console::say(format!("== {title}\n{text}\n")).map(|()| Exit::Success)
    }

    fn print(&self, new: &Path, verdict: impl Serialize, text: &str) -> Result<()> {
        let [old, new] = [&*self.old, new].map(|path| path.display().to_string());
        if self.json { console::json(&JsonDiff { old, new, verdict }) } else { console::say(text) }
    }
}
