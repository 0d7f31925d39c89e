"""A short page for each student, in a zip that their platform takes back."""

import io
import re
import zipfile
from collections.abc import Iterator, Mapping
from textwrap import indent
from typing import NamedTuple

import jinja2

from wordlab.i18n import _, speaking

from ..editions.notebooks import notebook_bytes
from ..hand_ins.archives import File
from .assignment import Assignment
from .scripts import Script

_HTML = """<!doctype html>
<html lang="{{ language }}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{{ title }}</title>
<style>
  body { font: 16px/1.45 system-ui, sans-serif; color: #1c2430; background: #fff;
         max-width: 52rem; margin: 2rem auto; padding: 0 1rem }
  h1 { margin-bottom: 0 }
  h2 { font-size: 1.1rem; margin: 1.4rem 0 .3rem }
  pre { background: #f3f5f8; margin: 0; padding: .6rem .8rem; white-space: pre-wrap;
        overflow-wrap: anywhere; border-left: 4px solid #b45309 }
  pre.full { border-color: #0b5394 }
</style>
<h1>{{ title }}</h1>
<p><bdi>{{ student }}</bdi></p>
{%- for part in parts %}
<h2>{{ part.heading }}</h2>
<pre{% if part.is_full %} class="full"{% endif %}>{{ part.text }}</pre>
{%- endfor %}
</html>
"""


class _Part(NamedTuple):
    heading: str
    text: str
    is_full: bool = False


class _Page(NamedTuple):
    language: str
    student: str
    title: str
    parts: list[_Part]

    def html(self) -> bytes:
        page = jinja2.Template(_HTML, autoescape=True).render(self._asdict())
        return page.encode(errors="replace")

    def markdown(self) -> str:
        parts = (f"## {part.heading}\n\n{indent(part.text, '    ')}" for part in self.parts)
        return "\n\n".join([f"# {self.title}", *parts]) + "\n"

    def notebook(self) -> bytes:
        cell = {"cell_type": "markdown", "metadata": {}, "source": self.markdown()}
        return notebook_bytes({"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4})


def feedback_zip(scripts: list[Script], assignment: Assignment) -> bytes:
    files: dict[str, bytes] = {}
    for script in scripts:
        with speaking(script.language):
            files |= dict(_returned(script, _page(script, assignment)))
    return _zipped(files)


def _page(script: Script, assignment: Assignment) -> _Page:
    """It has nothing of the review, which names classmates and may be mistaken."""
    parts = [_Part(_("Not marked"), problem) for problem in script.problems()]
    if script.total is None:
        title: str = _("{name}: your teacher will look at it", name=assignment.name)
    else:
        title = _heading(assignment.name, script.total, assignment.total)
    for stage, outcome in script.outcomes.items():
        marks, text = assignment.marks[stage], re.sub(rf"^{stage}\s?: ", "", outcome.message)
        parts.append(_Part(_heading(stage, outcome.earned, marks), text, outcome.earned == marks))
    return _Page(script.language, script.hand_in.student.name, title, parts)


def _heading(name: str, earned: int, most: int) -> str:
    return _("{name}: {earned} / {most}", name=name, earned=earned, most=most)


def _returned(script: Script, page: _Page) -> Iterator[tuple[str, bytes]]:
    """The page, under the name and in the form that the platform asks for."""
    student, labels = script.hand_in.student, script.hand_in.labels
    if student.platform == "moodle":
        head, _marker, tail = labels[0].partition("_assignsubmission_")
        plugin, underscore, file_name = tail.partition("_")
        folder = f"{head}_assignsubmission_{plugin}{underscore}"
        yield f"{folder}{'' if file_name else '/'}feedback.html", page.html()
    elif student.platform == "canvas":  # it is shown under the name of the student's own file
        for label in labels:
            if label.lower().endswith(".ipynb"):
                yield label, page.notebook()
            elif label.lower().endswith(".zip"):
                yield label, _zipped({"feedback.html": page.html()})
            elif File((label,)).is_code:
                yield label, indent(page.markdown(), "# ").encode(errors="replace")
    else:
        yield f"{student.name}/feedback.html", page.html()


def _zipped(files: Mapping[str, bytes]) -> bytes:
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name.encode(errors="replace").decode(), content)
    return buffer.getvalue()
