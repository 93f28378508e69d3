//! One report with nearly every feature, in which a test may plant one change.

use rust_xlsxwriter::{
    Button, Chart, ChartLegendPosition, ChartType, ConditionalFormat3ColorScale,
    ConditionalFormatCell, ConditionalFormatCellRule, ConditionalFormatDataBar,
    ConditionalFormatIconSet, ConditionalFormatIconType, DataValidation, DocProperties,
    FilterCondition, Format, FormatAlign, FormatBorder, FormatDiagonalBorder, IgnoreError, Image,
    Note, ProtectionOptions, Shape, Sparkline, SparklineType, Table, TableColumn, TableFunction,
    TableStyle, Url, Workbook, Worksheet, XlsxError,
};

/// The name of what is to be different in the report, if anything is.
#[derive(Clone, Copy)]
pub(crate) struct Change<'a>(pub &'a str);

impl Change<'_> {
    fn pick<T>(self, name: &str, usual: T, changed: T) -> T {
        if self.0 == name { changed } else { usual }
    }

    fn is(self, name: &str) -> bool {
        self.0 == name
    }

    /// How many rows have been inserted at the top of `Sales`.
    fn top(self) -> u32 {
        self.pick("inserted row", 0, 1)
    }

    /// Cells of `Sales`, in its four rows of figures.
    fn figures(self, first: u16, last: u16) -> (&'static str, u32, u16, u32, u16) {
        ("Sales", self.top() + 2, first, self.top() + 5, last)
    }
}

fn picture(shade: u8) -> Result<Image, XlsxError> {
    let mut bytes = Vec::new();
    let mut writer = png::Encoder::new(&mut bytes, 90, 30).write_header().unwrap();
    writer.write_image_data(&[shade; 90 * 30]).unwrap();
    drop(writer);
    Image::new_from_buffer(&bytes)
}

pub(crate) fn report(change: &str) -> Vec<u8> {
    write(Change(change)).unwrap()
}

fn write(change: Change<'_>) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    let created = rust_xlsxwriter::ExcelDateTime::from_ymd(2026, 1, change.pick("author", 1, 2))?;
    let properties = DocProperties::new()
        .set_author(change.pick("author", "Accounts", "Audit"))
        .set_creation_datetime(&created)
        .set_title(change.pick("title", "Sales", "Draft"))
        .set_custom_property("Checked", true);
    workbook.set_properties(&properties).define_name("Rate", "=Costs!$B$2")?;
    let sales = workbook.add_worksheet().set_name("Sales")?;
    for add in [cells, rules, objects, settings] {
        add(sales, change)?;
    }
    costs(workbook.add_worksheet().set_name("Costs")?, change)?;
    let mut pie = Chart::new(ChartType::Pie);
    pie.add_series().set_values(change.pick("chart sheet", "Costs!$B$2:$B$4", "Costs!$B$2:$B$3"));
    workbook.add_chartsheet().set_name("Pie")?.insert_chart(0, 0, &pie)?;
    workbook.save_to_buffer()
}

fn cells(sheet: &mut Worksheet, change: Change<'_>) -> Result<(), XlsxError> {
    let (top, plain, bold) = (change.top(), Format::new(), Format::new().set_bold());
    if top > 0 {
        sheet.write_row(0, 0, ["Inserted", "row"])?;
    }
    let title = Format::new()
        .set_font_size(14)
        .set_align(FormatAlign::Center)
        .set_background_color(0xDDEBF7);
    sheet.merge_range(top, 0, top, 3, "Sales by region", &title)?;
    let diagonal =
        change.pick("diagonal", FormatDiagonalBorder::BorderUp, FormatDiagonalBorder::BorderDown);
    let heading =
        bold.clone().set_border_bottom(FormatBorder::Thin).set_border_diagonal(FormatBorder::Hair);
    sheet.write_row_with_format(
        top + 1,
        0,
        ["Region", "Spring", "Summer", "Fall"],
        &heading.set_border_diagonal_type(diagonal),
    )?;
    let money = Format::new().set_num_format("#,##0.0");
    let money = change.pick("locked cell", money.clone().set_unlocked(), money);
    for (row, region) in (2..).zip(["North", "South", "East", "West"]) {
        let first = if row == 2 { change.pick("cell", 20, 99) } else { 10 * row };
        sheet.write(top + row, 0, region)?.write_row_with_format(
            top + row,
            1,
            [first, 7 + row, 50 - row],
            &money,
        )?;
    }
    sheet.write(
        top + 6,
        1,
        rust_xlsxwriter::Formula::new(format!("=SUM(B{}:B{})*Rate", top + 3, top + 6)),
    )?;
    let [first, second] = change.pick("bold word", [&plain, &bold], [&bold, &plain]);
    sheet.write_rich_string(top + 8, 0, &[(first, "Total "), (second, "due")])?;
    if change.is("check box") {
        sheet.write(top + 8, 1, true)?
    } else {
        sheet.insert_checkbox(top + 8, 1, true)?
    };
    sheet.write_dynamic_array_formula(top + 8, 3, top + 8, 3, "=SORT(Costs!B2:B4)")?;
    sheet.ignore_error(
        top + 6,
        1,
        change.pick("ignored error", IgnoreError::FormulaDiffers, IgnoreError::TwoDigitTextYear),
    )?;
    Ok(())
}

fn rules(sheet: &mut Worksheet, change: Change<'_>) -> Result<(), XlsxError> {
    let (_, first, _, last, _) = change.figures(0, 0);
    let above = |limit, color| {
        let rule =
            ConditionalFormatCell::new().set_rule(ConditionalFormatCellRule::GreaterThan(limit));
        rule.set_format(Format::new().set_background_color(color))
    };
    let mut colored = [(first, above(40, 0xFF0000)), (first + 1, above(20, 0x00FF00))];
    if change.is("order of rules") {
        colored.reverse();
    }
    for (priority, (first, rule)) in colored.into_iter().enumerate() {
        sheet.add_conditional_format(
            first,
            1,
            last,
            1,
            &rule.set_stop_if_true(priority == 0 && change.is("stop")),
        )?;
    }
    let bar = ConditionalFormatDataBar::new().set_solid_fill(change.is("data bar"));
    sheet.add_conditional_format(first, 2, last, 2, &bar)?;
    let icons =
        ConditionalFormatIconSet::new().set_icon_type(ConditionalFormatIconType::ThreeArrows);
    sheet.add_conditional_format(first, 3, last, 3, &icons.reverse_icons(change.is("icons")))?;
    sheet.add_conditional_format(last + 1, 1, last + 1, 3, &ConditionalFormat3ColorScale::new())?;
    let regions = DataValidation::new()
        .allow_list_strings(&["North", "South", "East", "West"])?
        .set_input_message(change.pick("prompt", "Pick one", "Pick two"))?
        .show_error_message(!change.is("enforcement"));
    sheet.add_data_validation(first, 0, last, 0, &regions)?;
    Ok(())
}

fn objects(sheet: &mut Worksheet, change: Change<'_>) -> Result<(), XlsxError> {
    let top = change.top();
    let mut chart =
        Chart::new(change.pick("chart kind", ChartType::Column, ChartType::ColumnStacked));
    let column = change.pick("chart range", 1, 2);
    chart
        .add_series()
        .set_name("Spring")
        .set_categories(change.figures(0, 0))
        .set_values(change.figures(column, column));
    chart.title().set_name(change.pick("chart title", "Sales", "Costs"));
    chart.y_axis().set_name(change.pick("axis title", "Euros", "Dollars"));
    chart.legend().set_position(change.pick(
        "chart styling",
        ChartLegendPosition::Right,
        ChartLegendPosition::Top,
    ));
    sheet.insert_chart(top + change.pick("chart place", 12, 14), 0, &chart)?;
    if !change.is("no logo") {
        let logo = picture(change.pick("logo", 0, 255))?.set_scale_width(change.pick(
            "logo size",
            1.0,
            2.0,
        ));
        sheet.insert_image(top, 6, &logo)?;
    }
    sheet.embed_image(top + 10, 0, &picture(change.pick("picture in a cell", 50, 60))?)?;
    sheet.insert_shape(
        top + 12,
        8,
        &Shape::textbox().set_text(change.pick("text box", "Final", "Draft")),
    )?;
    sheet.insert_button(
        top + 9,
        6,
        &Button::new().set_caption("Send").set_macro(change.pick("button", "Send", "Erase")),
    )?;
    let address = change.pick("link", "https://example.com/sales", "http://localhost/sales");
    sheet.write(top + 9, 0, Url::new(address).set_text("Source"))?;
    sheet.write(
        top + 9,
        1,
        Url::new(change.pick("inner link", "internal:Costs!A1", "internal:Costs!B1"))
            .set_text("Costs"),
    )?;
    let note =
        Note::new(change.pick("comment", "Excludes VAT", "Includes VAT")).add_author_prefix(false);
    sheet.insert_note(top + 6, 1, &note.set_author(change.pick("author", "Accounts", "Audit")))?;
    let trend = Sparkline::new().set_range((
        "Sales",
        top + 2,
        1,
        top + 2,
        change.pick("sparkline range", 3, 2),
    ));
    sheet.add_sparkline(
        top + 2,
        4,
        &trend.set_type(change.pick("sparkline kind", SparklineType::Line, SparklineType::Column)),
    )?;
    Ok(())
}

fn settings(sheet: &mut Worksheet, change: Change<'_>) -> Result<(), XlsxError> {
    let top = change.top();
    sheet
        .set_column_width(0, change.pick("width", 16, 4))?
        .set_row_height(top, change.pick("height", 30, 40))?;
    sheet
        .set_freeze_panes(top + change.pick("panes", 2, 3), 0)?
        .set_screen_gridlines(change.is("gridlines"));
    sheet
        .group_rows(top + 2, top + change.pick("outline", 5, 4))?
        .set_tab_color(change.pick("tab", 0xFF0000, 0x0000FF));
    sheet.autofilter(top + 1, 0, top + 5, 3)?.filter_automatic_off();
    sheet.filter_column(
        0,
        &FilterCondition::new().add_list_filter(change.pick("filter", "North", "South")),
    )?;
    let allowed =
        ProtectionOptions { sort: change.is("protection"), ..ProtectionOptions::default() };
    sheet
        .protect_with_password(change.pick("password", "one", "two"))
        .protect_with_options(&allowed);
    sheet
        .set_print_area(top, 0, top + change.pick("print area", 8, 4), 3)?
        .set_repeat_rows(top + 1, top + 1)?;
    sheet
        .set_header(change.pick("header", "&CSales&R&P", "&CDraft&R&P"))
        .set_paper_size(change.pick("paper", 9, 8));
    sheet
        .set_margins(change.pick("margins", 0.4, 0.9), 0.4, 0.9, 0.9, 0.4, 0.4)
        .set_print_fit_to_pages(1, change.pick("pages", 0, 2));
    sheet.set_page_breaks(&[top + change.pick("page break", 11, 12)])?;
    if !change.is("orientation") {
        sheet.set_landscape();
    }
    if change.is("window") {
        sheet.set_zoom(150).set_selection(3, 1, 4, 2)?;
    }
    Ok(())
}

fn costs(sheet: &mut Worksheet, change: Change<'_>) -> Result<(), XlsxError> {
    sheet.write_column(1, 0, ["Rent", "Power", "Wages"])?.write_column(1, 1, [9, 2, 30])?;
    let columns = [
        TableColumn::new().set_header("Item").set_total_label("Total"),
        TableColumn::new().set_header("Cost").set_total_function(TableFunction::Sum),
    ];
    let style = change.pick("table style", TableStyle::Medium9, TableStyle::Light1);
    let table =
        Table::new().set_name("Costs").set_columns(&columns).set_total_row(true).set_style(style);
    sheet.add_table(0, 0, 4, 1, &table.set_autofilter(!change.is("table buttons")))?;
    Ok(())
}
