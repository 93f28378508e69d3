//! Which sheets are the frames, as opposed to notes and blank ones, and in what order they were played.

use std::collections::{BTreeMap, HashMap};

use super::album::Album;
use super::looks::LookTable;
use super::picture::Picture;
use crate::model::address::Address;
use crate::model::error::{Error, Result};

/// Fewer sheets than this with like names are not taken for a game of their own.
const SHORTEST_SERIES: usize = 3;
/// The scenery is found in so many sheets.
const SAMPLE: usize = 31;

#[derive(Default)]
pub(super) struct Sequence {
    /// In the order of play. There is at least one.
    pub pages: Vec<usize>,
    /// Whether the numbers in their names gave that order.
    pub is_numbered: bool,
    /// The sheet that the game was played on, if it stands apart from its copies and shows the end.
    pub live: Option<usize>,
}

/// The numbers in a sheet's name.
fn numbers(name: &str) -> Vec<u64> {
    name.split(|letter: char| !letter.is_ascii_digit()).filter_map(|run| run.parse().ok()).collect()
}

/// The groups of pages with like names, such as `Sheet1 (2)` and `Sheet1 (3)`, the largest first.
fn series(album: &Album, pages: &[usize]) -> Vec<Vec<usize>> {
    let mut groups = BTreeMap::<_, Vec<usize>>::new();
    for &page in pages {
        let name = album.name(page);
        if let Some(start) = name.find(|letter: char| letter.is_ascii_digit()) {
            groups.entry((&name[..start], numbers(name).len())).or_default().push(page);
        }
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
    groups
}

/// The series that most of the `pages` are in.
fn main_series(album: &Album, pages: &[usize]) -> Option<Vec<usize>> {
    let largest = series(album, pages).into_iter().next();
    largest.filter(|group| group.len() > 1 && 2 * group.len() >= pages.len())
}

impl Sequence {
    /// `are_chosen` says that the caller chose the album's sheets, so that none is left out as notes.
    pub(super) fn find(album: &Album, are_chosen: bool) -> Result<Self> {
        let mut pages: Vec<usize> = (0..album.pages.len()).collect();
        if !are_chosen {
            pages = frames_among(album, &pages)?;
            require_one_game(album, &pages)?;
        }
        let Some(series) = main_series(album, &pages) else {
            return Self { pages, ..Self::default() }.without_live_start(album);
        };
        let by_number = in_play_order(album, &series)?;
        if by_number.first() > by_number.last() {
            pages.reverse();
        }
        // A sheet with another name, between two of the series, is a frame that was renamed.
        let is_in_series = |page: &usize| series.binary_search(page).is_ok();
        let first = pages.iter().position(is_in_series).unwrap_or(0);
        let last = pages.iter().rposition(is_in_series).unwrap_or(0);
        let follows_tabs = pages.iter().copied().filter(is_in_series).eq(by_number.iter().copied());
        let (inner, outer): (Vec<usize>, Vec<usize>) = if follows_tabs {
            (pages[first..=last].to_vec(), [&pages[..first], &pages[last + 1..]].concat())
        } else {
            (by_number, pages.iter().copied().filter(|page| !is_in_series(page)).collect())
        };
        let sequence = Self { pages: inner, is_numbered: true, live: None };
        if outer.is_empty() && numbers(album.name(sequence.pages[0])) == [1] {
            return sequence.without_live_start(album);
        }
        sequence.with_ends(album, &outer)
    }

    /// Takes out the first page if it is the live sheet: far from the second, and near the last.
    fn without_live_start(mut self, album: &Album) -> Result<Self> {
        let [first, second, .., last] = self.pages[..] else { return Ok(self) };
        let picture = album.picture(first)?;
        let to_second = picture.distance(&album.picture(second)?);
        let to_last = picture.distance(&album.picture(last)?);
        let mut steps = album.steps(&self.pages[1..], Picture::distance)?;
        steps.retain(|&step| step > 0);
        steps.sort_unstable();
        let usual = steps.get(steps.len() / 2).copied().unwrap_or(0);
        if to_second > usual && (to_last == 0 || to_second > 2 * to_last.max(usual)) {
            self.live = Some(self.pages.remove(0));
        }
        Ok(self)
    }

    /// Places the `others`, whose names and tabs don't say when they were played, by their pictures.
    fn with_ends(mut self, album: &Album, others: &[usize]) -> Result<Self> {
        if others.is_empty() {
            return Ok(self);
        }
        let longest = album.steps(&self.pages, Picture::distance)?.into_iter().max().unwrap_or(0);
        let first = album.picture(self.pages[0])?;
        let last = album.picture(self.pages[self.pages.len() - 1])?;
        let (mut starts, mut ends) = (Vec::new(), Vec::new());
        for &page in others.iter().filter(|&&page| !album.pages[page].is_hidden) {
            let picture = album.picture(page)?;
            let (to_first, to_last) = (picture.distance(&first), picture.distance(&last));
            if to_last <= to_first {
                ends.push((to_last, page));
            } else if (1..=longest).contains(&to_first) {
                starts.push((to_first, page));
            }
        }
        self.pages.splice(..0, starts.into_iter().min().map(|(_, page)| page));
        self.live = ends.into_iter().min().map(|(_, page)| page);
        Ok(self)
    }
}

/// The `pages` without notes and blank sheets. If all are such, they all stay.
fn frames_among(album: &Album, pages: &[usize]) -> Result<Vec<usize>> {
    let series = main_series(album, pages);
    let scenery = Scenery::of(album, series.as_deref().unwrap_or(pages))?;
    let mut frames = Vec::new();
    for &page in pages {
        let is_frame = match scenery.likeness(&album.picture(page)?, &album.looks) {
            Likeness::Frame => true,
            Likeness::Notes => false,
            Likeness::Unknown => series.as_ref().is_none_or(|series| {
                // `Sheet1` belongs with `Sheet1 (2)`.
                series.binary_search(&page).is_ok()
                    || album.name(series[0]).starts_with(album.name(page))
            }),
        };
        frames.extend(is_frame.then_some(page));
    }
    Ok(if frames.is_empty() { pages.to_vec() } else { frames })
}

/// Refuses sheets whose names make two series, as two games in one workbook do.
fn require_one_game(album: &Album, pages: &[usize]) -> Result<()> {
    let groups = series(album, pages);
    let two = match &groups[..] {
        [a, b, ..] if b.len() >= SHORTEST_SERIES => Some((a[0], b[0])),
        // `Game1 (2)` and `Game2 (2)`, but not the times `10.59` and `11.00`.
        [a, ..] if album.name(a[0]).starts_with(char::is_alphabetic) => {
            let leading =
                |page| numbers(album.name(page)).split_last().map(|(_, rest)| rest.to_vec());
            let other = a.iter().find(|&&page| leading(page) != leading(a[0]));
            let restarts = |&&other: &&usize| {
                let last = |page| numbers(album.name(page)).pop();
                let wanted = last(other);
                a.iter().any(|&page| page != other && last(page) == wanted)
            };
            other.filter(restarts).map(|&other| (a[0], other))
        }
        _ => None,
    };
    let Some((a, b)) = two else { return Ok(()) };
    let (a, b) = (album.name(a), album.name(b));
    let cause = format!("the sheets `{a}` and `{b}` start two series, which may be two games");
    Err(Error::invalid(cause)
        .advising("choose the frames with {}, where `*` is any text", &["sheet"]))
}

/// A series by its numbers, unless its tabs are in another order that makes a smoother game.
fn in_play_order(album: &Album, series: &[usize]) -> Result<Vec<usize>> {
    let mut by_number = series.to_vec();
    by_number.sort_by_cached_key(|&page| numbers(album.name(page)));
    // Tabs that were sorted as text, with 10 before 2, say nothing of the order.
    let is_sorted_as_text = series.is_sorted_by_key(|&page| album.name(page));
    if by_number.is_sorted() || by_number.iter().rev().is_sorted() || is_sorted_as_text {
        return Ok(by_number);
    }
    let mut by_tab = series.to_vec();
    let falls = |pair: &&[usize]| numbers(album.name(pair[0])) > numbers(album.name(pair[1]));
    if 2 * series.windows(2).filter(falls).count() > series.len() {
        by_tab.reverse();
    }
    let length = |pages| Ok::<usize, Error>(album.steps(pages, Picture::distance)?.iter().sum());
    // The live sheet may be number 1 and show the end, which says nothing of the order.
    let without_first = |pages: &[usize]| -> Vec<usize> {
        pages.iter().copied().filter(|&page| page != by_number[0]).collect()
    };
    let (tabs, numbered) = (without_first(&by_tab), without_first(&by_number));
    Ok(if length(&tabs)? < length(&numbered)? { by_tab } else { by_number })
}

/// Something that a sheet has in a certain cell.
#[derive(PartialEq, Eq, Hash)]
enum Feature {
    Fill(u16),
    Border,
    /// Without its digits, so that `Score: 10` is the same on every frame.
    Words(String),
}

type PlacedFeature = ((u32, u16), Feature);

/// What nearly all frames have, such as walls and labels. A game may have none.
struct Scenery(Vec<PlacedFeature>);

/// How a sheet compares with the others.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Likeness {
    /// It has the scenery.
    Frame,
    /// It has no scenery, but no words either.
    Unknown,
    /// It is blank, or has words and no scenery.
    Notes,
}

impl Scenery {
    fn of(album: &Album, pages: &[usize]) -> Result<Self> {
        let mut counts = HashMap::<PlacedFeature, usize>::new();
        let mut sheets = 0;
        for picture in album.sample(pages, SAMPLE)? {
            sheets += usize::from(!picture.cells.is_empty());
            for feature in features(&picture, &album.looks) {
                *counts.entry(feature).or_default() += 1;
            }
        }
        let most = counts.values().copied().max().unwrap_or(0);
        counts.retain(|_, &mut count| 2 * count > sheets && 10 * count >= 9 * most);
        Ok(Self(counts.into_keys().collect()))
    }

    fn likeness(&self, picture: &Picture, looks: &LookTable) -> Likeness {
        let has = |((row, column), feature): &&PlacedFeature| {
            let mark = picture.mark(Address::new(*row, *column));
            match feature {
                Feature::Fill(fill) => mark.look.fill == *fill,
                Feature::Border => mark.borders != [0; 4],
                Feature::Words(words) => letters_of(looks.text(mark.look)) == *words,
            }
        };
        if 2 * self.0.iter().filter(has).count() > self.0.len() {
            Likeness::Frame
        } else if picture.cells.is_empty()
            || picture.marks().any(|(_, mark)| {
                looks.has_words(mark.look) && !self.has_label(looks.text(mark.look))
            })
        {
            Likeness::Notes
        } else {
            Likeness::Unknown
        }
    }

    fn has_label(&self, text: &str) -> bool {
        let wanted = Feature::Words(letters_of(text));
        self.0.iter().any(|(_, feature)| *feature == wanted)
    }
}

fn letters_of(text: &str) -> String {
    text.chars().filter(|letter| letter.is_alphabetic()).collect()
}

fn features(picture: &Picture, looks: &LookTable) -> impl Iterator<Item = PlacedFeature> {
    picture.cells.iter().flat_map(|&(place, mark)| {
        let features = [
            (mark.look.fill != 0).then_some(Feature::Fill(mark.look.fill)),
            (mark.borders != [0; 4]).then_some(Feature::Border),
            looks.has_words(mark.look).then(|| Feature::Words(letters_of(looks.text(mark.look)))),
        ];
        features.into_iter().flatten().map(move |feature| (place, feature))
    })
}
