//! Faults in an outside game are caught.

use cellreplay::ErrorKind;

use crate::lamp::{
    FORGETS_WIDTH, FORGETS_WIRING, LOOKALIKES, MISPRINTED, MISRECORDS_WIDTH, OFF_LAYOUT, RANDOM,
    SOUND, lamp,
};
use crate::{assert_has, panic_of};

#[test]
fn the_conformance_suite_finds_each_fault_of_a_game() {
    fn check<const FAULT: u8>() {
        lamp::<FAULT>().assert_conformance();
    }
    check::<SOUND>();
    assert_has(&panic_of(check::<RANDOM>), "differs when the game is played again");
    assert_has(&panic_of(check::<MISPRINTED>), "does not parse back");
    assert_has(&panic_of(check::<OFF_LAYOUT>), "does not fit its game's layout");
    assert_has(&panic_of(check::<LOOKALIKES>), "look the same");
    assert_has(&panic_of(check::<FORGETS_WIDTH>), "loses `width`");
    assert_has(&panic_of(check::<FORGETS_WIRING>), "loses `wiring`");
    assert_has(&panic_of(check::<MISRECORDS_WIDTH>), "loses `width`");
}

#[test]
fn a_game_whose_record_loses_a_setting_is_not_written() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("lamp.xlsx");
    for (games, setting) in [
        (lamp::<FORGETS_WIDTH>(), "width: 3"),
        (lamp::<MISRECORDS_WIDTH>(), "width: 3"),
        (lamp::<FORGETS_WIRING>(), "wiring: crossed"),
    ] {
        let error = games.simulate(&format!("game: lamp\n{setting}\n1 0"), &path).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::FaultyGame, "{error}");
        assert!(!path.exists());
    }
}

#[test]
fn a_record_may_leave_out_a_setting_that_has_its_default() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("lamp.xlsx");
    let games = lamp::<FORGETS_WIDTH>();
    games.simulate("game: lamp\nwidth: 1\nwiring: CROSSED\n1 0", &path).unwrap();
    assert!(games.verify(&path).unwrap().passed());
}

#[test]
fn every_built_in_game_conforms() {
    cellreplay::Games::built_in().assert_conformance();
}
