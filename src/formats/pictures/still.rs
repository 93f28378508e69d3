//! A PNG of one frame, or a contact sheet of many.

use std::io::{self, Write};

use super::bitmap::{Bitmap, ColorTable};
use super::painter::{LINE, MARGIN, Painter, full_cell_size};
use super::pen::Pen;
use crate::model::error::Result;
use crate::model::frame::Frame;
use crate::model::frame_choice::FrameChoice;
use crate::model::recording::{Recording, Styled};

const CONTACT_FRAMES: usize = 60;
const CAPTION_LINES: usize = 3;
// In pixels.
const CONTACT_WIDTH: usize = 1_300;
const CAPTION_WIDTH: usize = 110;
const CAPTION_SIZE: usize = 14;
const CAPTION_LINE: usize = 17;

pub(crate) struct Still {
    bitmap: Bitmap,
    colors: ColorTable,
}

/// The frame that is picked; else all the kept frames, or an even choice of them.
pub(crate) fn draw(game: &Styled<'_>, pick: Option<FrameChoice>) -> Result<Still> {
    let Styled { recording, layout, .. } = game;
    let numbers = &recording.summary.numbers;
    let last = numbers.len() - 1;
    let mut wanted: Vec<u32> = match pick {
        Some(FrameChoice::Number(number)) => vec![number],
        Some(FrameChoice::Last) => vec![numbers[last]],
        None => {
            (0..CONTACT_FRAMES).map(|place| numbers[place * last / (CONTACT_FRAMES - 1)]).collect()
        }
    };
    wanted.dedup();
    let frames: Vec<Frame> =
        wanted.into_iter().map(|number| recording.frame(number)).collect::<Result<_>>()?;
    let cell = full_cell_size(layout);
    let mut painter = Painter::new(game, if frames.len() > 1 { cell / 2 } else { cell });
    let bitmap = match &frames[..] {
        [frame] => painter.scene(recording, frame),
        frames => contact_sheet(&mut painter, recording, frames),
    };
    Ok(Still { bitmap, colors: painter.colors })
}

fn contact_sheet(painter: &mut Painter<'_>, recording: &Recording, frames: &[Frame]) -> Bitmap {
    let boards: Vec<Bitmap> = frames.iter().map(|frame| painter.grid(0, &frame.cells)).collect();
    let label = |frame: &Frame| format!("Frame {}", frame.number);
    let title = recording.origin.heading().map(|title| title + ": ").unwrap_or_default();
    let heading = title + &recording.result();
    let has_captions = frames.iter().any(|frame| !frame.caption.is_empty());
    let narrowest = if has_captions { CAPTION_WIDTH } else { 0 };
    let slot =
        boards[0].width.max(painter.pen.width(&label(&recording.summary.last))).max(narrowest);
    let mut small = Pen::new(CAPTION_SIZE);
    let captions: Vec<Vec<String>> =
        frames.iter().map(|frame| small.wrap(&frame.caption, slot, CAPTION_LINES)).collect();
    let caption_height = captions.iter().map(Vec::len).max().unwrap_or(0) * CAPTION_LINE;
    let (step_x, step_y) = (slot + MARGIN, LINE + boards[0].height + caption_height + MARGIN);
    let columns = (CONTACT_WIDTH / step_x).clamp(1, frames.len());
    let top = MARGIN + LINE * 3 / 2;
    let width = MARGIN + (columns * step_x).max(painter.pen.width(&heading) + MARGIN);
    let mut bitmap = Bitmap::new(width, top + frames.len().div_ceil(columns) * step_y, 0);
    painter.pen.write(&mut bitmap, (MARGIN, MARGIN), &heading, painter.ink);
    for (place, (frame, board)) in frames.iter().zip(&boards).enumerate() {
        let (x, y) = (MARGIN + place % columns * step_x, top + place / columns * step_y);
        painter.pen.write(&mut bitmap, (x, y), &label(frame), painter.muted);
        bitmap.paste((x, y + LINE), board);
        for (index, line) in captions[place].iter().enumerate() {
            let below = y + LINE + board.height + CAPTION_LINE - CAPTION_SIZE;
            small.write(&mut bitmap, (x, below + index * CAPTION_LINE), line, painter.ink);
        }
    }
    bitmap
}

impl Still {
    pub(crate) fn write_png(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut encoder =
            png::Encoder::new(out, self.bitmap.width as u32, self.bitmap.height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(self.colors.to_bytes());
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.bitmap.pixels)?;
        Ok(writer.finish()?)
    }
}
