"""Run VBA macros on a workbook in LibreOffice, and save it as .xlsx or .ods after each.

Usage: run_macros.py FOLDER_OF_MODULES new|BOOK plain|compatible MODULE.MACRO=FILE...

The third argument says whether LibreOffice is in its mode for Excel's macros.
"""

import sys
from pathlib import Path
from typing import Any

from desktop import properties, running_desktop, save

ALWAYS_RUN_MACROS = 4


def add_modules(book: Any, folder: Path) -> None:
    """Does what the manual tells a user to: a new first line takes the place of the old."""
    libraries = book.BasicLibraries
    if not libraries.hasByName("Standard"):
        libraries.createLibrary("Standard")
    for module in folder.glob("*.bas"):
        code = "Option VBASupport 1\n" + module.read_text().split("\n", 1)[1]
        libraries.getByName("Standard").insertByName(module.stem, code)


def main() -> None:
    folder, start, mode, *runs = sys.argv[1:]
    with running_desktop() as desktop:
        options = properties(MacroExecutionMode=ALWAYS_RUN_MACROS)
        url = "private:factory/scalc" if start == "new" else Path(start).resolve().as_uri()
        book = desktop.loadComponentFromURL(url, "_blank", 0, options)
        book.BasicLibraries.VBACompatibilityMode = mode == "compatible"
        add_modules(book, Path(folder))
        for macro, file in (run.split("=") for run in runs):
            address = f"vnd.sun.star.script:Standard.{macro}?language=Basic&location=document"
            book.getScriptProvider().getScript(address).invoke((), (), ())
            save(book, file)
        book.close(True)


if __name__ == "__main__":
    main()
