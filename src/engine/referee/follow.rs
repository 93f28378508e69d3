//! One pass over a recording, picture by picture.

use super::Referee;
use super::next::Steps;
use super::ruling::{IllegalStep, Request, Ruling};
use super::search::{Arrival, Gap, distinct};
use crate::model::error::{Error, Result};
use crate::model::frame::Frame;
use crate::model::limits::{ILLEGAL_IN_A_ROW, ILLEGAL_STEPS, REFEREE_STATES};
use crate::model::progress::Progress;
use crate::model::recording::Recording;
use crate::model::wording::grouped;

pub(super) fn follow<R: Referee>(
    referee: &R,
    recording: &Recording,
    request: Request,
    progress: &dyn Progress,
) -> Result<Ruling> {
    let looks = 0..recording.layout().tiles().len();
    let tiles: Vec<u8> = looks.map(|look| referee.tile(look as u8)).collect();
    let mut ruling =
        Ruling { tiles: referee.tiles(), unchecked: referee.unchecked(), ..Ruling::default() };
    let most_illegal = if request.stops_at_first { 1 } else { ILLEGAL_STEPS };
    let (mut states, mut in_a_row) = (Vec::new(), 0);
    // The latest picture, and its variants.
    let mut latest: Option<(Frame, Vec<Frame>)> = None;
    for frame in recording.frames() {
        let mut picture = frame?;
        picture.cells.iter_mut().for_each(|cell| *cell = tiles[usize::from(*cell)]);
        let after = variants(referee, &picture);
        progress.step(1)?;
        let mut illegal = None;
        match latest.take() {
            Some((last, _)) if last.cells == picture.cells && last.figures == picture.figures => {}
            Some((last, before)) if !states.is_empty() => {
                let skips = picture.number > last.number + 1;
                let steps = request.steps.unwrap_or(if skips { Steps::Turn } else { Steps::Input });
                ruling.took_turns |= steps == Steps::Turn;
                match (Gap { before: &before, after: &after, steps }).cross(referee, &states) {
                    Arrival::Legal(fitting) => (states, in_a_row) = (fitting, 0),
                    Arrival::Illegal(found, nearest) => {
                        let shown =
                            before.iter().find(|before| referee.fit(&states[0], before).is_some());
                        illegal = Some(IllegalStep {
                            before_and_nearest: Some([
                                shown.cloned().unwrap_or(last),
                                referee.draw(&nearest[0], found),
                            ]),
                            found: found.clone(),
                            foul: referee.explain(&states, &nearest[0], found),
                        });
                        // The nearest stay too, so that one spoiled picture is one fault.
                        let found: Vec<_> = after
                            .iter()
                            .flat_map(|found| referee.states(found, &nearest))
                            .collect();
                        states = distinct(found.into_iter().chain(nearest));
                    }
                    Arrival::Unknown if ruling.illegal.is_empty() => {
                        return Err(too_open(&picture));
                    }
                    Arrival::Unknown => break,
                }
            }
            _ => {
                states = distinct(after.iter().flat_map(|picture| {
                    let guesses = referee.states(picture, &[]).into_iter();
                    guesses.filter_map(|state| referee.fit(&state, picture))
                }));
                illegal = states.is_empty().then(|| IllegalStep {
                    before_and_nearest: None,
                    found: picture.clone(),
                    foul: None,
                });
            }
        }
        ruling.judged += 1;
        if let Some(step) = illegal {
            ruling.illegal.push(step);
            in_a_row += 1;
            if ruling.illegal.len() == most_illegal || in_a_row == ILLEGAL_IN_A_ROW {
                break;
            }
        }
        latest = Some((picture, after));
    }
    if request.wants_script && ruling.illegal.is_empty() {
        ruling.script = states.first().map(|last| referee.script(last));
    }
    Ok(ruling)
}

/// At least one variant of `picture`, each with its number.
fn variants<R: Referee>(referee: &R, picture: &Frame) -> Vec<Frame> {
    let mut variants = referee.variants(picture.clone());
    if variants.is_empty() {
        variants.push(picture.clone());
    }
    variants.iter_mut().for_each(|variant| variant.number = picture.number);
    variants
}

fn too_open(picture: &Frame) -> Error {
    let most = grouped(REFEREE_STATES);
    Error::limit(format!(
        "more than {most} states of the game may lead here, so there is no verdict"
    ))
    .in_frame(picture.number)
}
