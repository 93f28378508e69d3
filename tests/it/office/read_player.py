"""Open a workbook in LibreOffice, type frame numbers on Player, and print what it shows as JSON.

Usage: read_player.py BOOK ENTRY_CELL NUMBER...
"""

import html
import json
import re
import sys
import tempfile
from pathlib import Path

from desktop import properties, running_desktop


def links_of(sheet):
    cursor = sheet.createCursor()
    cursor.gotoEndOfUsedArea(True)
    cells = cursor.queryContentCells(-1).Cells.createEnumeration()
    while cells.hasMoreElements():
        yield from (field.URL for field in cells.nextElement().TextFields)


def player_as_shown(document, folder):
    """Rows of fills and texts, from the first used cell. HTML has the conditional formats' work."""
    page = Path(folder, "page.html")
    document.storeToURL(page.as_uri(), properties(FilterName="HTML (StarCalc)"))
    table = page.read_text().split("<em>Player</em>")[1].split("</table>")[0]

    def look(cell):
        fill = re.search(r'bgcolor="#(\w+)"', cell)
        return [fill[1] if fill else "-", html.unescape(re.sub("<[^>]*>", "", cell))]

    return [[look(td) for td in re.findall("<td.*</td>", tr)] for tr in table.split("<tr>")[1:]]


def follow(desktop, book, link):
    """The sheet that a link leads to."""
    file, mark = link.split("#")
    if not file:
        sheet = mark.split("'")[1]
        return sheet if book.Sheets.hasByName(sheet) else None
    other = desktop.loadComponentFromURL(link, "_blank", 0, ())
    sheet = other.CurrentController.ActiveSheet.Name
    other.close(True)
    return sheet


def main():
    path, entry, *numbers = sys.argv[1:]
    with running_desktop() as desktop, tempfile.TemporaryDirectory() as folder:
        book = desktop.loadComponentFromURL(Path(path).resolve().as_uri(), "_blank", 0, ())
        links = {link for sheet in book.Sheets for link in links_of(sheet)}
        report = {
            "opens_on": book.CurrentController.ActiveSheet.Name,
            "links": {link: follow(desktop, book, link) for link in links},
            "player": [],
        }
        for number in numbers:
            book.Sheets.getByName("Player").getCellRangeByName(entry).Value = int(number)
            report["player"].append(player_as_shown(book, folder))
        print(json.dumps(report))
        book.close(True)


main()
