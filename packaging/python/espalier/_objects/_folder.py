"""The run's own folder. A saved text names it by a placeholder, so that a fork does not write into its parent's."""

from __future__ import annotations

from pathlib import Path

PLACEHOLDER = "{run.folder}"
# A Path is pickled by its parts, of which the last is the run's id.
_MARKS = ("\0run.folder", "\0run.id")
_names: tuple[str, ...] = ()


def choose(folder: str) -> None:
    global _names
    _names = (folder, Path(folder).name)


def hide(text: str) -> str:
    if _names and _names[1] in text:
        for name, mark in zip(_names, _MARKS):
            text = text.replace(name, mark)
    return text


def reveal(text: str) -> str:
    for name, mark in zip(_names, _MARKS) if "\0" in text else ():
        text = text.replace(mark, name)
    return text
