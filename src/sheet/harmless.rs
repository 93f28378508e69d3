//! The list of what may differ between two workbooks that match. Each type of file has its own, in
//! a `harmless.txt`, whose lines are of these forms:
//!
//! | line | harmless are |
//! |---|---|
//! | `a b parent/c` | these elements with all that is in them, the last only within that parent |
//! | `a b: x y=1` | on these elements, `x`, and `y` if it is 1; and the elements, if nothing else is in them |
//! | `*: x` | `x`, on every element |
//! | `a: <text>` | the text of this element |

use foldhash::{HashMap, HashMapExt};

use super::xml::truth;

const ANY: &str = "*";

pub(super) struct Harmless(HashMap<&'static str, Vec<Entry>>);

/// What one line says of one element.
struct Entry {
    parent: Option<&'static str>,
    /// Each with its only harmless value, if it has one. Without a list, the whole element is harmless.
    attributes: Option<Vec<(&'static str, Option<&'static str>)>>,
}

impl Harmless {
    pub(super) fn parse(list: &'static str) -> Self {
        let mut entries: HashMap<_, Vec<_>> = HashMap::new();
        for line in list.lines().filter(|line| !line.starts_with('#')) {
            let (elements, attributes) =
                line.split_once(':').map_or((line, None), |(a, b)| (a, Some(b)));
            for element in elements.split_whitespace() {
                let (parent, name) =
                    element.split_once('/').map_or((None, element), |(a, b)| (Some(a), b));
                let attribute = |word: &'static str| {
                    word.split_once('=').map_or((word, None), |(a, b)| (a, Some(b)))
                };
                let attributes =
                    attributes.map(|words| words.split_whitespace().map(attribute).collect());
                entries.entry(name).or_default().push(Entry { parent, attributes });
            }
        }
        Self(entries)
    }

    fn entries(&self, parent: &str, element: &str) -> impl Iterator<Item = &Entry> {
        let entries = self.0.get(element).into_iter().flatten();
        entries.filter(move |entry| entry.parent.is_none_or(|only| only == parent))
    }

    pub(super) fn has_element(&self, parent: &str, element: &str) -> bool {
        self.entries(parent, element).any(|entry| entry.attributes.is_none())
    }

    pub(super) fn is_harmless_if_empty(&self, parent: &str, element: &str) -> bool {
        self.entries(parent, element).next().is_some()
    }

    pub(super) fn has_attribute(
        &self,
        parent: &str,
        element: &str,
        name: &str,
        value: &str,
    ) -> bool {
        let entries = self.entries(parent, element).chain(self.entries(parent, ANY));
        let mut attributes = entries.flat_map(|entry| entry.attributes.iter().flatten());
        attributes.any(|&(known, only)| {
            known == name && only.is_none_or(|only| are_one_value(only, value))
        })
    }
}

/// `1`, `1.0` and `true` are one value.
fn are_one_value(one: &str, other: &str) -> bool {
    let number = |text: &str| truth(text).map(f64::from).or_else(|| text.trim().parse().ok());
    one == other || number(one).is_some_and(|one| Some(one) == number(other))
}
