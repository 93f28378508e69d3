//! Ranking a piece's drops: by their features, and for `best` by what can follow them.

use std::cmp::Reverse;

use cellreplay::{Result, Setup};
use fearless_simd::Level;

use super::drops::{Drop, MAX_DROPS, Stack, drops};
use super::lanes::{best_drop, score_drops};
use super::settings::search_width;
use super::weights::{BEST, PUBLISHED, SCALE, Weights};
use crate::games::tetris::piece::Piece;

/// For at most how many of its drops `best` tries the pieces that may come next.
const SEARCHED_DROPS: usize = 6;
/// The search looks one piece ahead, and then two. A drop stays in for each of these rounds if it is
/// this close to the best so far, in percent of the sum of the weights' sizes.
const MARGINS: [i32; 2] = [65, 10];
/// How much each of the seven pieces that may come counts, from the most awkward one on. Games are
/// lost to bad luck, so a plain mean would be too bold.
const CAUTION: [i64; 7] = [4, 3, 2, 1, 1, 1, 1];
/// The score of a next piece that fits nowhere: far below that of any board that play reaches.
const DEATH: i32 = -5_000 * SCALE;

pub(crate) struct Evaluator {
    weights: Weights,
    /// 1 is no search.
    searched_drops: usize,
    level: Level,
}

impl Evaluator {
    /// The player called `name`, with any `weights` from `setup`.
    pub(crate) fn named(name: &str, setup: &Setup) -> Result<Option<Self>> {
        let best = search_width(name, setup, SEARCHED_DROPS, 1..=MAX_DROPS as u64)?;
        let published = PUBLISHED.into_iter().find(|profile| profile.name == name);
        let (profile, searched_drops) = match (best, published) {
            (Some(width), _) => (BEST, width),
            (None, Some(profile)) => (profile, 1),
            (None, None) => return Ok(None),
        };
        Ok(Some(Self { weights: profile.weights(setup)?, searched_drops, level: Level::new() }))
    }

    /// The first of [`Self::rank`], by its index among the piece's drops.
    pub(crate) fn choice(&self, stack: &Stack, piece: Piece) -> Option<usize> {
        let best = if self.searched_drops == 1 {
            best_drop(self.level, stack, piece, &self.weights)
        } else {
            self.rank(stack, piece).next()
        };
        best.map(|(index, _)| index)
    }

    /// The drops that fit, from the best down: the index of each, and its score.
    pub(super) fn rank(&self, stack: &Stack, piece: Piece) -> impl Iterator<Item = (usize, i32)> {
        let mut ranked = score_drops(self.level, stack, piece, &self.weights).ranked();
        let mut leaders: Vec<_> = ranked.by_ref().take(self.searched_drops).collect();
        let weights_size: i32 = self.weights.factors.iter().map(|factor| factor.abs()).sum();
        let mut contenders = &mut leaders[..];
        for (margin, pieces) in MARGINS.into_iter().zip(1..) {
            let Some(&(_, best)) = contenders.first() else { break };
            let least = best - weights_size * margin / 100;
            let close = contenders.partition_point(|&(_, score)| score >= least);
            if close == 1 {
                break;
            }
            contenders = &mut contenders[..close];
            for (index, score) in &mut *contenders {
                *score = self.outlook(stack, &drops(piece)[*index], pieces);
            }
            contenders.sort_by_key(|&(_, score)| Reverse(score));
        }
        leaders.into_iter().chain(ranked)
    }

    /// The score to expect from `drop` and so many more `pieces`, each in its best place.
    fn outlook(&self, stack: &Stack, drop: &Drop, pieces: u32) -> i32 {
        let placed = stack.place(drop);
        let mut outcomes = Piece::ALL.map(|piece| {
            match best_drop(self.level, &placed.stack, piece, &self.weights) {
                None => DEATH,
                Some((_, score)) if pieces == 1 => score,
                Some((index, _)) => self.outlook(&placed.stack, &drops(piece)[index], pieces - 1),
            }
        });
        outcomes.sort_unstable();
        let total: i64 =
            outcomes.iter().zip(CAUTION).map(|(&score, share)| i64::from(score) * share).sum();
        // The later boards show part of what this drop did, so its own features count half.
        let [landing, eroded, ..] = self.weights.factors;
        let own = i32::midpoint(landing * placed.landing_height, eroded * placed.eroded_cells);
        own + (total / CAUTION.iter().sum::<i64>()) as i32
    }
}
