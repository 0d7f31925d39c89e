"""argparse's own words, in the user's language. Python comes with no translation of them."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager

from wordlab.i18n import _


@contextmanager
def translated_argparse() -> Iterator[None]:
    """argparse gives each of its texts to its own `_`, and then fills in the fields with %."""
    words = {
        "usage: ": _("usage:") + " ",
        "options": _("options"),
        "positional arguments": _("positional arguments"),
        "show this help message and exit": _("show this help message and exit"),
        "expected one argument": _("it needs a value"),
        "argument %(argument_name)s: %(message)s": _(
            "argument {name}: {fault}", name="%(argument_name)s", fault="%(message)s"
        ),
        "the following arguments are required: %s": _(
            "the following arguments are required: {names}", names="%s"
        ),
        "invalid choice: %(value)r (choose from %(choices)s)": _(
            "invalid choice: {value} (choose from {choices})",
            value="%(value)r",
            choices="%(choices)s",
        ),
        "invalid %(type)s value: %(value)r": _(
            "invalid {kind} value: {value}", kind="%(type)s", value="%(value)r"
        ),
        "ignored explicit argument %r": _("it takes no value, but got {value}", value="%r"),
        "unrecognized arguments: %s": _("unrecognized arguments: {names}", names="%s"),
        "%(prog)s: error: %(message)s\n": _(
            "{command}: error: {fault}\n", command="%(prog)s", fault="%(message)s"
        ),
    }
    names = vars(argparse)
    before, names["_"] = names["_"], lambda english: words.get(english, english)
    try:
        yield
    finally:
        names["_"] = before
