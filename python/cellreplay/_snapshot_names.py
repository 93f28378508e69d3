"""Where a test's snapshots are, under names that every system can store and tell apart."""

import hashlib
import re
from pathlib import Path

import pytest

LONGEST_NAME = 100
REPEAT_PARAMETER = "__pytest_repeat_step_number"


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:8]


def file_stem(name: str, *, has_twin: bool = False) -> str:
    """A name for a file on any system. It ends in a digest if it might otherwise be another's."""
    stem = re.sub(r"[^A-Za-z0-9_.,=+\[\]-]", "_", name)[:LONGEST_NAME]
    # Windows and macOS would take the parameters `a` and `A` for the same.
    parameters = name.partition("[")[2]
    if stem == name and parameters == parameters.lower() and not has_twin:
        return stem
    return f"{stem}-{digest(name)}"


def stem_of(test: pytest.Item) -> str:
    """Such as `TestBoard.test_merge[left]`."""
    nodes = [it for it in test.listchain() if it is test or isinstance(it, pytest.Class)]
    name = ".".join(node.name for node in nodes)
    if REPEAT_PARAMETER in getattr(getattr(test, "callspec", None), "params", ()):
        # pytest-repeat adds a last parameter such as `2-5`, and every repeat has the one snapshot.
        name = re.sub(r"-\d+-\d+\]$", "]", re.sub(r"\[\d+-\d+\]$", "", name))
    return file_stem(name, has_twin=any(map(has_twin, nodes)))


def has_twin(node: pytest.Item | pytest.Collector) -> bool:
    """Whether it has capitals, and a test or class beside it differs from it only by those."""
    name = node.name.partition("[")[0]
    holder = getattr(node.parent, "obj", None)
    twins = (it for it in dir(holder) if it != name and it.lower() == name.lower())
    return name != name.lower() and any(callable(getattr(holder, it)) for it in twins)


def snapshot_folder(module: Path) -> Path:
    return module.parent / "snapshots" / module.stem


def module_folder(module: Path, root: Path) -> Path:
    """A relative path that stands for `module`, which need not be below `root`."""
    if module.is_relative_to(root):
        return module.relative_to(root).with_suffix("")
    return Path(f"{module.stem}-{digest(str(module.parent))}")


def shown(path: Path) -> Path:
    """`path` from the current folder, if it is below that."""
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
