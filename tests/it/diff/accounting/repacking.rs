//! Storing a workbook in another way that means the same.

use std::collections::HashMap;

use cellreplay::Rng;

use super::document::{Document, Node, local};

pub(super) fn repacked(mut book: Document, rng: &mut Rng) -> Document {
    if book.0.iter().any(|part| part.name == "content.xml") {
        rename_styles(&mut book);
    } else {
        renumber_lists(&mut book, rng);
        renumber_ids(&mut book);
        rename_parts(&mut book);
    }
    let unordered = "Relationships Types mergeCells hyperlinks dataValidations commentList definedNames numFmts \
        cols tableParts sparklines coreProperties Properties automatic-styles font-face-decls named-expressions";
    book.each_mut(|node| {
        rng.shuffle(&mut node.attributes);
        // LibreOffice's own type of a value follows the standard one.
        node.attributes.sort_by_key(|(name, _)| name == "calcext:value-type");
        if unordered.split_whitespace().any(|name| node.is(name)) {
            rng.shuffle(&mut node.children);
            node.text = "\n  ".into();
        }
    });
    rng.shuffle(&mut book.0);
    book
}

/// Reorders the styles, fonts, fills, borders, formats of rules and shared texts.
fn renumber_lists(book: &mut Document, rng: &mut Rng) {
    let mut places: HashMap<String, Vec<usize>> = HashMap::new();
    book.each_mut(|list| {
        let has_one_kind = list
            .children
            .iter()
            .all(|item| item.name == list.children[0].name && !item.is("AlternateContent"));
        let name = local(&list.name).to_owned();
        if has_one_kind
            && !list.children.is_empty()
            && !places.contains_key(&name)
            && ["cellXfs", "fonts", "fills", "borders", "dxfs", "sst"].contains(&&*name)
        {
            let mut order: Vec<usize> = (0..list.children.len()).collect();
            // The first is the default.
            rng.shuffle(&mut order[1..]);
            list.children = order.iter().map(|&old| list.children[old].clone()).collect();
            let mut new_places = vec![0; order.len()];
            for (new, &old) in order.iter().enumerate() {
                new_places[old] = new;
            }
            places.insert(name, new_places);
        }
    });
    let renumber = |list: &str, number: &mut String| {
        if let Some(new) =
            number.trim().parse().ok().and_then(|old: usize| places.get(list)?.get(old))
        {
            *number = new.to_string();
        }
    };
    book.each_mut(|node| {
        let element = local(&node.name).to_owned();
        if element == "c" && node.get("t") == Some("s") {
            node.children
                .iter_mut()
                .filter(|child| child.is("v"))
                .for_each(|value| renumber("sst", &mut value.text));
        }
        for (name, value) in &mut node.attributes {
            match (&*element, &**name) {
                ("c" | "row", "s") | ("col", "style") => renumber("cellXfs", value),
                ("xf", "fontId") => renumber("fonts", value),
                ("xf", "fillId") => renumber("fills", value),
                ("xf", "borderId") => renumber("borders", value),
                _ if name.to_lowercase().ends_with("dxfid") => renumber("dxfs", value),
                _ => {}
            }
        }
    });
}

fn renumber_ids(book: &mut Document) {
    let formats = book.roots().flat_map(Node::all).filter(|node| node.is("numFmt"));
    let formats: Vec<String> = formats
        .filter_map(|format| format.get("numFmtId"))
        .filter(|id| id.len() > 2)
        .map(Into::into)
        .collect();
    book.each_mut(|node| {
        let element = local(&node.name).to_owned();
        for (name, value) in &mut node.attributes {
            match (&*element, &**name) {
                _ if value.starts_with("rId") && (name == "Id" || name.contains(':')) => {
                    *value += "x";
                }
                (_, "numFmtId") if formats.contains(value) => *value += "0",
                ("axId" | "crossAx", "val")
                | ("sheet", "sheetId")
                | ("cNvPr" | "table", "id")
                | ("cfRule", "priority") => *value += "0",
                _ => {}
            }
        }
    });
}

/// Puts `new-` before the name of each part that a relationship leads to.
fn rename_parts(book: &mut Document) {
    let file = |path: &str| path.rsplit(['/', '\\']).next().unwrap().to_owned();
    let is_inner = |node: &Node| node.is("Relationship") && node.get("TargetMode").is_none();
    let targets = book.roots().flat_map(Node::all).filter(|node| is_inner(node));
    let targets: Vec<String> = targets
        .filter_map(|link| link.get("Target"))
        .filter(|target| !target.contains('#'))
        .map(file)
        .collect();
    let rename = |path: &mut String| {
        let own = file(path);
        if targets.iter().any(|target| target.eq_ignore_ascii_case(own.trim_end_matches(".rels"))) {
            path.insert_str(path.len() - own.len(), "new-");
        }
    };
    book.each_mut(|node| {
        let attribute = if is_inner(node) { "Target" } else { "PartName" };
        node.attributes
            .iter_mut()
            .filter(|(name, _)| name == attribute)
            .for_each(|(_, path)| rename(path));
    });
    for part in &mut book.0 {
        rename(&mut part.name);
    }
}

fn rename_styles(book: &mut Document) {
    let lists = book.roots().flat_map(Node::all).filter(|node| node.is("automatic-styles"));
    let names: Vec<String> = lists
        .flat_map(|list| &list.children)
        .filter_map(|style| style.get("name"))
        .map(Into::into)
        .collect();
    book.each_mut(|node| {
        for (name, value) in &mut node.attributes {
            if (name == "style:name"
                || name.ends_with("style-name")
                || name.ends_with("layout-name"))
                && names.contains(value)
            {
                value.insert_str(0, "new");
            }
        }
    });
}
