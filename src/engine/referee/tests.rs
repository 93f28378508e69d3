//! The search, on a game that hides a number until its third picture.

use super::ruling::judge;
use super::{Next, Purpose, Referee, Request};
use crate::model::error::{ErrorKind, Result};
use crate::model::frame::Frame;
use crate::model::layout::{Layout, Tile};
use crate::model::progress::Quiet;
use crate::model::recording::Recording;

/// What only a thorough search adds to the hidden number.
const UNLIKELY: i64 = 1_000_000;

/// Its figure is 0, then 1, then 2 more than a number under `GUESSES`.
struct Secret<const GUESSES: i64>;

impl<const GUESSES: i64> Referee for Secret<GUESSES> {
    /// How many steps were made, and the hidden number.
    type State = (i64, i64);

    fn readings(_: &Recording) -> Result<Vec<Self>> {
        Ok(vec![Self])
    }

    fn tiles(&self) -> Vec<Tile> {
        vec![Tile::new(".", "empty")]
    }

    fn tile(&self, _: u8) -> u8 {
        0
    }

    /// The figure's sign may be a smudge.
    fn variants(&self, picture: Frame) -> Vec<Frame> {
        vec![picture.clone(), picture.clone().figures([picture.figures[0].abs()])]
    }

    fn states(&self, _: &Frame, _: &[(i64, i64)]) -> Vec<(i64, i64)> {
        (0..GUESSES).map(|hidden| (0, hidden)).collect()
    }

    fn steps(&self, &(made, hidden): &(i64, i64), next: &mut Next<(i64, i64)>) {
        next.last_input((made + 1, hidden));
        if made == 0 && next.is_thorough() {
            next.last_input((1, hidden + UNLIKELY));
        }
    }

    fn draw(&self, &(made, hidden): &(i64, i64), picture: &Frame) -> Frame {
        picture.clone().figures([if made < 2 { made } else { made + hidden }])
    }
}

/// The numbers of the illegal frames.
fn illegal<R: Referee>(figures: [i64; 3]) -> Result<Vec<u32>> {
    let layout = Layout::new(1, 1, [Tile::new(".", "empty")]).figure("Number");
    let frames = figures.map(|figure| Frame::new(vec![0]).figures([figure]));
    let recording = Recording::from_frames("secret", &layout, frames)?;
    let ruling = judge::<R>(&recording, Request { steps: None, purpose: Purpose::Report }, &Quiet)?;
    Ok(ruling.illegal.iter().map(|step| step.found.number).collect())
}

#[test]
fn a_step_may_lead_to_any_variant_of_a_picture() {
    assert_eq!(illegal::<Secret<1>>([0, -1, 2]).unwrap(), [0_u32; 0]);
    assert_eq!(illegal::<Secret<1>>([0, -1, -3]).unwrap(), [2]);
}

#[test]
fn an_unlikely_step_is_found_though_a_likely_one_showed_its_picture() {
    assert_eq!(illegal::<Secret<1>>([0, 1, 2 + UNLIKELY]).unwrap(), [0_u32; 0]);
}

#[test]
fn too_many_states_can_still_prove_a_game_legal_but_never_illegal() {
    assert_eq!(illegal::<Secret<30_000>>([0, 1, 2]).unwrap(), [0_u32; 0]);
    let error = illegal::<Secret<30_000>>([0, 1, 2 + 29_999]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit, "{error}");
}

#[test]
fn there_is_no_verdict_if_only_the_thorough_search_has_too_many_states() {
    let error = illegal::<Secret<20_000>>([0, 1, 2 + 19_999 + UNLIKELY]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit, "{error}");
}
