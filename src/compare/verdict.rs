//! The outcome of any check.

use std::collections::BTreeMap;

use serde::Serialize;

use super::clip::Clip;
use super::frames::ComparedFrames;
use crate::model::capture::Capture;
use crate::model::difference::Difference;
use crate::model::differences::Differences;
use crate::model::recording::{Outcome, Recording};
use crate::model::wording::counted;
use crate::sheet::aspect::Aspect;
use crate::sheet::compare::ComparedSheets;

/// What a comparison found. It displays as a report that leads with the first difference.
///
/// ```
/// # let folder = tempfile::tempdir().unwrap();
/// # let [old, new] = ["old.xlsx", "new.xlsx"].map(|name| folder.path().join(name));
/// use cellreplay::{DifferenceKind, Games};
///
/// let games = Games::built_in();
/// games.simulate("game: tetris\npieces: I\nleft", &old)?;
/// games.simulate("game: tetris\npieces: I\nright", &new)?;
///
/// let verdict = cellreplay::diff(&old, &new)?;
/// assert_eq!((verdict.difference_count(), verdict.differing(), verdict.compared()), (4, 1, 2));
/// let first = &verdict.differences()[0];
/// assert_eq!((first.kind(), first.frame()), (DifferenceKind::Cell, Some(1)));
/// assert_eq!(first.expected().and_then(|old| old.tile()), Some("I"));
/// assert_eq!(verdict.to_json()["differences"][0]["cell"], "D2");
/// # Ok::<(), cellreplay::Error>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[must_use = "a verdict may be a failure"]
pub struct Verdict {
    #[serde(flatten)]
    pub(crate) differences: Differences,
    #[serde(flatten)]
    pub(crate) subject: Subject,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) checked: Option<Checked>,
    #[serde(rename = "played", skip_serializing_if = "Option::is_none")]
    pub(crate) typed: Option<Box<TypedMoves>>,
    pub(crate) remarks: Vec<String>,
}

/// What a verdict is on, with what only a verdict of that kind has.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub(crate) enum Subject {
    Frames(ComparedFrames),
    Sheets(ComparedSheets),
    Steps(Box<JudgedSteps>),
    Match {
        games: Vec<ReplayedGame>,
    },
    /// A whole file, whose cells were not looked at.
    File {},
}

/// The referee's part of a verdict. Each of the differences has its step.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct JudgedSteps {
    pub frames: u64,
    pub game: &'static str,
    pub rules: &'static str,
    /// How a game that is legal under `any` stands to the named rules.
    #[serde(flatten)]
    pub named: Option<NamedRules>,
    /// The sheet's row, from 0, of the top of the board.
    #[serde(skip)]
    pub first_row: usize,
    /// What a legal game has shown.
    pub seen: Vec<String>,
    pub unchecked: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub capture: Option<Capture>,
    /// The pictures around the first illegal steps, beside the nearest legal ones.
    #[serde(skip)]
    pub clip: Option<Clip>,
}

/// Which named rules a game fits.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct NamedRules {
    pub fits: Vec<&'static str>,
    /// There, if it fits none.
    pub departs: Option<Departure>,
    /// The same as a clause, such as ``it also fits the `classic` rules``.
    #[serde(skip)]
    pub in_words: String,
}

/// The first step that is illegal under the named rules that a game keeps to longest.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Departure {
    pub rules: &'static str,
    pub frame: u32,
    pub sheet: Option<String>,
    pub message: String,
}

/// One game of a match, played again from its keys.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct ReplayedGame {
    pub round: usize,
    pub place: usize,
    pub player: String,
    /// Whether the keys lead to the recorded result.
    pub ok: bool,
    /// What the keys lead to, by name.
    pub figures: BTreeMap<&'static str, i64>,
}

/// What the moves that were typed in a workbook come to, whatever it shows.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct TypedMoves {
    moves: usize,
    result: Outcome,
    figures: BTreeMap<String, i64>,
    /// The script that they go on from.
    pub start: String,
    /// Such as `seed 7, 40 inputs typed, game over, score 20`.
    #[serde(skip)]
    pub in_words: String,
}

impl TypedMoves {
    /// `origin` says in a few words what the script `start` has.
    pub(crate) fn new(game: &Recording, moves: usize, start: String, origin: &str) -> Self {
        Self {
            moves,
            result: game.outcome,
            figures: game.layout.figure_names().zip(game.end.figures.iter().copied()).collect(),
            start,
            in_words: format!("{origin}, {} typed, {}", counted(moves, "input"), game.result()),
        }
    }
}

/// What a game was checked against, and so how much a pass says. In JSON it is `checked`, in lower
/// case. It displays as the words that a verdict uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Checked {
    /// A script was played again, and must give the same frames.
    Script,
    /// Each frame must be able to follow the last under the rules.
    Rules,
    /// A replay's keys were played again, and must lead to its recorded result.
    Result,
    /// The moves in a workbook were played again. It must show their result, and its formulas must
    /// be as they were written.
    Moves,
    /// The cells must show the frames that were imported. No rules were applied.
    Copy,
}

impl Verdict {
    pub(crate) fn new(differences: Differences, subject: Subject) -> Self {
        Self { differences, subject, checked: None, typed: None, remarks: Vec::new() }
    }

    /// Whether nothing differs.
    pub fn passed(&self) -> bool {
        self.differences.count == 0
    }

    /// The first 1,000 differences, and then the first of each further cause, in the order of the
    /// frames or sheets.
    pub fn differences(&self) -> &[Difference] {
        &self.differences.listed
    }

    /// How many differences there are, listed or not.
    pub fn difference_count(&self) -> u64 {
        self.differences.count
    }

    /// How many frames were compared, or sheets if the workbooks are no games, or games of a match.
    /// One that only one side has is counted too.
    pub fn compared(&self) -> u64 {
        match &self.subject {
            Subject::Frames(compared) => compared.frames,
            Subject::Steps(judged) => judged.frames,
            Subject::Sheets(compared) => compared.sheets,
            Subject::Match { games } => games.len() as u64,
            Subject::File {} => 1,
        }
    }

    /// How many of those that were [`compared`](Self::compared) differ.
    pub fn differing(&self) -> u64 {
        match &self.subject {
            Subject::Frames(compared) => compared.differing,
            Subject::Sheets(compared) => compared.differing,
            Subject::Match { games } => games.iter().filter(|game| !game.ok).count() as u64,
            Subject::Steps(_) | Subject::File {} => self.differences.count,
        }
    }

    /// The aspects in which two ordinary workbooks differ, but which were not to be compared.
    pub fn also_differing(&self) -> &[Aspect] {
        if let Subject::Sheets(compared) = &self.subject { &compared.also_differing } else { &[] }
    }

    /// What a game was checked against. A comparison of two files has none.
    pub fn checked(&self) -> Option<Checked> {
        self.checked
    }

    /// What the referee does not vouch for, each in a few words. One of the
    /// [`remarks`](Self::remarks) says the same.
    pub fn unchecked(&self) -> &[String] {
        if let Subject::Steps(judged) = &self.subject { &judged.unchecked } else { &[] }
    }

    /// What a reader should know that is no difference, such as what could not be compared.
    pub fn remarks(&self) -> &[String] {
        &self.remarks
    }

    /// The verdict as the commands print it with `--json`.
    pub fn to_json(&self) -> serde_json::Value {
        serde_json::json!(self)
    }
}
