"""What a translation must keep from its source: numbers, formulas, code, links and fields."""

import ast
import re
from collections import Counter
from collections.abc import Callable, Iterator
from string import Formatter

from .extract import Text

_CODE = re.compile(r"```python.*?```|(?<!`)`[^`\n]+`(?!`)", re.S)
_FORMULA = re.compile(r"\$\$.*?\$\$|\$[^$\n]+\$", re.S)
_LINK = re.compile(r"(?<=\]\()[^)]+")
_TAG = re.compile(r"</?(?:details|summary|b|i|code|sup|sub|br)\b")
# 1,923.5 in English is 1 923,5 in French and 1.923,5 in Portuguese: only the digits are compared.
_NUMBER = re.compile(r"\d+(?:[.,]\d+|[\u00a0\u202f]\d{3}(?!\d))*")


def differences(text: Text, translation: str) -> Iterator[str]:
    """A sentence for each kind of thing that `translation` has lost, gained or changed."""
    kinds: dict[str, Callable[[str], list[str]]] = {
        "numbers": _numbers,
        "code spans": _CODE.findall,
    }
    if text.kind == "markdown":
        kinds |= {"formulas": _formulas, "links": _LINK.findall, "tags": _TAG.findall}
    elif text.kind == "format":
        kinds |= {"fields": _format_fields, "tags": _TAG.findall}
    elif text.english.startswith("#"):
        if not re.fullmatch("#.*", translation):
            yield "a comment is one line that starts with #"
    else:
        kinds |= {"fields": _literal_fields}
    for kind, find in kinds.items():
        try:
            old, new = Counter(find(text.english)), Counter(find(translation))
        except (SyntaxError, ValueError) as error:
            yield f"it is not well formed ({error})"
            continue
        if old != new:
            yield f"its {kind} differ: lost {list(old - new)}, gained {list(new - old)}"


def _numbers(text: str) -> list[str]:
    return [re.sub(r"\D", "", number) for number in _NUMBER.findall(text)]


def _formulas(text: str) -> list[str]:
    r"""The formulas, apart from the words in a \text{...}."""
    return [re.sub(r"\\text\{[^}]*\}", "", found) for found in _FORMULA.findall(text)]


def _format_fields(text: str) -> list[str]:
    return sorted({field for _, field, _, _ in Formatter().parse(text) if field is not None})


def _literal_fields(literal: str) -> list[str]:
    """The code inside a string literal's braces, with its own strings blanked."""
    node = ast.parse(f"({literal})", mode="eval").body
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return []
    if not isinstance(node, ast.JoinedStr):
        raise ValueError("it must be one string, with its quotes")
    fields = [ast.dump(part.value) for part in node.values if isinstance(part, ast.FormattedValue)]
    return [re.sub(r"Constant\(value=(['\"]).*?\1\)", "text", field) for field in fields]
