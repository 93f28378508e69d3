//! Pictures of at most 256 colors, which GIF needs and which keep a PNG small.

use crate::model::color::Color;

/// GIF keeps the last index for "as in the frame before".
pub(super) const TRANSPARENT: u8 = u8::MAX;
const SHADES: usize = 8;

/// The indexes of the colors from a background to an ink, for smooth edges.
pub(super) type Ramp = [u8; SHADES];

/// Index 0 is white.
#[derive(Clone, Debug)]
pub(super) struct ColorTable(Vec<Color>);

impl ColorTable {
    pub(super) fn new() -> Self {
        Self(vec![Color::WHITE])
    }

    /// The index of `color`, or of the nearest one once the palette is full.
    pub(super) fn index(&mut self, color: Color) -> u8 {
        if !self.0.contains(&color) && self.0.len() < TRANSPARENT.into() {
            self.0.push(color);
        }
        (0..self.0.len()).min_by_key(|&index| self.0[index].distance(color)).unwrap_or(0) as u8
    }

    pub(super) fn ramp(&mut self, background: Color, ink: Color) -> Ramp {
        std::array::from_fn(|shade| {
            self.index(background.toward(ink, shade as f32 / (SHADES - 1) as f32))
        })
    }

    /// Red, green and blue for all 256 indexes.
    pub(super) fn to_bytes(&self) -> Vec<u8> {
        self.0
            .iter()
            .chain(std::iter::repeat(&Color::WHITE))
            .take(256)
            .flat_map(|color| color.channels())
            .collect()
    }
}

/// From the top left, in pixels.
pub(super) type PixelPlace = (usize, usize);

#[derive(Clone, Debug)]
pub(super) struct Bitmap {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<u8>,
}

impl Bitmap {
    pub(super) fn new(width: usize, height: usize, color: u8) -> Self {
        Self { width, height, pixels: vec![color; width * height] }
    }

    /// Does nothing outside the picture.
    pub(super) fn set(&mut self, (x, y): PixelPlace, color: u8) {
        if x < self.width && y < self.height {
            self.pixels[y * self.width + x] = color;
        }
    }

    pub(super) fn fill(&mut self, corner: PixelPlace, width: usize, height: usize, color: u8) {
        self.paste(corner, &Self::new(width, height, color));
    }

    /// `other` must fit.
    pub(super) fn paste(&mut self, (x, y): PixelPlace, other: &Self) {
        for (row, pixels) in other.pixels.chunks(other.width).enumerate() {
            self.pixels[(y + row) * self.width + x..][..other.width].copy_from_slice(pixels);
        }
    }
}
