"""The one parser of every command's options."""

import argparse
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

from wordlab.arguments import check_int
from wordlab.errors import WordlabError
from wordlab.i18n import LANGUAGE_NAMES, N_, _
from wordlab.text import closest

# What the help calls an option's value.
_VALUES = (
    *(N_("DIR"), N_("FILE"), N_("PATH"), N_("NAME"), N_("LIST"), N_("TABLE"), N_("LETTERS")),
    *(N_("SIGN"), N_("SECONDS"), N_("HAND-INS"), N_("PROJECT"), N_("SEED")),
)


class Parser(argparse.ArgumentParser):
    """argparse's parser, in which `--nbTry 3` may also be written `nbTry=3`, in any letter case."""

    def __init__(self, command: str, description: str, **more: Any) -> None:
        self._flags: dict[str, str] = {}  # such as {"bonusat": "--bonus-at"}
        super().__init__(f"wordlab {command}", description=description, allow_abbrev=False, **more)

    def add_argument(self, *names: Any, **more: Any) -> argparse.Action:
        if more.get("metavar") in _VALUES:
            more["metavar"] = _(more["metavar"])
        action = super().add_argument(*names, **more)
        if action.option_strings and action.nargs != 0:
            self._flags[_key(names[-1])] = names[-1]
        return action

    def number(
        self, flag: str, default: int | None, low: int, high: int | None = None, *, help: str
    ) -> None:
        """An option that takes a whole number from `low` to `high`."""
        checked = _explained(lambda text: check_int(_("The value"), whole(text), low, high))
        self.add_argument(flag, type=checked, default=default, metavar="N", help=help)

    def switch(self, flag: str, default: bool | None, *, help: str) -> None:
        """An option that takes true or false."""
        self.add_argument(
            flag, type=_explained(_truth), default=default, metavar="true|false", help=help
        )

    def choice(self, flag: str, default: str | None, choices: Sequence[str], *, help: str) -> None:
        self.add_argument(flag, type=str.lower, default=default, choices=choices, help=help)

    def language(self, flag: str = "--language", *, help: str) -> None:
        """By now the command speaks it: see language.py."""
        self.choice(flag, None, list(LANGUAGE_NAMES), help=help)

    def read(self, argv: Sequence[str]) -> argparse.Namespace:
        # Left to itself, argparse would cut as many letters off it as the English "usage: " has.
        self.usage = self.prog + self.format_usage().partition(self.prog)[2].rstrip()
        options, unknown = self.parse_known_intermixed_args(self.as_flags(argv))
        if unknown:
            self._refuse(unknown[0].partition("=")[0])
        return options

    def as_flags(self, argv: Sequence[str]) -> list[str]:
        """`argv`, with each key=value as --key=value."""
        arguments, given = [], set()
        for argument in argv:
            typed, equals, value = argument.partition("=")
            flag = self._flags.get(_key(typed)) if equals and typed[:1] != "-" else None
            if flag in given:
                self.error(_("{key} is given twice. Keep one.", key=typed))
            if flag and not value:
                self._refuse(typed)
            if flag:
                given.add(flag)
            arguments.append(f"{flag}={value}" if flag else argument)
        return arguments

    def error(self, message: str) -> NoReturn:
        raise WordlabError(message)

    def _refuse(self, typed: str) -> NoReturn:
        if _key(typed) in self._flags:
            self.error(_("{key} needs a value: write {key}=VALUE, with no space.", key=typed))
        remedy = _("{command} --help lists them.", command=self.prog)
        if near := closest(_key(typed), self._flags):
            remedy = _("Did you mean {suggestions}?", suggestions=self._flags[near[0]][2:])
        self.error(_("{typed!r} is not an option.", typed=typed) + " " + remedy)


def whole(text: str) -> int | str:
    """The number that `text` is, or else `text`."""
    return int(text) if text.isdecimal() and len(text) < 30 else text


def _key(name: str) -> str:
    return name.lower().replace("-", "").replace("_", "")


def _truth(text: str) -> bool:
    if text.lower() not in ("true", "false"):
        raise WordlabError(_("The value must be true or false, not {text!r}.", text=text))
    return text.lower() == "true"


def _explained(convert: Callable[[str], Any]) -> Callable[[str], Any]:
    """argparse shows an error's own message only if the error is of its kind."""

    def converted(text: str) -> Any:
        try:
            return convert(text)
        except WordlabError as error:
            raise argparse.ArgumentTypeError(error) from None

    return converted
