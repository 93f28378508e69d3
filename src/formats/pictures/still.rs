//! A PNG of one frame, or a contact sheet of many.

use std::io::{self, Write};

use super::bitmap::{Bitmap, ColorTable};
use super::painter::{LINE, MARGIN, Painter, full_cell_size};
use crate::model::error::Result;
use crate::model::frame::Frame;
use crate::model::frame_choice::FrameChoice;
use crate::model::recording::{Recording, Styled};

const CONTACT_FRAMES: usize = 60;
const CONTACT_WIDTH: usize = 1_300;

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
    let mut painter = Painter::new(layout, if frames.len() > 1 { cell / 2 } else { cell });
    let bitmap = match &frames[..] {
        [frame] => painter.scene(recording, frame),
        frames => contact_sheet(&mut painter, recording, frames),
    };
    Ok(Still { bitmap, colors: painter.colors })
}

fn contact_sheet(painter: &mut Painter<'_>, recording: &Recording, frames: &[Frame]) -> Bitmap {
    let boards: Vec<Bitmap> = frames.iter().map(|frame| painter.grid(0, &frame.cells)).collect();
    let label = |frame: &Frame| format!("Frame {}", frame.number);
    let heading = format!("{}: {}", recording.origin.title(), recording.result());
    let step_x = boards[0].width.max(painter.pen.width(&label(&recording.summary.last))) + MARGIN;
    let step_y = LINE + boards[0].height + MARGIN;
    let columns = (CONTACT_WIDTH / step_x).clamp(1, frames.len());
    let top = MARGIN + LINE * 3 / 2;
    let width = MARGIN + (columns * step_x).max(painter.pen.width(&heading) + MARGIN);
    let mut bitmap = Bitmap::new(width, top + frames.len().div_ceil(columns) * step_y, 0);
    painter.pen.write(&mut bitmap, (MARGIN, MARGIN), &heading, painter.ink);
    for (place, (frame, board)) in frames.iter().zip(&boards).enumerate() {
        let (x, y) = (MARGIN + place % columns * step_x, top + place / columns * step_y);
        painter.pen.write(&mut bitmap, (x, y), &label(frame), painter.muted);
        bitmap.paste((x, y + LINE), board);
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
