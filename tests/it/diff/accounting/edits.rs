//! Every way to change or remove one part, element or attribute of a workbook.

use std::collections::HashSet;

use super::document::{Document, Node, local};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Action {
    Remove,
    ChangeText,
    AddAttribute,
    AddChild,
    /// Each with the attribute's place.
    RemoveAttribute(usize),
    ChangeAttribute(usize),
}

pub(super) struct Edit<'a> {
    pub part: usize,
    /// The element and all that it is in, from the root. It is empty for a part that is no XML.
    pub path: Vec<&'a Node>,
    places: Vec<usize>,
    pub action: Action,
}

impl Edit<'_> {
    /// Edits of one kind have the same words.
    pub(super) fn words(&self, book: &Document) -> String {
        let names: Vec<&str> =
            self.path.iter().rev().take(2).rev().map(|node| local(&node.name)).collect();
        let attribute = |place: usize| local(&self.path.last().unwrap().attributes[place].0);
        match self.action {
            _ if names.is_empty() => format!(
                "{:?} {}",
                self.action,
                book.0[self.part].name.replace(char::is_numeric, "")
            ),
            Action::RemoveAttribute(place) => {
                format!("Remove {}@{}", names.join("/"), attribute(place))
            }
            Action::ChangeAttribute(place) => {
                format!("Change {}@{}", names.join("/"), attribute(place))
            }
            action => format!("{action:?} {}", names.join("/")),
        }
    }

    pub(super) fn applied_to(&self, book: &Document) -> Document {
        let mut book = book.clone();
        let part = &mut book.0[self.part];
        let (Some(root), Some((&last, above))) = (&mut part.root, self.places.split_last()) else {
            match (self.action, &mut part.root) {
                (Action::Remove, _) => drop(book.0.remove(self.part)),
                (action, Some(root)) => apply(action, root),
                (_, None) => part.bytes.push(0),
            }
            return book;
        };
        let parent = above.iter().fold(root, |node, &place| &mut node.children[place]);
        if self.action == Action::Remove {
            drop(parent.children.remove(last));
        } else {
            apply(self.action, &mut parent.children[last]);
        }
        book
    }
}

fn apply(action: Action, node: &mut Node) {
    match action {
        Action::Remove => unreachable!("the parent does that"),
        Action::ChangeText => node.text = changed(local(&node.name), node.text.trim()),
        Action::AddAttribute => node.attributes.push(("novelty".into(), "1".into())),
        Action::AddChild => node.children.push(Node { name: "novelty".into(), ..Node::default() }),
        Action::RemoveAttribute(place) => drop(node.attributes.remove(place)),
        Action::ChangeAttribute(place) => {
            let (name, value) = &mut node.attributes[place];
            *value = changed(local(name), value);
        }
    }
}

/// Another value of the same sort, further from it than any tolerance.
fn changed(name: &str, value: &str) -> String {
    let is_color = |digits: &str| {
        matches!(digits.len(), 6 | 8) && digits.chars().all(|digit| digit.is_ascii_hexdigit())
    };
    let start = value.find(|letter: char| letter.is_ascii_digit());
    match (value, start) {
        _ if ["colOff", "rowOff", "x", "y", "cx", "cy"].contains(&name)
            && value.parse::<i64>().is_ok() =>
        {
            (value.parse::<i64>().unwrap() + 200_000).to_string()
        }
        ("0", _) => "1".into(),
        ("1", _) => "0".into(),
        ("true", _) => "false".into(),
        ("false", _) => "true".into(),
        _ if (name == "rgb" || value.starts_with('#'))
            && is_color(value.trim_start_matches('#')) =>
        {
            let (rest, blue) = value.split_at(value.len() - 2);
            format!("{rest}{:02X}", u8::from_str_radix(blue, 16).unwrap() ^ 0x80)
        }
        (_, Some(start)) if !value.contains(['/', '&']) => {
            let length = value[start..]
                .find(|letter: char| !letter.is_ascii_digit())
                .unwrap_or(value.len() - start);
            let number = value[start..start + length].parse::<u64>().unwrap_or(0);
            format!("{}{}{}", &value[..start], number.wrapping_mul(2) + 3, &value[start + length..])
        }
        _ => format!("{value}x"),
    }
}

/// The edits to all that is in use. A style that nothing with a value has may not show anywhere.
pub(super) fn all_edits(book: &Document) -> Vec<Edit<'_>> {
    let (unused, mut edits) = (unused(book), Vec::new());
    for (part, root) in book.0.iter().map(|part| &part.root).enumerate() {
        let Some(root) = root else {
            edits.extend([Action::Remove, Action::ChangeText].map(|action| Edit {
                part,
                path: Vec::new(),
                places: Vec::new(),
                action,
            }));
            continue;
        };
        let mut pending = vec![(vec![root], Vec::new())];
        while let Some((path, places)) = pending.pop() {
            let node = *path.last().unwrap();
            let mut actions = vec![Action::Remove, Action::AddAttribute, Action::AddChild];
            actions.extend((!node.text.trim().is_empty()).then_some(Action::ChangeText));
            for (place, _) in node
                .attributes
                .iter()
                .enumerate()
                .filter(|(_, (name, _))| !name.starts_with("xmlns"))
            {
                actions.extend([Action::RemoveAttribute(place), Action::ChangeAttribute(place)]);
            }
            edits.extend(actions.into_iter().map(|action| Edit {
                part,
                path: path.clone(),
                places: places.clone(),
                action,
            }));
            // A few hundred rows have every kind of edit that a long sheet has.
            for (place, child) in node.children.iter().enumerate().take(300) {
                if !unused.contains(&std::ptr::from_ref(child)) {
                    pending
                        .push(([&path[..], &[child]].concat(), [&places[..], &[place]].concat()));
                }
            }
        }
    }
    edits
}

fn unused(book: &Document) -> HashSet<*const Node> {
    let nodes: Vec<&Node> = book.roots().flat_map(Node::all).collect();
    let values_of = |nodes: &[&Node], name: &str| -> HashSet<String> {
        nodes.iter().map(|node| node.get(name).unwrap_or("0").into()).collect()
    };
    let mut unused = HashSet::new();
    // Leaves out the items of a list whose key is not among `keys`, and returns the others.
    let mut sift = |list: &str, key: Option<&str>, keys: &HashSet<String>| {
        let items = nodes
            .iter()
            .filter(|node| node.is(list))
            .flat_map(|list| list.children.iter().enumerate());
        let is_used = |(place, item): &(usize, &Node)| {
            keys.contains(
                &key.map_or(place.to_string(), |key| item.get(key).unwrap_or_default().into()),
            )
        };
        let (used, others): (Vec<_>, Vec<_>) = items.partition(is_used);
        unused.extend(others.into_iter().map(|(_, item)| std::ptr::from_ref(item)));
        used.into_iter().map(|(_, item)| item).collect::<Vec<&Node>>()
    };
    let is_cell =
        |node: &Node| node.is("c") || node.is("table-cell") || node.is("covered-table-cell");
    let filled: Vec<&Node> =
        nodes.iter().copied().filter(|node| is_cell(node) && !node.children.is_empty()).collect();
    let styles = sift("cellXfs", None, &values_of(&filled, "s"));
    for (list, key, attribute) in [
        ("fonts", None, "fontId"),
        ("fills", None, "fillId"),
        ("borders", None, "borderId"),
        ("numFmts", Some("numFmtId"), "numFmtId"),
    ] {
        sift(list, key, &values_of(&styles, attribute));
    }
    let attributes = || nodes.iter().flat_map(|node| &node.attributes);
    sift(
        "dxfs",
        None,
        &attributes()
            .filter(|(name, _)| name.to_lowercase().ends_with("dxfid"))
            .map(|(_, id)| id.clone())
            .collect(),
    );
    let texts = filled.iter().filter(|cell| cell.get("t") == Some("s"));
    sift(
        "sst",
        None,
        &texts.flat_map(|cell| &cell.children).map(|value| value.text.clone()).collect(),
    );

    // In an .ods file, each of the shared styles may be wholly overridden.
    sift("styles", Some("name"), &HashSet::new());
    let users = nodes.iter().filter(|node| !is_cell(node) || !node.children.is_empty());
    let names = users
        .flat_map(|node| &node.attributes)
        .filter(|(name, _)| name.ends_with("-name") && !name.ends_with("cell-style-name"));
    let mut names: HashSet<String> = names.map(|(_, name)| name.clone()).collect();
    let pages = sift("master-styles", Some("name"), &names);
    names.retain(|name| !name.starts_with("Mpm"));
    names.extend(values_of(&pages, "page-layout-name"));
    sift("automatic-styles", Some("name"), &names);

    // These only repeat what is stored elsewhere: a filter's range, and a number in its format.
    let filters =
        nodes.iter().copied().filter(|node| node.get("name") == Some("_xlnm._FilterDatabase"));
    let numbers =
        filled.iter().filter(|cell| cell.get("value-type").is_some_and(|kind| kind != "string"));
    let copies =
        filters.chain(numbers.flat_map(|cell| &cell.children).filter(|child| child.is("p")));
    unused.extend(copies.map(std::ptr::from_ref));
    unused
}
