"""Hand-ins as students make them, and zips as the platforms do."""

import csv
import io
import json
import re
import zipfile

from wordlab_kit.editions.course import Edition, course_notebook
from wordlab_kit.editions.notebooks import is_answer, text_of

MARKER = re.compile(r" *### (BEGIN|END) SOLUTION\n?")


def answered(count, name="projects/ladder.ipynb", language="en", blank=None):
    """The student edition, or `blank`, with its first `count` answers right."""
    notebook = blank or course_notebook(name, Edition(True, language))
    worked = course_notebook(name, Edition(False, language))
    for cell in notebook["cells"]:
        cell["source"] = text_of(cell)
    for cell, solution in zip(answer_cells(notebook)[:count], answer_cells(worked)):
        cell["source"] = MARKER.sub("", text_of(solution))
    return notebook


def answer_cells(notebook):
    return [cell for cell in notebook["cells"] if is_answer(cell)]


def cell(source):
    return {"cell_type": "code", "metadata": {}, "source": source, "outputs": []}


def of_cells(*sources):
    return {"cells": list(map(cell, sources)), "metadata": {}, "nbformat": 4, "nbformat_minor": 4}


def as_bytes(content):
    text = json.dumps(content, ensure_ascii=False) if isinstance(content, dict) else content
    return text.encode() if isinstance(text, str) else text


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, as_bytes(content))
    return buffer.getvalue()


def unzipped(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def fill(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(as_bytes(content))
    return folder


def rows(path, key):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row[key]: row for row in csv.DictReader(file)}


def moodle_sheet(students, most="20.00"):
    """`students` maps each participant's number to their name."""
    header = (
        '\ufeffIdentifier,"Full name","Email address",Status,Grade,"Maximum Grade",'
        '"Grade can be changed","Last modified (submission)","Last modified (grade)",'
        '"Feedback comments"\n'
    )
    when = "Monday, 2 March 2026, 9:14 AM"
    return header + "".join(
        f'"Participant {n}","{name}",s{n}@example.org,"For grading",,{most},Yes,"{when}",-,\n'
        for n, name in students.items()
    )


CANVAS_SHEET = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (5011),Ladder project (5012),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,10.00,40.00,(read only)
"Martin, Zoé",7001,007,zmartin,Algorithms A,8.50,,85.00
"Souza, João",7002,012,jsouza,Algorithms A,7.00,,70.00
"Student, Test",7999,,f3a1,Algorithms A,,,
"""
