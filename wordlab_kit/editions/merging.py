"""Carrying a student's work from their notebook into a new version of it.

A cell is the student's if neither version was handed out with its fingerprint. It is then:

- an answer, which takes the place of the new stub;
- an edit of a cell that the course has not changed, which takes that cell's place;
- an edit of any other cell, which is set aside under a note, where it cannot undo a correction;
- or an added cell, which follows what it followed before, and whatever it uses.

An id says which cell of the old version was edited. It says nothing about the new version.
"""

import uuid
from collections import defaultdict
from dataclasses import dataclass, field

from rapidfuzz import fuzz, process

from wordlab.i18n import _

from .names import names_in
from .notebooks import Cell, Notebook, fingerprint, grading, is_answer, is_check, text_of
from .origins import Origin

_ALIKE = 60  # from this likeness, out of 100, a new cell is taken for the rewriting of an old one
_NOTE = "note-"  # and its fingerprint make the id of a note that the next update drops


@dataclass
class Merged:
    notebook: Notebook
    answers: int = 0
    cells: int = 0  # added or edited, and working as before
    set_aside: int = 0
    changed: list[str] = field(default_factory=list)  # answered exercises whose stub has changed
    retired: list[str] = field(default_factory=list)  # answered exercises that are gone
    undefined: list[str] = field(default_factory=list)  # names that only the old version defined


def merge(old: Notebook, origin: Origin, new: Notebook) -> Merged:
    """`new`, with all that was written in `old` since it was handed out as `origin`."""
    return _Merger(old, origin, new).merged()


class _Merger:
    def __init__(self, old: Notebook, origin: Origin, new: Notebook) -> None:
        self.old: list[Cell] = old["cells"]
        self.new: list[Cell] = new["cells"]
        self.origin = origin
        self.courses = {"", *origin.known(), *map(fingerprint, self.new)}
        # The kernel that they chose stays, and so does whatever else they noted.
        metadata = new["metadata"] | old["metadata"] | {"wordlab": new["metadata"]["wordlab"]}
        self.result = Merged({**new, "metadata": metadata})
        # By place in the new version: what stands in its stead, and after it.
        self.instead: dict[int, Cell] = {}
        self.after: dict[int, list[Cell]] = defaultdict(list)
        self.defined_at: dict[str, int] = {}  # the first place after which each name exists
        for place, cell in enumerate(self.new):
            self._note_names(cell, place)

    def merged(self) -> Merged:
        answers = self._answers()
        place = -1  # of the last cell that has a counterpart
        waiting: list[Cell] = []  # the student's cells since then
        for number, cell in enumerate(self.old):
            if number in answers:
                place = answers[number]
                self._put_after(place - 1, waiting)  # it may need them, wherever it has gone
                waiting = []
                self._carry_answer(cell, place)
            elif self._is_work(cell) and not self._is_edit(cell):
                waiting += self._added(cell)
            elif fingerprint(cell):
                self._put_after(place, waiting)
                waiting = []
                place = self._counterpart(cell, near=place)
                if self._is_work(cell):
                    self._carry_edit(cell, place)
        self._put_after(place, waiting)

        cells = list(self.after[-1])
        for place, cell in enumerate(self.new):
            cells += [self.instead.get(place, cell), *self.after[place]]
        self.result.notebook["cells"] = self._with_imports(cells)
        return self.result

    def _put_after(self, place: int, cells: list[Cell]) -> None:
        """Put them later if they use a name that the new version defines later."""
        used = {name for cell in cells for name in names_in(cell).used}
        used -= {name for cell in cells for name in names_in(cell).defined}
        place = max([place, *(self.defined_at.get(name, place) for name in used)])
        self.after[place] += cells
        for cell in cells:
            self._note_names(cell, place)

    def _note_names(self, cell: Cell, place: int) -> None:
        for name in names_in(cell).defined:
            self.defined_at[name] = min(place, self.defined_at.get(name, place))

    def _is_work(self, cell: Cell) -> bool:
        found = fingerprint(cell)
        return found not in self.courses and cell.get("id") != _NOTE + found

    def _is_edit(self, cell: Cell) -> bool:
        """Was it handed out as something other than an answer cell?"""
        if is_check(cell) and _exercise(cell) in map(_exercise, self.new):
            return True
        return cell.get("id") in self.origin.cells and not is_answer(cell)

    def _answers(self) -> dict[int, int]:
        """For each exercise: the old cell that answers it, and the place of its new stub."""
        found: dict[int, int] = {}
        for place, stub in enumerate(self.new):
            if is_answer(stub) and (number := self._answer_to(_exercise(stub), found)) is not None:
                found[number] = place
        return found

    def _answer_to(self, name: str, taken: dict[int, int]) -> int | None:
        """Answer cells get split, duplicated and deleted, and some editors drop their metadata."""
        free = {n: cell for n, cell in enumerate(self.old) if n not in taken}
        numbers = [n for n, cell in free.items() if is_answer(cell) and _exercise(cell) == name]
        if not numbers:
            works = [n for n, cell in free.items() if self._is_work(cell) and not grading(cell)]
            numbers = [n for n in works if name in names_in(free[n]).defined]

        def merit(number: int) -> tuple[bool, bool, int]:
            cell = free[number]
            return self._is_work(cell), name in names_in(cell).defined, number

        return max(numbers, key=merit, default=None)

    def _counterpart(self, cell: Cell, near: int) -> int:
        """The place of what `cell` has become, or `near` if nothing is like it."""
        versions = self.origin.cells.get(cell.get("id", ""), [fingerprint(cell)])
        places = [*range(near + 1, len(self.new)), *range(near + 1)]  # what follows comes first
        for place in places:
            same_check = _exercise(cell) and _exercise(cell) == _exercise(self.new[place])
            if same_check or fingerprint(self.new[place]) in versions:
                return place
        texts = {place: text_of(self.new[place]) for place in places}
        best = process.extractOne(text_of(cell), texts, scorer=fuzz.ratio, score_cutoff=_ALIKE)
        return best[2] if best else near

    def _is_unchanged(self, cell: Cell, place: int) -> bool:
        """Was `cell` handed out as what now stands at `place`?"""
        return fingerprint(self.new[place]) in self.origin.cells.get(cell.get("id", ""), [])

    def _carry_answer(self, cell: Cell, place: int) -> None:
        if not self._is_work(cell):
            return
        stub = self.new[place]
        self.instead[place] = _in_place_of(stub, cell)
        self.result.answers += 1
        if fingerprint(stub) not in self.origin.known():
            self.result.changed.append(_exercise(stub))
            said = _("**This exercise has changed.** Your answer is above. Its cell now reads:")
            note = _cell("markdown", f"{said}\n\n````python\n{text_of(stub)}\n````")
            self.after[place].append(note | {"id": _NOTE + fingerprint(note)})

    def _carry_edit(self, cell: Cell, place: int) -> None:
        free = place >= 0 and place not in self.instead and not grading(self.new[place])
        if free and self._is_unchanged(cell, place):
            self.instead[place] = _in_place_of(self.new[place], cell)
            self.result.cells += 1
            return
        said = _("**Below is your version of a cell that the course has since changed.**")
        aside = _own(cell)
        if cell["cell_type"] == "code":
            said = _(
                "**Below is your version of a cell that is now changed, gone or locked.** "
                "It does not run, unless you make it a code cell again."
            )
            aside = _cell("raw", text_of(cell))
        self.after[place] += [_cell("markdown", said), aside]
        self.result.set_aside += 1

    def _added(self, cell: Cell) -> list[Cell]:
        name = _exercise(cell)
        if name in map(_exercise, self.new):  # a second copy of an answer cell
            added = [_own(cell)]
        elif cell.get("id") in self.origin.cells:
            self.result.retired.append(name)
            said = _("**The exercise `{name}` is gone.** Below is your answer to it.", name=name)
            return [_cell("markdown", said), _own(cell)]
        else:  # it may be an exercise that a teacher put in, so its metadata stays
            added = [{**cell, "id": uuid.uuid4().hex}]
        self.result.cells += 1
        return added

    def _with_imports(self, cells: list[Cell]) -> list[Cell]:
        """`cells`, with the imports that the student's code needs and only the old version had."""
        old = [(cell, names_in(cell)) for cell in self.old]
        imports = {
            name: (line, cell) for cell, names in old for name, line in names.imports.items()
        }
        result: list[Cell] = []
        defined: set[str] = set()
        needed: set[str] = set()
        for cell in cells:
            names = names_in(cell)
            if self._is_work(cell):
                needed |= names.used
                if lacking := sorted(imports.keys() & names.used - defined):
                    lines = [_("# Your code below needs:"), *(imports[name][0] for name in lacking)]
                    tags = {tag for name in lacking for tag in _tags(imports[name][1])}
                    result.append(_cell("code", "\n".join(lines), sorted(tags)))
                    defined.update(lacking)
            result.append(cell)
            defined |= names.defined
        once_defined = {name for _cell, names in old for name in names.defined}
        self.result.undefined = sorted(needed & once_defined - defined)
        return result


def _exercise(cell: Cell) -> str:
    return str(grading(cell).get("grade_id", ""))


def _tags(cell: Cell) -> list[str]:
    return cell["metadata"].get("tags") or []


def _in_place_of(new: Cell, written: Cell) -> Cell:
    """What the student wrote, under the id and the grading of the new cell."""
    metadata = written["metadata"] | new["metadata"]
    if tags := list(dict.fromkeys(_tags(new) + _tags(written))):
        metadata["tags"] = tags
    return {**written, "id": new["id"], "metadata": metadata}


def _own(cell: Cell) -> Cell:
    """`cell` as a plain one, which is neither graded nor locked."""
    dropped = ("nbgrader", "deletable", "editable")
    metadata = {key: value for key, value in cell["metadata"].items() if key not in dropped}
    return {**cell, "id": uuid.uuid4().hex, "metadata": metadata}


def _cell(kind: str, text: str, tags: list[str] | None = None) -> Cell:
    cell = {
        "cell_type": kind,
        "id": uuid.uuid4().hex,
        "metadata": {"tags": tags} if tags else {},
        "source": text.splitlines(keepends=True),
    }
    return cell | {"outputs": [], "execution_count": None} if kind == "code" else cell
