//! What a placed piece earns: its name, its attack and its points.

use std::fmt;

use crate::games::tetris::guideline::Spin;
use crate::games::tetris::piece::Piece;
use crate::games::tetris::tetrio::rules::AttackRules;

/// What a placed piece did, whatever came before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LockedPiece {
    pub piece: Piece,
    pub spin: Spin,
    /// 0 to 4.
    pub rows: u32,
    pub clears_garbage: bool,
    pub clears_all: bool,
}

impl LockedPiece {
    pub(crate) fn is_difficult(self) -> bool {
        self.rows == 4 || (self.rows > 0 && self.spin != Spin::None)
    }

    /// As players call it, such as `quad` or `mini S-spin double`.
    pub(crate) fn name(self) -> String {
        let rows = ["", "single", "double", "triple", "quad"][self.rows as usize];
        let name = match self.spin {
            Spin::None => rows.into(),
            Spin::Mini => format!("mini {}-spin {rows}", self.piece),
            Spin::Full => format!("{}-spin {rows}", self.piece),
        };
        name.trim_end().into()
    }
}

/// The clears that came just before.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Streaks {
    /// The pieces in a row that cleared rows.
    clears: u32,
    /// The quads and spins with no plain clear between them.
    difficult_clears: u32,
}

impl Streaks {
    pub(super) fn is_after_clear(self) -> bool {
        self.clears > 0
    }

    pub(super) fn add(&mut self, placement: LockedPiece, rules: &AttackRules) -> Clear {
        let mut clear = Clear { placement, combo: 0, back_to_back: 0, broken_chain: 0 };
        if placement.rows == 0 {
            self.clears = 0;
            return clear;
        }
        clear.combo = self.clears;
        self.clears += 1;
        if placement.clears_all && rules.all_clear_steps > 0 {
            self.difficult_clears = self.difficult_clears.saturating_add(rules.all_clear_steps);
        } else if placement.is_difficult() {
            self.difficult_clears = self.difficult_clears.saturating_add(1);
        } else {
            clear.broken_chain = std::mem::take(&mut self.difficult_clears);
        }
        clear.back_to_back = self.difficult_clears.saturating_sub(1);
        clear
    }
}

/// A placement with its place in the streaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Clear {
    pub placement: LockedPiece,
    /// Both count the steps after the first.
    pub combo: u32,
    pub back_to_back: u32,
    /// The difficult clears in the chain that this one ended.
    broken_chain: u32,
}

impl Clear {
    /// Before the level multiplies them.
    pub(super) fn points(self) -> i64 {
        let by_rows = match self.placement.spin {
            Spin::None => [0, 100, 300, 500, 800],
            Spin::Mini => [100, 200, 400, 800, 1600],
            Spin::Full => [400, 800, 1200, 1600, 2600],
        };
        let base = by_rows[self.placement.rows as usize];
        let chain = if self.back_to_back > 0 { base / 2 } else { 0 };
        let all_clear = if self.placement.clears_all { 3500 } else { 0 };
        base + chain + 50 * i64::from(self.combo) + all_clear
    }

    /// The rows of each attack that it sends, in their order. Some are 0.
    pub(super) fn attacks(self, rules: &AttackRules) -> [u32; 5] {
        let multiplied = |rows: f64| (rows * rules.multiplier.value) as u32;
        let surge = rules.surge.filter(|surge| self.broken_chain > surge.from_steps);
        let surge = surge
            .map_or(0, |surge| (self.broken_chain - surge.from_steps).saturating_add(surge.base));
        let surge = multiplied(surge.into());
        let third = (f64::from(surge) / 3.0).round() as u32;

        let LockedPiece { clears_garbage, clears_all, .. } = self.placement;
        let bonus = rules.garbage_bonus && clears_garbage && self.placement.is_difficult();
        let own = multiplied(self.strength(rules)).saturating_add(bonus.into());
        let all_clear = if clears_all { multiplied(rules.all_clear_rows) } else { 0 };
        [third, third, surge - 2 * third, own, all_clear]
    }

    fn strength(self, rules: &AttackRules) -> f64 {
        let by_rows = match self.placement.spin {
            Spin::None | Spin::Mini => [0.0, 0.0, 1.0, 2.0, 4.0],
            Spin::Full => [0.0, 2.0, 4.0, 6.0, 10.0],
        };
        let chain = match self.back_to_back {
            0 => 0.0,
            steps if steps > 1 && rules.chaining => {
                let level = (f64::from(steps) * 0.8).ln_1p();
                (1.0 + level).floor() + (1.0 + level.fract()) / 3.0
            }
            _ => 1.0,
        };
        let combo = f64::from(self.combo);
        let strength = (by_rows[self.placement.rows as usize] + chain) * (1.0 + 0.25 * combo);
        if self.combo > 1 { strength.max((combo * 1.25).ln_1p()) } else { strength }
    }
}

impl fmt::Display for Clear {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.placement.name())?;
        if self.placement.clears_all {
            f.write_str(", all clear")?;
        }
        if self.back_to_back > 0 {
            write!(f, ", back-to-back {}", self.back_to_back)?;
        }
        if self.combo > 0 {
            write!(f, ", combo {}", self.combo)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::tetris::tetrio::rules::Rules;

    /// The attacks and points of the last of these placements. A digit is so many rows cleared; an
    /// `s` or `m` after it makes it a spin or a mini, and an `a` an all clear.
    fn last_of(options: &str, placements: &str) -> (Vec<u32>, i64) {
        let (rules, mut streaks) = (Rules::of(options).attack, Streaks::default());
        let clears = placements.split_whitespace().map(|word| {
            let spin = match &word[1..] {
                "s" => Spin::Full,
                "m" => Spin::Mini,
                _ => Spin::None,
            };
            let (rows, clears_all) = (word[..1].parse().unwrap(), word.ends_with('a'));
            let placement =
                LockedPiece { piece: Piece::T, spin, rows, clears_garbage: false, clears_all };
            streaks.add(placement, &rules)
        });
        let clear = clears.fold(None, |_, clear| Some(clear)).unwrap();
        (clear.attacks(&rules).into_iter().filter(|&rows| rows > 0).collect(), clear.points())
    }

    #[test]
    fn back_to_back_lasts_until_a_plain_clear() {
        assert_eq!(last_of("", "4 0 2s"), (vec![5], 1800));
        assert_eq!(last_of("", "4 0 0s"), (vec![], 400));
        assert_eq!(last_of("", "4 0 1 0 2s"), (vec![4], 1200));
        assert_eq!(last_of("", "4 0 1m"), (vec![1], 300));
        // At the third step, ln(3.4) is 1.22, which adds 2.41.
        assert_eq!(last_of("b2bchaining=true", "4 0 4 0 4 0 4"), (vec![6], 1200));
    }

    #[test]
    fn a_combo_multiplies_an_attack_and_makes_one_of_singles() {
        assert_eq!(last_of("", "1 1 4"), (vec![6], 900));
        assert_eq!(last_of("", "1 1"), (vec![], 150));
        assert_eq!(last_of("", "1 1 1"), (vec![1], 200));
        assert_eq!(last_of("", "1 1 1 1 1 1 1"), (vec![2], 400));
    }

    #[test]
    fn a_long_chain_surges_in_three_parts_as_it_breaks() {
        let options = "b2bcharging=true b2bcharge_base=3";
        assert_eq!(last_of(options, &("4 0 ".repeat(4) + "2")).0, [1]);
        assert_eq!(last_of(options, &("4 0 ".repeat(6) + "2")).0, [2, 2, 1, 1]);
    }

    #[test]
    fn an_all_clear_may_keep_the_chain() {
        assert_eq!(last_of("allclear_b2b=1 allclear_garbage=5", "4 0 2a").0, [2, 5]);
        assert_eq!(last_of("", "4 0 2a").0, [1, 10]);
    }
}
