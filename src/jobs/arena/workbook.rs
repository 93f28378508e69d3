//! Standings as a workbook with a chart.

use rust_xlsxwriter::{
    Chart, ChartErrorBars, ChartErrorBarsType, ChartFont, ChartRange, ChartSolidFill, ChartType,
    FormatAlign, FormatBorder,
};

use super::standing::Standing;
use super::table::{LOWER_BOUND, comparisons, headings, replays};
use crate::formats::workbook::write::{
    Canvas, INK, MUTED, gridline, new_workbook, save, text_format, xlsx_color,
};
use crate::model::address::Address;
use crate::model::color::Color;
use crate::model::error::Result;

const SHEET: &str = "Arena";
const BARS: Color = Color(0x7DA2F0);
const HEADING_ROW: u32 = 2;
/// The columns of the two means. The one after each has its margin.
const MEAN_COLUMN: u16 = 2;
const POINTS_COLUMN: u16 = 9;
const CHART_ROWS: usize = 16;

/// `standings` must not be empty.
pub(crate) fn to_workbook(standings: &[Standing]) -> Result<Vec<u8>> {
    let title = format!("Arena: {} ({})", standings[0].game, standings[0].rules);
    let headings = headings(standings);
    let mut canvas = Canvas::new(SHEET)?;
    canvas
        .0
        .set_column_width(0, 24)?
        .set_column_range_width(1, headings.len() as u16 - 1, 13)?
        .set_row_height(0, 26)?;
    canvas.text(Address::new(0, 0), &title, &text_format(16, INK).set_bold())?;
    for (heading, column) in headings.iter().zip(0..) {
        let format = text_format(11, INK).set_bold().set_border_bottom(FormatBorder::Thin);
        canvas.text(
            Address::new(HEADING_ROW, column),
            heading,
            &format.set_align(if column == 0 { FormatAlign::Left } else { FormatAlign::Right }),
        )?;
    }
    let mut at = Address::new(HEADING_ROW + 1, 0);
    for standing in standings {
        add_row(&mut canvas, at, standing)?;
        at = at.offset(1, 0);
    }
    if standings.iter().any(|standing| standing.capped > 0) {
        canvas.text(at, LOWER_BOUND, &text_format(10, MUTED))?;
    }
    canvas.0.insert_chart(at.row + 1, 0, &chart(&headings, standings))?;
    at = at.offset(CHART_ROWS + 2, 0);
    for sentence in comparisons(standings) {
        canvas.text(at, &sentence, &text_format(10, INK))?;
        at = at.offset(1, 0);
    }
    for (sentence, command) in replays(standings) {
        canvas.text(at, &sentence, &text_format(10, MUTED))?;
        canvas.text(at.offset(1, 0), command, &text_format(10, INK))?;
        at = at.offset(2, 0);
    }
    let mut workbook = new_workbook(&title)?;
    workbook.push_worksheet(canvas.0);
    save(workbook)
}

fn add_row(canvas: &mut Canvas, at: Address, standing: &Standing) -> Result<()> {
    let statistics = standing.statistics;
    let (whole, fine) = ("#,##0", "#,##0.0#");
    let numbers = [
        (Some(statistics.games as f64), whole),
        (Some(statistics.mean), if standing.capped > 0 { "\"≥ \"#,##0.00" } else { "#,##0.00" }),
        (statistics.margin, "#,##0.00"),
        (Some(statistics.median), fine),
        (Some(statistics.min as f64), whole),
        (Some(statistics.max as f64), whole),
        (Some(standing.capped as f64), whole),
        (Some(standing.per_second), whole),
        (standing.points.map(|points| points.mean), whole),
        (standing.points.and_then(|points| points.margin), whole),
    ];
    canvas.text(at, &standing.player, &text_format(11, INK).set_shrink())?;
    for ((number, pattern), column) in numbers.into_iter().zip(1..) {
        if let Some(number) = number {
            canvas.0.write_number_with_format(
                at.row,
                column,
                number,
                &text_format(11, INK).set_num_format(pattern),
            )?;
        }
    }
    Ok(())
}

/// It draws the points if there are any, as players that reach the cap differ only in those.
fn chart(headings: &[String], standings: &[Standing]) -> Chart {
    let has_points = headings.len() > POINTS_COLUMN.into();
    let means = if has_points { POINTS_COLUMN } else { MEAN_COLUMN };
    let last_row = HEADING_ROW + standings.len() as u32;
    let column =
        |column| ChartRange::new_from_range(SHEET, HEADING_ROW + 1, column, last_row, column);
    let mut chart = Chart::new(ChartType::Column);
    let series =
        chart.add_series().set_categories(&column(0)).set_values(&column(means)).set_gap(60);
    series.set_format(ChartSolidFill::new().set_color(xlsx_color(BARS)));
    series.set_y_error_bars(
        ChartErrorBars::new()
            .set_type(ChartErrorBarsType::Custom(column(means + 1), column(means + 1))),
    );
    chart
        .title()
        .set_name(&format!("{}, with 95% intervals", headings[usize::from(means)]))
        .set_font(ChartFont::new().set_size(12));
    chart.legend().set_hidden();
    // Left to itself, the axis would cut the intervals off.
    let tops = standings.iter().map(|Standing { statistics, points, .. }| match points {
        Some(points) => points.mean + points.margin.unwrap_or(0.0),
        None => statistics.mean + statistics.margin.unwrap_or(0.0),
    });
    chart
        .y_axis()
        .set_min(0)
        .set_max((tops.fold(1.0, f64::max) * 1.05).ceil())
        .set_num_format("#,##0")
        .set_major_gridlines_line(&gridline());
    chart.set_width(760).set_height(CHART_ROWS as u32 * 20);
    chart
}
