"""Run VBA macros on a new workbook in LibreOffice, and save it as .xlsx or .ods after each.

Usage: run_macros.py FOLDER_OF_MODULES MODULE.MACRO=FILE...
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import uno  # type: ignore[import-not-found]

FILTERS = {".xlsx": "Calc MS Excel 2007 XML", ".ods": "calc8"}
ALWAYS_RUN_MACROS = 4


def properties(**values: object) -> tuple[Any, ...]:
    kind = "com.sun.star.beans.PropertyValue"
    return tuple(
        uno.createUnoStruct(kind, Name=name, Value=value) for name, value in values.items()
    )


def connect(pipe: str) -> Any:
    context = uno.getComponentContext()
    resolver = context.ServiceManager.createInstance("com.sun.star.bridge.UnoUrlResolver")
    for _ in range(1200):
        try:
            remote = resolver.resolve(f"uno:pipe,name={pipe};urp;StarOffice.ComponentContext")
            return remote.ServiceManager.createInstance("com.sun.star.frame.Desktop")
        except uno.getClass("com.sun.star.connection.NoConnectException"):
            time.sleep(0.1)
    sys.exit("LibreOffice did not start")


def add_modules(book: Any, folder: Path) -> None:
    """Does what the manual tells a user to: a new first line takes the place of the old."""
    libraries = book.BasicLibraries
    if not libraries.hasByName("Standard"):
        libraries.createLibrary("Standard")
    for module in folder.glob("*.bas"):
        code = "Option VBASupport 1\n" + module.read_text().split("\n", 1)[1]
        libraries.getByName("Standard").insertByName(module.stem, code)


def main() -> None:
    folder, *runs = sys.argv[1:]
    with tempfile.TemporaryDirectory() as profile:
        pipe = Path(profile).name
        flags = [f"-env:UserInstallation=file://{profile}", f"--accept=pipe,name={pipe};urp;"]
        office = subprocess.Popen(["soffice", "--headless", "--norestore", *flags])
        desktop = connect(pipe)
        try:
            options = properties(MacroExecutionMode=ALWAYS_RUN_MACROS)
            book = desktop.loadComponentFromURL("private:factory/scalc", "_blank", 0, options)
            add_modules(book, Path(folder))
            for macro, file in (run.split("=") for run in runs):
                address = f"vnd.sun.star.script:Standard.{macro}?language=Basic&location=document"
                book.getScriptProvider().getScript(address).invoke((), (), ())
                path = Path(file).resolve()
                book.storeToURL(path.as_uri(), properties(FilterName=FILTERS[path.suffix]))
            book.close(True)
        finally:
            desktop.terminate()
            office.wait()


if __name__ == "__main__":
    main()
