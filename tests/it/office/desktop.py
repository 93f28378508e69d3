"""A LibreOffice with a profile of its own, for the scripts that drive it."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import uno  # type: ignore[import-not-found]

SECONDS_TO_START = 120
FILTERS = {".xlsx": "Calc MS Excel 2007 XML", ".ods": "calc8"}


def properties(**values: object) -> tuple[Any, ...]:
    kind = "com.sun.star.beans.PropertyValue"
    return tuple(
        uno.createUnoStruct(kind, Name=name, Value=value) for name, value in values.items()
    )


def save(book: Any, file: str) -> None:
    path = Path(file).resolve()
    book.storeToURL(path.as_uri(), properties(FilterName=FILTERS[path.suffix]))


def connect(pipe: str) -> Any:
    context = uno.getComponentContext()
    resolver = context.ServiceManager.createInstance("com.sun.star.bridge.UnoUrlResolver")
    for _ in range(10 * SECONDS_TO_START):
        try:
            remote = resolver.resolve(f"uno:pipe,name={pipe};urp;StarOffice.ComponentContext")
            return remote.ServiceManager.createInstance("com.sun.star.frame.Desktop")
        except uno.getClass("com.sun.star.connection.NoConnectException"):
            time.sleep(0.1)
    sys.exit("LibreOffice did not start")


@contextmanager
def running_desktop() -> Iterator[Any]:
    with tempfile.TemporaryDirectory() as profile:
        pipe = Path(profile).name
        flags = [f"-env:UserInstallation=file://{profile}", f"--accept=pipe,name={pipe};urp;"]
        office = subprocess.Popen(["soffice", "--headless", "--norestore", *flags])
        desktop = connect(pipe)
        try:
            yield desktop
        finally:
            desktop.terminate()
            office.wait()
