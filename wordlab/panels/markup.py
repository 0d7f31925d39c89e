"""Small pieces of HTML. Everything passes through markupsafe, so users' text stays text."""

from collections.abc import Iterable
from typing import Any

from markupsafe import Markup, escape


def tag(name: str, classes: str = "", *content: Any, **attributes: Any) -> Markup:
    """An element. Classes get the "wl-" prefix; content is escaped unless it is Markup already.

    >>> str(tag("b", "big red", "<x>", ["y", "z"], data_letter="a"))
    '<b class="wl-big wl-red" data-letter="a">&lt;x&gt;yz</b>'
    """
    if classes.strip():
        attributes = {"class": " ".join(f"wl-{c}" for c in classes.split()), **attributes}
    listed = "".join(f' {key.replace("_", "-")}="{escape(v)}"' for key, v in attributes.items())
    return Markup(f"<{name}{listed}>{_joined(content)}</{name}>")


def div(classes: str, *content: Any, **attributes: Any) -> Markup:
    return tag("div", classes, *content, **attributes)


def span(classes: str, *content: Any, **attributes: Any) -> Markup:
    return tag("span", classes, *content, **attributes)


def figure(label: Any, value: Any) -> Markup:
    """A large number over its label."""
    return div("figure", tag("b", "", value), span("", label))


def pawn(seat: int) -> Markup:
    return span(f"pawn seat{seat % 6}", seat + 1)


def log(lines: list[Markup], empty: Any = "") -> Markup:
    """The latest events, in a box that stays scrolled to the newest."""
    return div("log", div("", lines[-60:] or div("faint", empty)), role="log", tabindex=0)


def _joined(content: Iterable[Any]) -> str:
    return "".join(
        _joined(part) if isinstance(part, Iterable) and not isinstance(part, str) else escape(part)
        for part in content
    )
