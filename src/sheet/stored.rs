//! What no reader has a meaning for, kept as it is stored so that a change in it is still seen.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use super::harmless::Harmless;
use super::tree::{Progress, Tree};
use super::xml::{Attributes, truth};
use crate::model::content::contrasted;
use crate::model::error::Result;
use crate::model::wording::shortened;

/// How much of an element a message quotes.
const QUOTED_CHARS: usize = 120;
/// The name under which an element's text stands among its attributes. No attribute can have it.
const TEXT: &str = "<text>";

/// An element in one spelling: without prefixes, and with its attributes in order. A clone shares it.
#[derive(Clone, Debug)]
pub(crate) struct Stored(Arc<Node>);

#[derive(Debug)]
struct Node {
    name: String,
    attributes: Vec<(String, String)>,
    children: Vec<Stored>,
    /// Of all the above. It stands for them in a comparison, as parts may be shared many times over.
    fingerprint: u64,
}

impl PartialEq for Stored {
    fn eq(&self, other: &Self) -> bool {
        self.0.fingerprint == other.0.fingerprint
    }
}

impl Eq for Stored {}

impl Hash for Stored {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.fingerprint.hash(state);
    }
}

impl Stored {
    pub(super) fn new(
        name: &str,
        mut attributes: Vec<(String, String)>,
        children: Vec<Self>,
    ) -> Self {
        attributes.sort_unstable();
        let mut hasher = DefaultHasher::new();
        (name, &attributes, &children).hash(&mut hasher);
        Self(Arc::new(Node {
            name: name.into(),
            attributes,
            children,
            fingerprint: hasher.finish(),
        }))
    }

    pub(super) fn of_text(name: &str, text: impl Into<String>) -> Self {
        Self::new(name, vec![(TEXT.into(), text.into())], Vec::new())
    }

    /// There is none if there are no `members`. Messages leave out a group whose `name` is empty.
    pub(super) fn group(name: &str, members: impl IntoIterator<Item = Self>) -> Option<Self> {
        let members: Vec<Self> = members.into_iter().collect();
        (!members.is_empty()).then(|| Self::new(name, Vec::new(), members))
    }

    pub(super) fn renamed(&self, name: &str) -> Self {
        Self::new(name, self.0.attributes.clone(), self.0.children.clone())
    }

    /// Puts things whose order means nothing into one order.
    pub(super) fn sort(members: &mut [Self]) {
        members.sort_by(|a, b| (&a.0.name, a.0.fingerprint).cmp(&(&b.0.name, b.0.fingerprint)));
    }

    /// The path to the first place where two differ, and what each side has there.
    pub(crate) fn contrast(mut sides: [Option<&Self>; 2]) -> (String, [String; 2]) {
        let mut path: Vec<&str> = Vec::new();
        while let [Some(Self(old)), Some(Self(new))] = sides
            && old.name == new.name
        {
            if !old.name.is_empty() && path.last() != Some(&&*old.name) {
                path.push(&old.name);
            }
            if old.attributes != new.attributes {
                return (path.join("/"), contrast_attributes([&old.attributes, &new.attributes]));
            }
            sides = first_differing([&old.children, &new.children]);
        }
        (path.join("/"), sides.map(|side| side.map_or_else(|| "nothing".into(), Self::quoted)))
    }

    fn quoted(&self) -> String {
        let mut text = String::new();
        self.quote(&mut text);
        shortened(&text, QUOTED_CHARS)
    }

    fn quote(&self, text: &mut String) {
        let Node { name, attributes, children, .. } = &*self.0;
        if text.len() > 4 * QUOTED_CHARS {
            return;
        }
        if name.is_empty() {
            return children.iter().for_each(|child| child.quote(text));
        }
        let _ = write!(text, "<{name}");
        for (name, value) in attributes.iter().filter(|(name, _)| name != TEXT) {
            let _ = write!(text, " {name}=\"{value}\"");
        }
        let own = attributes.iter().find(|(name, _)| name == TEXT).map(|(_, own)| own);
        if own.is_none() && children.is_empty() {
            return text.push_str("/>");
        }
        let _ = write!(text, ">{}", own.map_or("", String::as_str));
        for child in children {
            child.quote(text);
        }
        let _ = write!(text, "</{name}>");
    }
}

/// The first children that differ. A side has none there if the other has an extra one.
fn first_differing(lists: [&[Stored]; 2]) -> [Option<&Stored>; 2] {
    let alike = lists[0].iter().zip(lists[1]).take_while(|(old, new)| old == new).count();
    let [old, new] = lists.map(|list| &list[alike..]);
    let is_extra = |own: &[Stored], other: &[Stored]| match (own.first(), other.first()) {
        (Some(first), Some(next)) if first.0.name == next.0.name => {
            own.len() > other.len() && own.contains(next)
        }
        (Some(first), _) => other.iter().all(|later| later.0.name != first.0.name),
        (None, _) => false,
    };
    match [is_extra(old, new), is_extra(new, old)] {
        [true, false] => [old.first(), None],
        [false, true] => [None, new.first()],
        _ => [old.first(), new.first()],
    }
}

fn contrast_attributes(sides: [&[(String, String)]; 2]) -> [String; 2] {
    let mut by_name: BTreeMap<&str, [Vec<&str>; 2]> = BTreeMap::new();
    for (side, attributes) in sides.into_iter().enumerate() {
        for (name, value) in attributes {
            by_name.entry(name).or_default()[side].push(value);
        }
    }
    let mut words = [Vec::new(), Vec::new()];
    for (name, values) in by_name.into_iter().filter(|(_, [old, new])| old != new) {
        let [old, new] = values.each_ref().map(|values| values.join(" "));
        for (side, value) in contrasted([&old, &new], QUOTED_CHARS).into_iter().enumerate() {
            words[side].push(match (name, values[side].is_empty()) {
                (TEXT, true) => "no text".into(),
                (TEXT, false) => format!("\"{value}\""),
                (_, true) => format!("no {name}"),
                (_, false) => format!("{name}=\"{value}\""),
            });
        }
    }
    words.map(|words| shortened(&words.join(", "), 2 * QUOTED_CHARS))
}

/// What an attribute that is an id stands for.
pub(super) enum Target {
    /// The attribute is no id.
    Itself,
    /// It is no id, and reads like this in its one spelling.
    Reads(String),
    Is(Stored),
    /// It stands for nothing that counts.
    Harmless,
}

/// Is given an element, the name of one of its attributes with any prefix, and the value.
pub(super) type Resolve<'a> = dyn FnMut(&Tree, &str, &str) -> Result<Target> + 'a;

/// For elements that have no ids.
#[expect(clippy::unnecessary_wraps, reason = "it is a `Resolve`")]
pub(super) fn no_ids(_: &Tree, _: &str, _: &str) -> Result<Target> {
    Ok(Target::Itself)
}

/// All in `tree` that is neither read nor harmless. The tree is then done with.
pub(super) fn take_unread(
    tree: &Tree,
    harmless: &Harmless,
    resolve: &mut Resolve<'_>,
) -> Result<Option<Stored>> {
    take_unread_within("", tree, harmless, resolve)
}

/// As [`take_unread`], for an element within one that is named `parent`.
pub(super) fn take_unread_within(
    parent: &str,
    tree: &Tree,
    harmless: &Harmless,
    resolve: &mut Resolve<'_>,
) -> Result<Option<Stored>> {
    let unread = unread(tree, parent, None, harmless, resolve);
    tree.dismiss();
    unread
}

/// `place` is the element's number among the siblings of its name. It is given if an earlier one of
/// those was read whole and left nothing, since the same leftover in another sibling would
/// otherwise look alike.
fn unread(
    tree: &Tree,
    parent: &str,
    place: Option<usize>,
    harmless: &Harmless,
    resolve: &mut Resolve<'_>,
) -> Result<Option<Stored>> {
    let name = tree.name();
    let is_untouched = tree.progress() == Progress::Untouched;
    if tree.progress() == Progress::Done || is_untouched && harmless.has_element(parent, name) {
        return Ok(None);
    }
    let (mut attributes, mut children) = (Vec::new(), Vec::new());
    for [whole_key, key, value] in tree.unread_attributes() {
        if whole_key.starts_with("xmlns") || harmless.has_attribute(parent, name, key, value) {
            continue;
        }
        match resolve(tree, whole_key, value)? {
            Target::Itself => {
                let value = truth(value).map_or(value.into(), |truth| u8::from(truth).to_string());
                attributes.push((key.into(), value));
            }
            Target::Is(target) => {
                children.extend(Stored::group(if key == "id" { "" } else { key }, [target]));
            }
            Target::Reads(value) => attributes.push((key.into(), value)),
            Target::Harmless => {}
        }
    }
    Stored::sort(&mut children);
    let counts = |text: &str| !tree.is_text_read() && !is_indentation(text);
    if counts(tree.peek_text()) && !harmless.has_attribute(parent, name, TEXT, tree.peek_text()) {
        attributes.push((TEXT.into(), tree.peek_text().into()));
    }
    // By name: whether a child has been read and left nothing, and how many there have been.
    let mut tally: HashMap<&str, (bool, usize)> = HashMap::new();
    for child in tree.children() {
        let has_like = tree.children().len() > 1;
        let (has_gap, count) =
            if has_like { *tally.entry(child.name()).or_default() } else { (false, 0) };
        let rest = unread(child, name, has_gap.then_some(count + 1), harmless, resolve)?;
        if has_like && child.progress() != Progress::Done {
            let leaves_gap = rest.is_none() && child.progress() == Progress::Visited;
            tally.insert(child.name(), (has_gap || leaves_gap, count + 1));
        }
        children.extend(rest);
        children.extend(counts(child.tail()).then(|| Stored::of_text("text", child.tail())));
    }
    if attributes.is_empty()
        && children.is_empty()
        && (!is_untouched || harmless.is_harmless_if_empty(parent, name))
    {
        return Ok(None);
    }
    attributes.extend(place.map(|place| ("#".into(), place.to_string())));
    Ok(Some(Stored::new(name, attributes, children)))
}

fn is_indentation(text: &str) -> bool {
    text.is_empty() || text.trim_ascii().is_empty() && text.contains('\n')
}
