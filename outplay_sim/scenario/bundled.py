"""The scenarios and editions that ship with the program."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the folder inside the package; a checkout has it at the top.
FOLDER = (_PACKAGE if (_PACKAGE / "scenarios").is_dir() else _PACKAGE.parent) / "scenarios"
# What `new` starts each kind of scenario from.
STARTERS = {"race": "lantern-run", "mission": "goat-pass", "rolls": "guild-rolls"}


def bundled() -> dict[str, Path]:
    """Each bundled scenario's file, by the name that commands accept in place of a path."""
    return _by_name(FOLDER)


def shipped() -> dict[str, Path]:
    """The same, and then the editions."""
    return bundled() | _by_name(FOLDER / "editions")


def _by_name(folder: Path) -> dict[str, Path]:
    return {path.stem: path for path in sorted(folder.glob("*.toml"))}
