//! Text on a bitmap, in a font that is built in so that pictures are the same everywhere.

use std::collections::HashMap;

use ab_glyph_rasterizer::{Point, Rasterizer, point};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::pen::PathElement;
use skrifa::{FontRef, MetadataProvider};

use super::bitmap::{Bitmap, PixelPlace, Ramp};

/// A character's inked pixels, from the top left of its place in the line.
struct Glyph {
    advance: f32,
    dots: Vec<(isize, isize, f32)>,
}

impl Glyph {
    fn draw(font: &FontRef<'_>, size: Size, c: char) -> Self {
        let (id, style) = (font.charmap().map(c).unwrap_or_default(), LocationRef::default());
        let metrics = font.glyph_metrics(size, style);
        let mut glyph =
            Self { advance: metrics.advance_width(id).unwrap_or(0.0), dots: Vec::new() };
        let mut path: Vec<PathElement> = Vec::new();
        let drawn =
            font.outline_glyphs().get(id).and_then(|outline| outline.draw(size, &mut path).ok());
        let Some(bounds) = drawn.and(metrics.bounds(id)) else { return glyph };

        // A pixel of room on each side keeps rounding within the raster. The font's y goes up.
        let (left, top) = (bounds.x_min.floor() - 1.0, bounds.y_max.ceil() + 1.0);
        let mut raster =
            Rasterizer::new((bounds.x_max - left) as usize + 2, (top - bounds.y_min) as usize + 2);
        let at = |x: f32, y: f32| point(x - left, top - y);
        let (mut start, mut last) = (Point::default(), Point::default());
        for element in path {
            let from = last;
            match element {
                PathElement::MoveTo { x, y } => (start, last) = (at(x, y), at(x, y)),
                PathElement::QuadTo { cx0, cy0, x, y } => {
                    last = at(x, y);
                    raster.draw_quad(from, at(cx0, cy0), last);
                }
                // TrueType has no cubic curves.
                PathElement::LineTo { x, y } | PathElement::CurveTo { x, y, .. } => {
                    last = at(x, y);
                    raster.draw_line(from, last);
                }
                PathElement::Close => raster.draw_line(from, start),
            }
        }
        let corner = (left as isize, (font.metrics(size, style).ascent.round() - top) as isize);
        raster.for_each_pixel_2d(|x, y, ink| {
            glyph.dots.push((corner.0 + x as isize, corner.1 + y as isize, ink));
        });
        glyph
    }
}

pub(super) struct Pen {
    font: FontRef<'static>,
    /// In pixels to the em.
    size: Size,
    glyphs: HashMap<char, Glyph>,
}

impl Pen {
    /// `size` is a line's height in pixels.
    pub(super) fn new(size: usize) -> Self {
        let font = FontRef::new(dejavu::sans::regular()).expect("the built-in font is sound");
        let em = font.metrics(Size::new(1.0), LocationRef::default());
        Self {
            font,
            size: Size::new(size as f32 / (em.ascent - em.descent)),
            glyphs: HashMap::new(),
        }
    }

    fn glyph(&mut self, c: char) -> &Glyph {
        let c = if c.is_control() { ' ' } else { c };
        self.glyphs.entry(c).or_insert_with(|| Glyph::draw(&self.font, self.size, c))
    }

    /// Whether the font has all the characters of `text`.
    pub(super) fn can_write(&self, text: &str) -> bool {
        text.chars().all(|c| self.font.charmap().map(c).is_some())
    }

    pub(super) fn width(&mut self, text: &str) -> usize {
        text.chars().map(|c| self.glyph(c).advance).sum::<f32>().ceil() as usize
    }

    pub(super) fn write(
        &mut self,
        bitmap: &mut Bitmap,
        (left, top): PixelPlace,
        text: &str,
        ramp: Ramp,
    ) {
        let mut x = left as f32;
        for c in text.chars() {
            let glyph = self.glyph(c);
            for &(dx, dy, ink) in &glyph.dots {
                let shade = (ink.min(1.0) * (ramp.len() - 1) as f32).round() as usize;
                if shade > 0 {
                    bitmap.set(
                        ((x.round() as usize).wrapping_add_signed(dx), top.wrapping_add_signed(dy)),
                        ramp[shade],
                    );
                }
            }
            x += glyph.advance;
        }
    }

    /// Breaks `text` into at most `most` lines of `width` pixels, between words where it can.
    pub(super) fn wrap(&mut self, text: &str, width: usize, most: usize) -> Vec<String> {
        let mut lines = Vec::new();
        for mut rest in text.lines() {
            while !rest.is_empty() && lines.len() <= most {
                let mut used = 0.0;
                let overflow = rest.char_indices().find(|&(at, c)| {
                    used += self.glyph(c).advance;
                    at > 0 && used > width as f32
                });
                let end = overflow.map_or(rest.len(), |(at, _)| {
                    rest[..at].rfind(' ').map_or(at, |space| space + 1)
                });
                lines.push(rest[..end].trim_end().to_owned());
                rest = &rest[end..];
            }
        }
        if lines.len() > most {
            lines.truncate(most);
            lines.last_mut().into_iter().for_each(|last| last.push('…'));
        }
        lines
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_character_of_the_font_can_be_drawn_at_any_size() {
        for size in [4, 15, 150] {
            let mut pen = Pen::new(size);
            let characters: Vec<char> = pen
                .font
                .charmap()
                .mappings()
                .filter_map(|(code, _)| char::from_u32(code))
                .collect();
            let inked = characters
                .iter()
                .step_by(size.div_ceil(15))
                .filter(|&&c| pen.glyph(c).dots.iter().any(|dot| dot.2 > 0.01));
            assert!(inked.count() > 500, "{size}");
        }
    }
}
