//! The older kind of drawing, in which a sheet keeps its buttons and the boxes of its comments.

use crate::model::address::{Address, Area, LAST_COLUMN, LAST_ROW};
use crate::sheet::lines::points;
use crate::sheet::outline::{Corner, Drawing, Outline};
use crate::sheet::package::Package;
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

/// Adds the shapes that show. A part that can't be read may show anything, anywhere.
pub(super) fn read_shapes(package: &mut Package, part: &str, outline: &mut Outline) {
    let Ok(root) = package.tree(part) else {
        return outline
            .pictures
            .push(Drawing { area: Area::SHEET, kind: "drawing that can't be read" });
    };
    let shapes = root.iter().flat_map(Tree::descendants).filter_map(Shape::of);
    let shown: Vec<Drawing> = shapes.filter_map(|shape| shape.drawing(outline)).collect();
    outline.pictures.extend(shown);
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
            let cell = Address::new(row.min(LAST_ROW), column.min(LAST_COLUMN.into()) as u16);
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
