"""Text measured in a terminal's character cells."""

import re
import textwrap

# Latin letters and our own signs take one cell each, which spares most runs wcwidth's slow import.
_PLAIN = re.compile("[ -~\u00ae-\u017f–−•‘’]*")


def width(text: str) -> int:
    if _PLAIN.fullmatch(text):
        return len(text)
    import wcwidth

    return int(wcwidth.width(text))


def aligned(text: str, room: int, *, right: bool) -> str:
    gap = " " * (room - width(text))
    return gap + text if right else text + gap


def wrapped(text: str, room: int, indent: str = "") -> list[str]:
    """Lines no wider than `room`, with `indent` before all but the first."""
    if width(text) <= room:
        return [text]
    wrap = textwrap.wrap
    if not _PLAIN.fullmatch(text):
        import wcwidth

        wrap = wcwidth.wrap
    return wrap(text, room, subsequent_indent=indent, break_on_hyphens=False) or [""]
