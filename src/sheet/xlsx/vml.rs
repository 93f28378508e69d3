//! The older kind of drawing, in which a sheet keeps its buttons and the boxes of its comments.

use std::collections::HashMap;

use super::leftovers::Collector;
use super::relationships::Part;
use crate::model::address::{Address, Area};
use crate::model::error::Result;
use crate::model::limits::ELEMENTS;
use crate::sheet::aspect::Aspect;
use crate::sheet::feature::{Fact, Feature, Place};
use crate::sheet::lines::points;
use crate::sheet::outline::{Corner, Drawing, Outline};
use crate::sheet::stored::Stored;
use crate::sheet::tree::Tree;
use crate::sheet::xml::Attributes;

const POINTS_PER_PIXEL: f32 = 0.75;
const SHAPES: [&str; 9] =
    ["shape", "rect", "roundrect", "oval", "line", "polyline", "curve", "arc", "image"];

struct Shape<'a> {
    /// Such as `margin-left:48pt;visibility:hidden`.
    style: String,
    /// What Excel adds to the shape.
    data: Option<&'a Tree>,
}

/// What covers cells.
pub(super) fn overlays(drawing: &Tree, outline: &Outline) -> Vec<Drawing> {
    drawing.descendants().filter_map(|element| Shape::of(element)?.drawing(outline)).collect()
}

#[derive(Default)]
pub(super) struct CommentBox {
    pub is_open: bool,
    pub stored: Option<Stored>,
}

/// Adds the controls, and returns the boxes of the comments by the name of their cell.
pub(super) fn collect(
    drawing: &Part,
    outline: &Outline,
    collector: &mut Collector<'_>,
) -> Result<HashMap<String, CommentBox>> {
    let mut boxes = HashMap::new();
    for (layer, element) in drawing.root.descendants().enumerate() {
        let Some(shape) = Shape::of(element) else { continue };
        element.dismiss_attributes(&["id", "type"]);
        let corners = shape.corners();
        if shape.is_comment() {
            let number =
                |name| shape.datum(name).and_then(|number| number.parse::<u32>().ok()).unwrap_or(0);
            let cell = Address::clamped(number("Row"), number("Column"));
            let is_open = shape.shows();
            // A closed box opens beside its cell, wherever it was last.
            let offset = corners.filter(|_| is_open).map(|[(first, _), _]| {
                let [down, right] =
                    [(first.row, cell.row), (first.column.into(), cell.column.into())]
                        .map(|(own, of_cell)| i64::from(own) - i64::from(of_cell));
                Stored::of_text("place", format!("{down} rows down, {right} columns right"))
            });
            let rest = [shape.style(&[]), offset, collector.rest(element, &drawing.links)?];
            boxes.insert(
                cell.to_string(),
                CommentBox { is_open, stored: Stored::group("box", rest.into_iter().flatten()) },
            );
            continue;
        }
        let mut feature = shape.control(element);
        if let Some(corners) = corners {
            // These lie in front of all that the newer drawing has.
            feature.place =
                Place::Floating(Box::new(outline.anchor(corners, ELEMENTS as usize + layer)));
        }
        let rest = [shape.style(&["width", "height"]), collector.rest(element, &drawing.links)?];
        collector.features.push(feature.storing(Stored::group("", rest.into_iter().flatten())));
    }
    collector.add_unknown(drawing)?;
    Ok(boxes)
}

impl<'a> Shape<'a> {
    fn of(element: &'a Tree) -> Option<Self> {
        let shape = || Self { style: element.string("style"), data: element.child("ClientData") };
        SHAPES.contains(&element.name()).then(shape)
    }

    fn properties(&self) -> impl DoubleEndedIterator<Item = (&str, &str)> {
        let properties = self.style.split(';').filter_map(|property| property.split_once(':'));
        properties.map(|(name, value)| (name.trim(), value.trim()))
    }

    fn property(&self, name: &str) -> Option<&str> {
        self.properties().rev().find(|&(key, _)| key == name).map(|(_, value)| value)
    }

    fn datum(&self, name: &str) -> Option<&'a str> {
        Some(self.data?.child(name)?.text().trim())
    }

    fn is_comment(&self) -> bool {
        self.data.is_some_and(|data| data.string("ObjectType") == "Note")
    }

    fn shows(&self) -> bool {
        let visibility = self.property("visibility");
        if self.is_comment() {
            self.datum("Visible").is_some() || visibility == Some("visible")
        } else {
            visibility != Some("hidden")
        }
    }

    /// The properties, apart from its place and those that are `known` in another way.
    fn style(&self, known: &[&str]) -> Option<Stored> {
        let of_place = ["position", "z-index", "visibility"];
        let is_measured = |name| {
            self.corners().is_some()
                && (known.contains(&name) || ["margin-left", "margin-top"].contains(&name))
        };
        let is_known = |name| of_place.contains(&name) || is_measured(name);
        let rest = self.properties().filter(|&(name, _)| !is_known(name));
        let rest: Vec<_> = rest.map(|(name, value)| (name.into(), value.into())).collect();
        (!rest.is_empty()).then(|| Stored::new("style", rest, Vec::new()))
    }

    fn control(&self, element: &Tree) -> Feature {
        let pieces = element.peek_child("textbox").into_iter().flat_map(Tree::descendants);
        let text: String = pieces.flat_map(|piece| [piece.text(), " ", piece.tail()]).collect();
        let kind = self.data.map(|data| data.string("ObjectType")).unwrap_or_default();
        let formula = |name| self.datum(name).map(|text| Fact::Formula(text.into()));
        Feature::new(Aspect::Objects, "control")
            .with("text", Fact::text(text.split_whitespace().collect::<Vec<_>>().join(" ")))
            .with("kind", Fact::words(kind))
            .with("macro", self.datum("FmlaMacro").and_then(Fact::text))
            .with("linked cell", formula("FmlaLink"))
            .with("list", formula("FmlaRange"))
            .with(
                "state",
                self.datum("Checked").map(|state| Fact::words(format!("checked {state}"))),
            )
            .with("visibility", (!self.shows()).then(|| Fact::words("hidden")))
    }

    fn drawing(&self, outline: &Outline) -> Option<Drawing> {
        let kind =
            if self.is_comment() { "comment that is open" } else { "button or other control" };
        let area = self.corners().map_or(Area::SHEET, |[from, to]| outline.cells_between(from, to));
        self.shows().then_some(Drawing { area, kind })
    }

    fn corners(&self) -> Option<[Corner; 2]> {
        self.anchored_corners().or_else(|| self.measured_corners())
    }

    /// The anchor has the column, pixels, row and pixels of the top left corner, and then of the
    /// bottom right.
    fn anchored_corners(&self) -> Option<[Corner; 2]> {
        let numbers =
            self.datum("Anchor")?.split(',').map(|number| number.trim().parse::<u32>().ok());
        let numbers: [u32; 8] = numbers.collect::<Option<Vec<_>>>()?.try_into().ok()?;
        Some([0, 4].map(|start| {
            let [column, right, row, down] = std::array::from_fn(|step| numbers[start + step]);
            let cell = Address::clamped(row, column);
            (cell, [right, down].map(|pixels| pixels as f32 * POINTS_PER_PIXEL))
        }))
    }

    fn measured_corners(&self) -> Option<[Corner; 2]> {
        let length = |name| self.property(name).and_then(points);
        let [x, y] = ["margin-left", "margin-top"].map(|name| length(name).unwrap_or(0.0));
        let corner = Address::default();
        Some([(corner, [x, y]), (corner, [x + length("width")?, y + length("height")?])])
    }
}
