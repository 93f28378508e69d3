//! An outside game can be played in a workbook, and the faults of its formulas are caught.

use cellreplay::formulas::{Number, SheetRules, Text};
use cellreplay::{
    About, Ending, ErrorKind, Frame, Game, Games, Layout, Playable, Result, Script, Setup, Tile,
};

use crate::{assert_has, panic_of};

const SOUND: u8 = 0;
const WALKS_THROUGH_THE_WALL: u8 = 1;
const NEVER_ENDS: u8 = 2;
const NO_FIGURE: u8 = 3;
const LONG_TEXT: u8 = 4;
const DEEP: u8 = 5;
const LONG: u8 = 6;
const BORROWS_A_STEP: u8 = 7;
const KEY_TWICE: u8 = 8;

/// A dot that walks along five cells, and wins at the last.
struct Walk<const FAULT: u8>(i64);

impl<const FAULT: u8> Game for Walk<FAULT> {
    type Input = i64;
    type View = i64;

    fn about() -> About {
        About::new("walk")
    }

    fn start(_: &Setup) -> Result<Self> {
        Ok(Self(1))
    }

    fn layout(&self) -> Layout {
        Layout::new(1, 5, [Tile::new(".", "empty"), Tile::new("o", "dot").fill(0xFFFF00)])
            .figure("Place")
    }

    fn parse(word: &str) -> Option<i64> {
        word.parse().ok().filter(|step: &i64| step.abs() == 1)
    }

    fn legal(_: &i64) -> Vec<i64> {
        vec![-1, 1]
    }

    fn play(&mut self, step: i64) {
        self.0 = (self.0 + step).max(1);
    }

    fn frame(&self) -> Frame {
        Frame::new((1..=5).map(|place| u8::from(place == self.0)).collect()).figures([self.0])
    }

    fn view(&self) -> &i64 {
        &self.0
    }

    fn score(&self) -> i64 {
        self.0
    }

    fn ending(&self) -> Option<Ending> {
        (self.0 == 5).then_some(Ending::Won)
    }

    fn sheet_rules(&self) -> Option<SheetRules> {
        let keys = [("a", "-1"), (if FAULT == KEY_TWICE { "da" } else { "d" }, "1")];
        let (mut rules, key) = SheetRules::keys(&keys);
        let (place, next_place) = rules.carry_number("place", self.0);
        let tried = rules.step("tried", &place + key.choose([-1, 1]));
        let place = rules.update(
            next_place,
            match FAULT {
                WALKS_THROUGH_THE_WALL => tried,
                DEEP => (0..64).fold(tried, |inner, _| inner / 1),
                LONG => (0..300).fold(tried, |sum, _| sum + &place),
                BORROWS_A_STEP => {
                    let (mut other, _) = SheetRules::keys(&keys);
                    (0..9).fold(Number::from(0), |step, _| other.step("other", step))
                }
                _ => tried.exceeds(0).pick(&tried, &place),
            },
        );
        rules.end_when(place.is(if FAULT == NEVER_ENDS { 6 } else { 5 }));
        let empty = ".".repeat(if FAULT == LONG_TEXT { 256 } else { 5 });
        rules.show_cells(".o", Text::from(&*empty).with_part(&place, 1, "o"));
        if FAULT != NO_FIGURE {
            rules.show_figure(place);
        }
        Some(rules)
    }
}

fn walk<const FAULT: u8>() -> Games {
    Games::default().with::<Walk<FAULT>>()
}

#[test]
fn an_outside_game_gets_a_workbook_to_play_in() {
    let (games, folder) = (walk::<SOUND>(), tempfile::tempdir().unwrap());
    games.assert_conformance();
    let path = folder.path().join("walk.xlsx");
    Playable::new(&games, &crate::script("game: walk\n1 1")).unwrap().save(&path).unwrap();
    assert_has(
        &games.verify(&path).unwrap().to_string(),
        "3 frames match; seed 0, from frame 2, 0 inputs typed, unfinished, place 3",
    );
    assert_eq!(Games::built_in().verify(&path).unwrap_err().kind(), ErrorKind::UnknownGame);
}

#[test]
fn the_conformance_suite_finds_formulas_that_play_otherwise() {
    fn check<const FAULT: u8>() {
        walk::<FAULT>().assert_conformance();
    }
    assert_has(
        &panic_of(check::<WALKS_THROUGH_THE_WALL>),
        "for the cells they give an error, and the game has \"o....\"",
    );
    assert_has(
        &panic_of(check::<NEVER_ENDS>),
        "for the game's end they give 0, and the game has 1, after typing: ",
    );
}

#[test]
fn formulas_that_excel_would_refuse_are_not_written() {
    for (games, cause) in [
        (walk::<NO_FIGURE>(), "once for each figure"),
        (walk::<LONG_TEXT>(), "in `show_cells`, a text in it passes Excel's limit of 255"),
        (walk::<DEEP>(), "in `place`, it passes Excel's limit of 64 nested"),
        (walk::<LONG>(), "Excel's limit of 8,192"),
        (walk::<BORROWS_A_STEP>(), "a step of other rules"),
        (walk::<KEY_TWICE>(), "come once"),
    ] {
        let error = Playable::new(&games, &Script::new("walk")).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::FaultyGame);
        assert_has(error.message(), cause);
    }
}
