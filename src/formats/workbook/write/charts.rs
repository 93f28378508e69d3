//! The charts on `Overview`, with their numbers, which stand on `Data` to the right of the frames.

use rust_xlsxwriter::{
    Chart, ChartFont, ChartFormat, ChartLegendPosition, ChartLine, ChartType, Worksheet,
};

use super::styles::{self, ACCENT, END, KEY_MOMENT, MUTED, xlsx_color};
use crate::formats::workbook::data_sheet::Columns;
use crate::formats::workbook::names;
use crate::model::chart::ChartNumbers;
use crate::model::color::Color;
use crate::model::error::Result;
use crate::model::limits::MEASURES;
use crate::model::recording::Recording;

const LINE_COLORS: [Color; MEASURES] = [ACCENT, KEY_MOMENT, END, MUTED];
const SHORT_AXIS: u32 = 10;

/// One or more lines over the frames.
pub(super) struct FrameChart<'a> {
    pub numbers: ChartNumbers<'a>,
    /// The column of `Data` that has the frame numbers. The values follow it.
    column: u16,
}

impl<'a> FrameChart<'a> {
    pub(super) fn of_figure(recording: &'a Recording) -> Option<Self> {
        Some(Self {
            numbers: ChartNumbers::of_figure(recording)?,
            column: Columns::of(&recording.layout).chart,
        })
    }

    pub(super) fn of_measures(recording: &'a Recording) -> Option<Self> {
        Some(Self {
            numbers: ChartNumbers::of_measures(recording)?,
            column: Columns::of(&recording.layout).chart + 3,
        })
    }

    pub(super) fn write_numbers(&self, data: &mut Worksheet) -> Result<()> {
        data.write_row(0, self.column, ["Chart frame"].iter().chain(&self.numbers.names).copied())?;
        for ((frame, values), row) in self.numbers.points.iter().zip(1..) {
            data.write_number(row, self.column, *frame)?;
            data.write_row(row, self.column + 1, values.iter().map(|&value| value as f64))?;
        }
        Ok(())
    }

    /// The chart, at a size in pixels.
    pub(super) fn draw(&self, width: u32, height: u32) -> Chart {
        let mut chart = Chart::new(ChartType::ScatterStraight);
        let numbers = |column| (names::DATA, 1, column, self.numbers.points.len() as u32, column);
        for (color, column) in
            LINE_COLORS.into_iter().zip(self.column + 1..).take(self.numbers.names.len())
        {
            let series = chart.add_series().set_name((names::DATA, 0, column));
            series.set_categories(numbers(self.column)).set_values(numbers(column));
            series.set_format(ChartLine::new().set_color(xlsx_color(color)).set_width(2));
        }
        let mut font = ChartFont::new();
        font.set_name(styles::FONT).set_size(9).set_color(xlsx_color(MUTED));
        if self.numbers.names.len() > 1 {
            chart.legend().set_position(ChartLegendPosition::Top).set_font(&font);
        } else {
            chart.legend().set_hidden();
        }
        chart.title().set_hidden();
        chart.chart_area().set_format(ChartFormat::new().set_no_border());
        let (first, last) =
            (self.numbers.points[0].0, self.numbers.points[self.numbers.points.len() - 1].0);
        chart.x_axis().set_font(&font).set_min(first).set_max(last.max(first + 1));
        chart.y_axis().set_font(&font).set_major_gridlines_line(&styles::gridline());
        // Frames and values are whole numbers, and a short axis would show fractions.
        if last - first < SHORT_AXIS {
            chart.x_axis().set_major_unit(1);
        }
        let mut values = self.numbers.points.iter().flat_map(|(_, values)| values);
        if values.all(|value| value.unsigned_abs() < SHORT_AXIS.into()) {
            chart.y_axis().set_major_unit(1);
        }
        chart.set_width(width).set_height(height);
        chart
    }
}
