"""What a translation must keep from its source: numbers, formulas, code, links and fields."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from string import Formatter

from wordlab_kit.editions.notebooks import CODE_STUBS, with_english_stubs
from wordlab_kit.editions.translation import does_the_same

from .extract import Text

CODE = re.compile(r"```python.*?```|(?<!`)`[^`\n]+`(?!`)", re.S)
FORMULA = re.compile(r"\$\$.*?\$\$|\$[^$\n]+\$", re.S)
LINK = re.compile(r"(?<=\]\()[^)]+")
_TAG = re.compile(r"</?(?:details|summary|b|i|code|sup|sub|br)\b")
# 1,923.5 in English is 1 923,5 in French and 1.923,5 in Portuguese: only the digits are compared.
_NUMBER = re.compile(r"\d+(?:[.,]\d+|[\u00a0\u202f]\d{3}(?!\d))*")
_WORDS = re.compile(r"`(?:[^\W\d_]|[ ,'’→?*-])+`")  # such as `cold`, `C O L D` or `c*ld`
_QUOTED = re.compile(r"""[«“"']\s?\{(\w+)(!r)?[^}]*\}\s?[»”"']""")


def differences(text: Text, translation: str, own_example: bool = False) -> Iterator[str]:
    """A sentence for each kind of thing that `translation` has lost, gained or changed.

    With an `own_example`, it may have other words and numbers, but the same names in its code.
    """
    kinds: dict[str, Callable[[str], list[str]]] = {
        "numbers": _numbers,
        "code spans": lambda found: _code_spans(found, text.names),
    }
    if own_example:
        kinds = {"names": lambda found: _code_names(found, text.names)}
    if text.kind == "markdown":
        kinds |= {"formulas": _formulas, "links": LINK.findall, "tags": _TAG.findall}
        if CODE_STUBS["en"] in translation:
            yield "the edition's stubs have a comment in its own language"
    elif text.kind == "format":
        kinds |= {"fields": lambda found: _fields(found, text), "tags": _TAG.findall}
        kinds |= {"per cent signs": re.compile("%").findall}  # argparse takes one for a field
        yield from _doubled_quotes(text.english, translation)
    elif does_the_same(text.english, translation):
        kinds |= {"formats": re.compile(r":[<>^+\d]*,[.\df]*\}").findall}
    elif text.english.startswith("#"):
        yield "a comment is one line that starts with #"
    else:
        yield "it must be one string, with its quotes, and with the same code in its braces"
    for kind, find in kinds.items():
        try:
            old, new = Counter(find(text.english)), Counter(find(translation))
        except ValueError as error:
            yield f"it is not well formed ({error})"
            continue
        if old != new:
            yield f"its {kind} differ: lost {list(old - new)}, gained {list(new - old)}"


def _numbers(text: str) -> list[str]:
    return [re.sub(r"\D", "", number) for number in _NUMBER.findall(text)]


def _code_spans(text: str, names: frozenset[str] | None) -> list[str]:
    """Given the code's `names`, other words may change, since the edition has its own."""
    spans = CODE.findall(with_english_stubs(text))
    if names is None:
        return spans
    return [span for span in spans if span.strip("`") in names or not _WORDS.fullmatch(span)]


def _code_names(text: str, names: frozenset[str] | None) -> list[str]:
    code = re.sub(r'"[^"]*"|#.*', "", "\n".join(_code_spans(text, names)))
    return re.findall(r"[^\W\d]\w*", code)


def _formulas(text: str) -> list[str]:
    r"""The formulas, apart from the words in a \text{...}."""
    return [re.sub(r"\\text\{[^}]*\}", "", found) for found in FORMULA.findall(text)]


def _fields(template: str, text: Text) -> list[str]:
    """With their formats, or 1,923 would lose its mark. French says "0 point", so it may add n."""
    found = {(name, spec) for _text, name, spec, _how in Formatter().parse(template) if name}
    may_count = text.plural and "{n" not in text.english
    return sorted(f"{name}:{spec}" for name, spec in found if not (may_count and name == "n"))


def _doubled_quotes(english: str, translation: str) -> Iterator[str]:
    """A fact that the English leaves bare may come with its own quotes, as a panel's label does."""
    quoted = {name for name, _repr in _QUOTED.findall(english)}
    for name, is_repr in _QUOTED.findall(translation):
        if is_repr or not (name in quoted or f"{{{name}!r" in english):
            yield f"quotes round {{{name}{is_repr}}} would be doubled"
