"""Writes one report with XlsxWriter, saves it again with openpyxl, and writes its port."""
# openpyxl's helpers for rules have no types.
# mypy: allow-untyped-calls

import datetime

import openpyxl
import xlsxwriter  # type: ignore[import-untyped]
from openpyxl.formatting.rule import ColorScaleRule, DataBarRule, FormulaRule, Rule
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.styles.differential import DifferentialStyle
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.formula import ArrayFormula

FORMULAS = [
    "=sum(c3:c5)",
    "=C3 + C4 * 2",
    "='Rates'!A1+'My Sales'!$C$3",
    "=IF(C3>1,TRUE,FALSE)",
    "=1.50+1E3+.5+1e-7+0.1",
    "=_xlfn.IFNA(_xlfn.CONCAT(A3,A4),1)",
    "=SUM(Rates!A1:Rates!A3,C5:C3,C3:C3,C:C)",
    "=-Rate^2+--(C3>1)",
    "=SUM((C3,C4))",
    "=SUM({1,2;3,4})",
]

book = xlsxwriter.Workbook("report.xlsx")
style = book.add_format
sheet = book.add_worksheet("My Sales")
sheet.merge_range("A1:E1", "Sales", style({"bold": True, "bg_color": "#DDEBF7", "border": 1}))
sheet.write_row("A2", ["Item", "Day", "Units", "Price", "Paid"], style({"bottom": 2}))
for row in range(3, 6):
    sheet.write(f"A{row}", f"Item {row}", style({"italic": True, "indent": 1}))
    day = datetime.date(2026, 1, row)
    sheet.write(f"B{row}", day, style({"num_format": "yyyy-mm-dd" if row > 3 else 14}))
    sheet.write(f"C{row}", row * 3)
    sheet.write(f"D{row}", row / 7, style({"num_format": '$#,##0.00 "net";[Red]-0'}))
    sheet.write(f"E{row}", row > 3)
sheet.write_column("G1", FORMULAS)
sheet.write_array_formula("A7:A8", "{=C3:C4*2}")
sheet.set_column("I:I", 12, style({"bg_color": "yellow"}))
sheet.set_row(3, None, None, {"hidden": True})
bold = style({"bold": True})
sheet.conditional_format("A3:B5", {"type": "formula", "criteria": "=$C3>10", "format": bold})
sheet.conditional_format("C3:C5", {"type": "data_bar"})
sheet.conditional_format("D3:D5", {"type": "3_color_scale"})
for options in [
    {"type": "text", "criteria": "begins with", "value": "Item"},
    {"type": "time_period", "criteria": "last week"},
    {"type": "average", "criteria": "below"},
]:
    sheet.conditional_format("K3:K5", {**options, "format": bold})
sheet.write("K2", "Turned", style({"rotation": 30}))
sheet.data_validation("C3:C99", {"validate": "integer", "criteria": ">", "value": 0})
sheet.data_validation("A3:A5", {"validate": "list", "source": "=Rates!$A$1:$A$3"})
sheet.set_row(0, 30)
sheet.set_column("A:A", 20)
sheet.autofilter("A2:E5")
book.add_worksheet("Rates").write_column("A1", [1, 2, 3])
book.define_name("Rate", "=Rates!$A$1")
book.close()

openpyxl.load_workbook("report.xlsx").save("openpyxl.xlsx")

port = openpyxl.Workbook()
port.remove(port.worksheets[0])
sales = port.create_sheet("My Sales")
thin = Side(style="thin")
sales["A1"] = "Sales"
sales["A1"].font = Font(name="Calibri", size=11, bold=True)
sales["A1"].fill = PatternFill("solid", fgColor="DDEBF7")
sales["A1"].border = Border(left=thin, right=thin, top=thin, bottom=thin)
sales.merge_cells("A1:E1")
for column, heading in enumerate(["Item", "Day", "Units", "Price", "Paid"], 1):
    sales.cell(2, column, heading).border = Border(bottom=Side(style="medium"))
for row in range(3, 6):
    sales.cell(row, 1, f"Item {row}").font = Font(name="Calibri", size=11, italic=True)
    sales.cell(row, 1).alignment = Alignment(horizontal="left", indent=1)
    day_format = "yyyy-mm-dd" if row > 3 else "mm-dd-yy"
    sales.cell(row, 2, datetime.date(2026, 1, row)).number_format = day_format
    sales.cell(row, 3, row * 3)
    sales.cell(row, 4, row / 7).number_format = '$#,##0.00 "net";[Red]-0'
    sales.cell(row, 5, row > 3)
for row, formula in enumerate(FORMULAS, 1):
    sales.cell(row, 7, formula)
sales["A7"] = ArrayFormula("A7:A8", "=C3:C4*2")
sales.column_dimensions["I"].width = 12
sales.column_dimensions["I"].fill = PatternFill("solid", fgColor="FFFF00")
sales.row_dimensions[4].hidden = True
sales.conditional_formatting.add("A3:B5", FormulaRule(["$C3>10"], font=Font(bold=True)))
sales.conditional_formatting.add("C3:C5", DataBarRule("min", None, "max", None, "638EC6"))
scale = ColorScaleRule("min", None, "F8696B", "percentile", 50, "FFEB84", "max", None, "63BE7B")
sales.conditional_formatting.add("D3:D5", scale)
change = DifferentialStyle(font=Font(bold=True))
for named in [
    Rule("beginsWith", text="Item", formula=['LEFT(K3,LEN("Item"))="Item"'], dxf=change),
    Rule("timePeriod", timePeriod="lastWeek", dxf=change),
    Rule("aboveAverage", aboveAverage=False, dxf=change),
]:
    sales.conditional_formatting.add("K3:K5", named)
sales.cell(2, 11, "Turned").alignment = Alignment(textRotation=30)
for rule in [
    DataValidation("whole", "0", operator="greaterThan", sqref="C3:C99"),
    DataValidation("list", "=Rates!$A$1:$A$3", sqref="A3:A5"),
]:
    rule.allowBlank = rule.showErrorMessage = True
    sales.add_data_validation(rule)
sales.row_dimensions[1].height = 30
sales.column_dimensions["A"].width = 20
sales.auto_filter.ref = "A2:E5"
rates = port.create_sheet("Rates")
for rate in [1, 2, 3]:
    rates.append([rate])
port.defined_names["Rate"] = DefinedName("Rate", attr_text="Rates!$A$1")
port.save("port.xlsx")
