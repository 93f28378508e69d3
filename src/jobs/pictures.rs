//! Reading the sheets of anyone's workbook as frames.

use super::referee::{Hearing, with_named_tiles};
use super::simulation::Simulation;
use crate::engine::Games;
use crate::formats::capture::{self, Choices, ExpectedBoard};
use crate::model::error::{Error, ErrorKind, InFile, Result};
use crate::model::origin::{Origin, UNNAMED_GAME};
use crate::model::progress::Progress;
use crate::model::recording::Recording;
use crate::script::Script;
use crate::sheet::Workbook;

/// What a reader was told of the pictures in a file.
#[derive(Clone, Debug, Default)]
pub(crate) struct PictureOptions {
    pub hearing: Hearing,
    pub choices: Choices,
}

impl PictureOptions {
    pub(super) fn are_given(&self) -> bool {
        let Hearing { game, rules, steps } = &self.hearing;
        game.is_some() || rules.is_some() || steps.is_some() || !self.choices.is_empty()
    }

    /// Whether these options say nothing, or only what `origin` says.
    pub(super) fn allow(&self, origin: &Origin) -> bool {
        let agrees = |given: &Option<String>, own: &str| {
            given.as_ref().is_none_or(|given| given.eq_ignore_ascii_case(own))
        };
        self.choices.is_empty()
            && agrees(&self.hearing.game, &origin.game)
            && agrees(&self.hearing.rules, &origin.rules)
    }

    pub(super) fn check(&self) -> Result<()> {
        if self.hearing.rules.is_some() && self.hearing.game.is_none() {
            let error =
                Error::invalid("rules belong to a game").advising("name it with {}", &["game"]);
            return Err(error.at(|place| place.setting = Some("rules".into())));
        }
        self.choices.check()
    }

    pub(super) fn read(
        &self,
        mut workbook: Workbook,
        games: &Games,
        progress: &dyn Progress,
    ) -> Result<Recording> {
        let (origin, expected) = self.expected_game(games)?;
        let found = capture::find(&mut workbook, &self.choices, expected, progress)?;
        found.record(origin).and_then(|game| with_named_tiles(games, game)).in_file(workbook.path())
    }

    fn expected_game(&self, games: &Games) -> Result<(Origin, Option<ExpectedBoard>)> {
        let Some(game) = &self.hearing.game else {
            return Ok((Origin { game: UNNAMED_GAME.into(), ..Origin::default() }, None));
        };
        let start = |script: &Script| Simulation::new(games, script).start();
        let by_default = Script::default().set("game", game).set("seed", 0);
        let rules = self.hearing.rules.as_deref();
        let named =
            rules.iter().fold(by_default.clone(), |script, rules| script.set("rules", rules));
        // Rules such as `any` can only be judged by, so the default ones give the size.
        let (live, can_be_played) = match start(&named) {
            Err(error) if error.kind() == ErrorKind::UnknownGame => (start(&by_default)?, false),
            live => (live?, true),
        };
        let (layout, about) = (live.layout(), live.about());
        let expected = ExpectedBoard {
            rows: layout.board().rows(),
            columns: layout.board().columns(),
            is_well: layout.sheet.open_top,
        };
        let rules = rules
            .map(|rules| if can_be_played { about.rules.into() } else { rules.to_lowercase() });
        let origin = Origin {
            game: about.name.into(),
            rules: rules.unwrap_or_default(),
            ..Origin::default()
        };
        origin.check().map(|()| (origin, Some(expected)))
    }
}
