//! What every game must satisfy, checked by playing it.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use super::diff::diff;
use super::simulation::Simulation;
use crate::engine::Games;
use crate::engine::about::About;
use crate::engine::{Driver, GameInstance, Rules, TypedGame};
use crate::formats::workbook::read::Book;
use crate::model::error::{Error, InFile, Result, require};
use crate::model::frame::Frame;
use crate::model::reading::frames_of;
use crate::script::{Script, Setup};

const SEEDS: [u64; 3] = [0, 1, u64::MAX];
const FRAMES: u32 = 120;
const MOVES_BEFORE_TYPING: usize = 25;

impl Games {
    /// Plays every game with each of its players and with its settings varied. It checks that the
    /// game is deterministic, that its inputs print and parse back, that its recorded script gives
    /// the same frames, that any formulas play as it does, and that its workbooks read back as they
    /// were written.
    ///
    /// # Panics
    /// With the fault, and a script that shows it.
    #[track_caller]
    pub fn assert_conformance(&self) {
        assert!(!self.0.is_empty(), "there is no game to check");
        for rules in &self.0 {
            for (script, with_workbooks) in scripts_to_try(rules) {
                if let Err(fault) = self.conform(&script, with_workbooks) {
                    panic!("{fault}\nThe script:\n{script}");
                }
            }
        }
    }

    fn conform(&self, text: &str, with_workbooks: bool) -> Result<()> {
        let script = Script::from_text(text)?;
        let (frames, recorded) = self.play_checking_inputs(&script)?;
        self.require_same(&frames, &script, "when the game is played again")?;
        let recorded_script = Script::from_text(&recorded)?;
        self.require_same(&frames, &recorded_script, "when the recorded script is replayed")?;
        self.check_sheet_rules(&script)?;
        if with_workbooks {
            let folder = tempfile::tempdir().in_file(&std::env::temp_dir())?;
            let [sheets, player] =
                ["sheets.xlsx", "player.xlsx"].map(|name| folder.path().join(name));
            self.write_and_read(&format!("{text}max-sheets: 50\n"), &sheets, &frames)?;
            self.write_and_read(&format!("{text}layout: player\n"), &player, &frames)?;
            let verdict = diff(sheets, player)?;
            require(verdict.passed(), || format!("the two layouts differ:\n{verdict}"))?;
        }
        Ok(())
    }

    /// Random moves are typed from the start, and again after a few of the player's.
    fn check_sheet_rules(&self, script: &Script) -> Result<()> {
        for moves_before in [0, MOVES_BEFORE_TYPING] {
            let mut game = Simulation::new(self, script).start()?;
            let mut rng = game.driver.game.setup.player_rng();
            for _ in 0..moves_before {
                game.let_player_move()?;
            }
            if game.ending().is_none()
                && let Some(game) = TypedGame::new(game)?
            {
                game.check_formulas(&mut rng)?;
            }
        }
        Ok(())
    }

    /// The frames and the recorded script.
    fn play_checking_inputs(&self, script: &Script) -> Result<(Vec<Frame>, String)> {
        let mut driver = Driver::new(GameInstance::new(self, script, None)?, script.steps.clone())?;
        for word in driver.game.about.inputs {
            require(driver.game.session.spelling(word).is_some(), || {
                format!("`{word}` is listed as an input, but does not parse")
            })?;
        }
        let mut frames = vec![driver.latest.clone()];
        loop {
            if let Some(word) = driver.game.session.misread_input() {
                return Err(Error::new(format!(
                    "the input that prints as `{word}` does not parse back"
                )));
            }
            let Some(frame) = driver.next_by_player()? else { break };
            frames.push(frame);
        }
        driver.player_fault.take().map_or(Ok(()), Err)?;
        Ok((frames, driver.recorded_script()?))
    }

    fn require_same(&self, frames: &[Frame], script: &Script, when: &str) -> Result<()> {
        let again: Vec<Frame> =
            Simulation::new(self, script).run()?.frames().collect::<Result<_>>()?;
        let same = frames.iter().zip(&again).take_while(|(a, b)| a == b).count();
        require(frames == again, || format!("frame {same} differs {when}"))
    }

    fn write_and_read(&self, script: &str, path: &Path, frames: &[Frame]) -> Result<()> {
        self.simulate(script, path)?;
        let mut book = Book::open(path)?;
        let layout = book.layout.clone();
        let content = |frame: &Frame| {
            (
                frame.number,
                frame.cells.iter().map(|&tile| layout.code(tile)).collect::<String>(),
                frame.figures.clone(),
            )
        };
        let read: Vec<_> = frames_of(book.readings(0..=u32::MAX)?)
            .map(|frame| Ok(content(&frame?)))
            .collect::<Result<_>>()?;
        require(read.into_iter().eq(frames.iter().map(content)), || {
            "the workbook's cells are not the game's frames".into()
        })?;
        let verdict = self.verify(path)?;
        require(verdict.passed(), || format!("the workbook does not verify:\n{verdict}"))
    }
}

/// Each script, and whether to write it as workbooks too.
fn scripts_to_try(rules: &Rules) -> Vec<(String, bool)> {
    let About { name, rules: rules_name, players, examples, .. } = rules.about;
    let script = |player: &str, seed: u64, settings: &str| {
        format!(
            "game: {name}\nrules: {rules_name}\nseed: {seed}\nplayer: {player}\nmax-frames: {FRAMES}\n{settings}\n"
        )
    };
    let mut scripts = Vec::new();
    for player in players.iter().chain(&["random"]) {
        scripts.extend(SEEDS.map(|seed| (script(player, seed, ""), seed == SEEDS[0])));
    }
    let default_player = players.first().unwrap_or(&"random");
    for settings in examples.iter().map(ToString::to_string).chain(varied_settings(rules)) {
        scripts.push((script(default_player, SEEDS[1], &settings), false));
    }
    scripts
}

/// A few lines for the goal, and for each number, choice and switch that the game reads.
fn varied_settings(rules: &Rules) -> Vec<String> {
    let lines = Arc::new(Mutex::new(Vec::new()));
    // A game that fails to start is reported when it is played.
    let _ = (rules.start)(&Setup { valid_lines: Some(Arc::clone(&lines)), ..Setup::default() });
    let mut lines = lines.lock().unwrap_or_else(PoisonError::into_inner).clone();
    // A game may refuse a value that is in range, for what its other settings are.
    lines.retain(|line| {
        Script::from_text(line).and_then(|script| (rules.start)(&script.setup)).is_ok()
    });
    lines.extend(
        rules
            .about
            .goal
            .iter()
            .flat_map(|goal| [0, 1].map(|score| format!("{}: {score}", goal.setting))),
    );
    lines
}
