//! The older kind of drawing, in which a sheet keeps its buttons and the boxes of its comments.

use quick_xml::events::{BytesStart, Event};

use crate::model::address::{Address, Area, LAST_COLUMN, LAST_ROW};
use crate::model::error::Result;
use crate::model::limits::STYLES;
use crate::sheet::lines::points;
use crate::sheet::outline::{Corner, Drawing, Outline};
use crate::sheet::package::{Package, check_count};
use crate::sheet::xml::{Attributes, Xml};

const POINTS_PER_PIXEL: f32 = 0.75;
const SHAPES: [&str; 9] =
    ["shape", "rect", "roundrect", "oval", "line", "polyline", "curve", "arc", "image"];

#[derive(Default)]
struct Shape {
    /// Such as `margin-left:48pt;visibility:hidden`.
    style: String,
    is_comment: bool,
    /// Whether a comment is said to be open.
    is_open: bool,
    /// The column, pixels, row and pixels of the top left corner, and then of the bottom right.
    anchor: String,
}

/// Adds the shapes that show. A part that can't be read may show anything, anywhere.
pub(super) fn read_shapes(package: &mut Package, part: &str, outline: &mut Outline) -> Result<()> {
    if package.find(part).is_none() {
        return Ok(());
    }
    match package.read(part, |xml| Ok(shapes(xml)))? {
        Ok(shapes) => {
            let shown: Vec<Drawing> =
                shapes.iter().filter_map(|shape| shape.drawing(outline)).collect();
            outline.pictures.extend(shown);
        }
        Err(_) => {
            outline
                .pictures
                .push(Drawing { area: Area::SHEET, kind: "drawing that can't be read" });
        }
    }
    Ok(())
}

/// Goes by start tags alone, as Excel leaves some of the others out.
fn shapes(xml: &mut Xml<'_>) -> Result<Vec<Shape>> {
    let (mut shapes, mut buffer, mut is_in_anchor) = (Vec::<Shape>::new(), Vec::new(), false);
    loop {
        match (xml.next(&mut buffer)?, shapes.last_mut()) {
            (Event::Eof, _) => return Ok(shapes),
            (Event::Start(tag) | Event::Empty(tag), _) if SHAPES.contains(&name(&tag)) => {
                shapes.push(Shape { style: tag.string("style"), ..Shape::default() });
                check_count(shapes.len() as u64, STYLES as u64, "drawings")?;
            }
            (Event::Start(tag) | Event::Empty(tag), Some(shape)) => {
                is_in_anchor = name(&tag) == "Anchor";
                shape.is_comment |= tag.get("ObjectType").is_some_and(|kind| kind == "Note");
                shape.is_open |= name(&tag) == "Visible";
            }
            (Event::Text(text), Some(shape)) if is_in_anchor => {
                shape.anchor += &text.xml10_content();
            }
            _ => is_in_anchor = false,
        }
    }
}

fn name<'a>(tag: &'a BytesStart<'_>) -> &'a str {
    Attributes::name(tag)
}

impl Shape {
    fn property(&self, name: &str) -> Option<&str> {
        let properties = self.style.split(';').filter_map(|property| property.split_once(':'));
        properties.rev().find(|(key, _)| key.trim() == name).map(|(_, value)| value.trim())
    }

    fn drawing(&self, outline: &Outline) -> Option<Drawing> {
        let visibility = self.property("visibility");
        let (shows, kind) = if self.is_comment {
            (self.is_open || visibility == Some("visible"), "comment that is open")
        } else {
            (visibility != Some("hidden"), "button or other control")
        };
        let corners = self.anchored_corners().or_else(|| self.measured_corners());
        let area = corners.map_or(Area::SHEET, |[from, to]| outline.cells_between(from, to));
        shows.then_some(Drawing { area, kind })
    }

    fn anchored_corners(&self) -> Option<[Corner; 2]> {
        let numbers = self.anchor.split(',').map(|number| number.trim().parse::<u32>().ok());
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
