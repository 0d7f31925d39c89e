"""Small pieces of HTML. Everything passes through markupsafe, so users' text stays text."""

from collections.abc import Iterable
from typing import Any

from markupsafe import Markup, escape

from wordlab.i18n import LocalFormatter, Message


class _EscapingFormatter(LocalFormatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, Markup):
            return value
        return escape(super().format_field(value, format_spec))


def html(message: Message) -> Markup:
    """`message` with its own tags as HTML, and its facts as text."""
    return Markup(_EscapingFormatter().vformat(message.template, (), message.facts))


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


def scroller(classes: str, *content: Any, **attributes: Any) -> Markup:
    """A box that holds all of `content`, and opens scrolled to its end."""
    return div(f"scroller {classes}", div("", content), tabindex=0, **attributes)


def _joined(content: Iterable[Any]) -> str:
    return "".join(
        _joined(part) if isinstance(part, Iterable) and not isinstance(part, str) else escape(part)
        for part in content
    )
