//! Comparing the features of two sheets, or of two workbooks.

use std::borrow::Cow;

use indexmap::IndexMap;

use super::cells::AlignedSheets;
use super::findings::Findings;
use super::messages::{QUOTED_CHARS, kind_of};
use super::moves::{Home, Moves};
use super::partners::{Singles, outranked};
use crate::model::address::Area;
use crate::model::content::contrasted;
use crate::model::difference::Difference;
use crate::model::wording::{listed, shortened};
use crate::sheet::aspect::{Aspect, Aspects};
use crate::sheet::feature::{Fact, Feature, Place};
use crate::sheet::outline::Anchor;
use crate::sheet::stored::Stored;

/// How many of a feature's changed facts a message names.
const FACTS_NAMED: usize = 4;
/// Programs round the place of what floats over cells to their own pixels.
const NEAR_POINTS: [f32; 2] = [3.0; 2];

impl AlignedSheets<'_> {
    pub(super) fn compare_features(&self, findings: &mut Findings<'_>) {
        let sides = self.sides.each_ref().map(|sheet| &*sheet.features);
        compare_features(sides, Some(self), self.moves, findings);
    }
}

/// `sheets` are those that have the features, unless the workbooks do.
pub(super) fn compare_features(
    sides: [&[Feature]; 2],
    sheets: Option<&AlignedSheets<'_>>,
    moves: &Moves,
    findings: &mut Findings<'_>,
) {
    let comparer = Comparer { sheets, moves };
    let pair = sheets.map(AlignedSheets::pair);
    let mut singles = Singles([0, 1].map(|side| {
        sides[side].iter().filter(|feature| !comparer.is_ignored(side, feature)).collect()
    }));
    let area = |feature: &&Feature| feature.area();
    let by_content = |feature: &&Feature| Some(content_of(feature));
    let any = |_: &&Feature, _: &&Feature| true;

    let same = singles.take_pairs_in_place(pair, area, by_content, |old, new| {
        comparer.changes([old, new]).is_empty()
    });
    // What is left has changed. It is the same thing if it has kept its content, its place or its name.
    let mut pairs = singles.take_pairs(|_, feature| by_content(feature), any);
    pairs.extend(singles.take_pairs_in_place(
        pair,
        area,
        |it| Some((it.kind, it.name.clone())),
        any,
    ));
    let is_known = |feature: &Feature| !feature.kind.is_empty() && !feature.is_optional;
    pairs.extend(singles.take_pairs(
        |_, it| (is_known(it) && !it.name.is_empty()).then(|| (it.kind, it.name.clone())),
        any,
    ));
    pairs.extend(singles.take_pairs_in_place(
        pair,
        area,
        |it| is_known(it).then_some(it.kind),
        any,
    ));

    let floats = |feature: &Feature| matches!(feature.place, Place::Floating(_));
    pairs.extend(singles.take_pairs(|_, it| floats(it).then_some(it.kind), any));

    comparer.compare_layers(same.iter().chain(&pairs).copied(), findings);
    pairs.sort_by_key(|[_, new]| (new.aspect as u8, new.area()));
    for pair in pairs {
        findings.add(comparer.changes(pair), |aspects| comparer.changed(pair, aspects));
    }
    for (side, features) in singles.0.into_iter().enumerate() {
        for feature in features.into_iter().filter(|feature| !feature.is_optional) {
            let went_with_its_lines = sheets
                .zip(feature.area())
                .is_some_and(|(sheets, area)| sheets.is_in_displaced_lines(side, area));
            if !went_with_its_lines {
                findings.add(feature.aspect.into(), |_| comparer.only_on(side, feature));
            }
        }
    }
}

/// All of a feature that stays as it is when cells move.
fn content_of(feature: &Feature) -> (&'static str, Vec<String>, Option<Stored>) {
    let facts = feature.facts.iter().filter_map(|(_, fact)| match fact {
        Fact::Text(text) => Some(text.clone()),
        Fact::Words(words) if feature.area().is_some() => Some(words.to_string()),
        _ => None,
    });
    (feature.kind, facts.chain([feature.name.clone()]).collect(), feature.stored.clone())
}

struct Comparer<'a> {
    sheets: Option<&'a AlignedSheets<'a>>,
    moves: &'a Moves,
}

impl Comparer<'_> {
    fn is_ignored(&self, side: usize, feature: &Feature) -> bool {
        self.sheets.zip(feature.area()).is_some_and(|(sheets, area)| sheets.is_ignored(side, area))
    }

    /// Reports what went behind something that it overlaps.
    fn compare_layers<'f>(
        &self,
        pairs: impl Iterator<Item = [&'f Feature; 2]>,
        findings: &mut Findings<'_>,
    ) {
        let floating = pairs.filter_map(|pair| match pair.map(|feature| &feature.place) {
            [Place::Floating(old), Place::Floating(new)] => {
                Some((pair, (new.area, [old, new].map(|it| usize::MAX - it.layer))))
            }
            _ => None,
        });
        let (pairs, ranks): (Vec<_>, Vec<_>) = floating.unzip();
        for pair in outranked(&ranks, |_, _| true).into_iter().map(|index| pairs[index]) {
            let words = ["in front of another", "behind it"].map(String::from);
            findings.add(pair[1].aspect.into(), |aspects| {
                self.difference(
                    pair[1],
                    aspects,
                    &subject_of(pair[1]),
                    pair.map(Feature::area),
                    &words,
                )
            });
        }
    }

    fn changes(&self, pair: [&Feature; 2]) -> Aspects {
        let [old, new] = pair;
        let mut changes = self.change_of_place(pair);
        if old.name != new.name || !self.changed_facts(pair).is_empty() {
            changes = changes | new.aspect;
        }
        if old.stored == new.stored { changes } else { changes | Aspect::Other }
    }

    fn change_of_place(&self, [old, new]: [&Feature; 2]) -> Aspects {
        let aspect = new.aspect;
        let is_same = match (&old.place, &new.place) {
            (Place::Nowhere, Place::Nowhere) => true,
            (Place::Cells(old), Place::Cells(new)) => self.same_area([*old, *new]),
            (Place::Floating(old), Place::Floating(new)) => {
                return self.change_of_anchor([old, new], aspect);
            }
            _ => false,
        };
        if is_same { Aspects::NONE } else { aspect.into() }
    }

    fn change_of_anchor(&self, [old, new]: [&Anchor; 2], aspect: Aspect) -> Aspects {
        let are_within = |old: [f32; 2], new: [f32; 2], reach: [f32; 2]| {
            (0..2).all(|axis| (old[axis] - new[axis]).abs() < reach[axis])
        };
        let same_corner = |corner: usize| {
            let [(old_cell, old_offset), (new_cell, new_offset)] =
                [old, new].map(|anchor| anchor.corners[corner]);
            are_within(old_offset, new_offset, NEAR_POINTS)
                && (old_cell == new_cell || self.same_area([old_cell.into(), new_cell.into()]))
        };
        match () {
            () if !same_corner(0) => aspect.into(),
            // Rows and columns that change under it either stretch it or don't.
            () if same_corner(1) || are_within(old.size, new.size, NEAR_POINTS) => Aspects::NONE,
            // Programs differ by this much on how wide a column is, and so on where a size ends.
            () if are_within(
                old.size,
                new.size,
                old.size.map(|points| points / 8.0 + NEAR_POINTS[0]),
            ) =>
            {
                Aspect::Other.into()
            }
            () => aspect.into(),
        }
    }

    fn same_area(&self, areas: [Area; 2]) -> bool {
        let has_stayed = areas[0] == areas[1];
        let Some(pair) = self.sheets.map(AlignedSheets::pair) else { return has_stayed };
        // A page break belongs to a place, whichever row has come there.
        let is_between_rows = areas[0] == Area::whole_rows(areas[0].first.row, areas[0].last.row);
        pair.same_area(areas) || has_stayed && is_between_rows && pair.keyed_rows.is_some()
    }

    /// Each fact that differs, by its name.
    fn changed_facts<'f>(&self, pair: [&'f Feature; 2]) -> Vec<(&'f str, [Option<&'f Fact>; 2])> {
        let mut facts: IndexMap<&str, [Option<&Fact>; 2]> = IndexMap::new();
        for (side, feature) in pair.into_iter().enumerate() {
            for (name, fact) in &feature.facts {
                facts.entry(name).or_default()[side] = Some(fact);
            }
        }
        let is_same = |sides: [Option<&Fact>; 2]| matches!(sides, [Some(old), Some(new)] if self.same_fact([old, new]));
        facts.into_iter().filter(|&(_, sides)| !is_same(sides)).collect()
    }

    fn same_fact(&self, facts: [&Fact; 2]) -> bool {
        match facts {
            [Fact::Formula(old), Fact::Formula(new)] => {
                let home = self.sheets.map(|sheets| Home { pair: sheets.index, cells: None });
                self.moves.same_formula([old, new], home)
            }
            [Fact::Cells(old), Fact::Cells(new)] => {
                old.len() == new.len()
                    && old.iter().zip(new).all(|(&old, &new)| self.same_area([old, new]))
            }
            [Fact::Text(old), Fact::Text(new)] => {
                self.sheets.map_or(old == new, |sheets| sheets.options.same_text(old, new))
            }
            [Fact::Color(old), Fact::Color(new)] => old.looks_like(*new),
            [Fact::Inches(old), Fact::Inches(new)] => {
                old.len() == new.len()
                    && old.iter().zip(new).all(|(old, new)| (old - new).abs() < 0.01)
            }
            [Fact::LeftOpen(choices), Fact::Words(words)]
            | [Fact::Words(words), Fact::LeftOpen(choices)] => choices.contains(&&**words),
            [old, new] => old == new,
        }
    }

    /// The difference between two partners. If their meaning differs, that alone is told.
    fn changed(&self, pair: [&Feature; 2], aspects: Aspects) -> Difference {
        let mut words = [Vec::new(), Vec::new()];
        let mut add = |label: &str, values: [String; 2]| {
            for (words, value) in words.iter_mut().zip(values) {
                words.push(format!("{label} {value}"));
            }
        };
        if !(self.change_of_place(pair) & aspects).is_empty() {
            add("at", pair.map(place_in_words));
        }
        if aspects.has(pair[1].aspect) {
            if pair[0].name != pair[1].name {
                add(
                    "name",
                    contrasted_facts(
                        pair.map(|feature| Fact::text(&feature.name))
                            .each_ref()
                            .map(Option::as_ref),
                    ),
                );
            }

            let facts = self.changed_facts(pair);
            for &(name, sides) in facts.iter().take(FACTS_NAMED) {
                add(name, contrasted_facts(sides));
            }
            if facts.len() > FACTS_NAMED {
                words[1].push(format!("and {} more", facts.len() - FACTS_NAMED));
            }
        }
        let mut subject = subject_of(pair[1]);
        let words = if words[0].is_empty() {
            let (path, sides) = Stored::contrast(pair.map(|feature| feature.stored.as_ref()));
            subject += &format!(
                " as stored{}{}",
                if path.is_empty() { "" } else { " in " },
                shortened(&path, QUOTED_CHARS)
            );
            sides
        } else {
            if subject.is_empty() {
                subject = shortened(&pair[1].name, QUOTED_CHARS);
            }
            words.map(|words| words.join(", "))
        };
        self.difference(pair[1], aspects, &subject, pair.map(Feature::area), &words)
    }

    fn only_on(&self, side: usize, feature: &Feature) -> Difference {
        let areas = match self.sheets.zip(feature.area()) {
            Some((sheets, area)) => sheets.on_each_side(side, area).map(Some),
            None => [None; 2],
        };
        if feature.kind.is_empty() {
            let mut sides = [None; 2];
            sides[side] = feature.stored.as_ref();
            return self.difference(
                feature,
                feature.aspect.into(),
                "as stored",
                areas,
                &Stored::contrast(sides).1,
            );
        }
        let mut words = [0, 1].map(|_| format!("no {}", feature.kind));
        words[side] = subject_of(feature);
        if let Some((name, fact)) = feature.facts.first() {
            words[side] += &format!(" with {name} {}", contrasted_facts([Some(fact); 2])[0]);
        }
        self.difference(feature, feature.aspect.into(), "", areas, &words)
    }

    /// `Sales, F2:M16, chart: old kind bar; new kind line`.
    fn difference(
        &self,
        feature: &Feature,
        aspects: Aspects,
        subject: &str,
        areas: [Option<Area>; 2],
        [old, new]: &[String; 2],
    ) -> Difference {
        let owner = self.sheets.map_or_else(|| "The workbook".into(), AlignedSheets::name);
        let parts = [
            owner,
            areas[1].map(|cells| cells.to_string()).unwrap_or_default(),
            subject.trim().into(),
        ];
        let parts: Vec<String> = parts.into_iter().filter(|part| !part.is_empty()).collect();
        let mut difference = Difference::new(
            kind_of(aspects),
            format!("{}: old {old}; new {new}", parts.join(", ")),
        );
        if !feature.kind.is_empty() && aspects.has(feature.aspect) {
            difference = difference.about(feature.kind);
        }
        if let Some(sheets) = self.sheets {
            difference = difference.in_sheets(&sheets.pair().names);
        }
        match areas {
            [Some(old), Some(new)] => difference.at(new).once_at(old),
            _ => difference,
        }
    }
}

/// Such as `table Costs`.
fn subject_of(feature: &Feature) -> String {
    let name = if feature.kind.is_empty() { "" } else { &feature.name };
    format!("{} {}", feature.kind, shortened(name, QUOTED_CHARS)).trim().into()
}

fn place_in_words(feature: &Feature) -> String {
    match &feature.place {
        Place::Nowhere => "no cell".into(),
        Place::Cells(area) => area.to_string(),
        Place::Floating(anchor) => {
            let [[x, y], [width, height]] = [anchor.corners[0].1, anchor.size]
                .map(|both| both.map(|points| points.round().max(0.0) as u32));
            let offset = if x + y > 0 {
                format!(", {x} right of its cell's corner and {y} below")
            } else {
                String::new()
            };
            format!("{} ({width} by {height} points{offset})", anchor.area)
        }
    }
}

/// Both sides in words, with long texts cut to where they differ.
fn contrasted_facts(sides: [Option<&Fact>; 2]) -> [String; 2] {
    let whole = sides.map(|fact| -> Cow<'_, str> {
        match fact {
            None => "none".into(),
            Some(Fact::Words(words)) => (**words).into(),
            Some(Fact::Text(text) | Fact::Formula(text)) => text.into(),
            Some(Fact::Color(color)) => color.to_string().into(),
            Some(Fact::Inches(lengths)) => {
                let lengths: Vec<_> = lengths
                    .iter()
                    .map(|inches| ((inches * 100.0).round() / 100.0).to_string())
                    .collect();
                format!("{} inches", listed(&lengths)).into()
            }
            Some(Fact::LeftOpen(_)) => "default".into(),
            Some(Fact::Cells(areas)) => {
                listed(&areas.iter().map(Area::to_string).collect::<Vec<_>>()).into()
            }
        }
    });
    let mut words = contrasted([&whole[0], &whole[1]], QUOTED_CHARS);
    for (words, _) in
        words.iter_mut().zip(sides).filter(|(_, fact)| matches!(fact, Some(Fact::Text(_))))
    {
        *words = format!("\"{words}\"");
    }
    words
}
