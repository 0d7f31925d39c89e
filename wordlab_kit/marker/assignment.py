"""What is to be marked: the stages of a project, or the exercises of a notebook."""

import importlib.util
import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

import wordlab
from wordlab.errors import WordlabError
from wordlab.i18n import _

from ..editions import NOTEBOOKS
from ..editions.notebooks import read_notebook, text_of
from ..editions.origins import course_names
from ..hand_ins.ledger import digest
from ..marking.checks import all_checks

_CHECK = re.compile(r"""^[^#\n]*\bcheck\(\s*["'](\w+)["']""", re.MULTILINE)


@dataclass(frozen=True)
class Assignment:
    name: str  # such as "ladder" or "02_ladder_paths"
    marks: dict[str, int]  # of each stage
    worked: list[str]  # the code cells of the worked edition
    checks_file: Path | None

    @property
    def total(self) -> int:
        return sum(self.marks.values())

    def version(self) -> str:
        """A hash of the code that gives the marks. When it changes, all is marked again."""
        packages = [Path(wordlab.__file__).parent, Path(__file__).parent.parent]
        files = sorted(path for top in packages for path in top.rglob("*.p[oy]"))
        files += filter(None, [self.checks_file])
        return digest(sys.version.encode() + b"".join(path.read_bytes() for path in files))


def find_assignment(asked: str, checks_file: Path | None) -> Assignment:
    """`asked` is a project, a chapter's number or name, a notebook's path, or the checks' file."""
    checks_file = checks_file and checks_file.resolve()
    own = load_checks(checks_file) if checks_file else []
    checks = all_checks()
    course = {PurePosixPath(name).stem: NOTEBOOKS / name for name in course_names()}
    name = asked.lower().removesuffix(".ipynb")
    name = next((stem for stem in course if stem.startswith(f"{name:0>2}_")), name)
    if asked.lower().endswith(".ipynb") and Path(asked).is_file():
        name, worked, own = Path(asked).stem, _code(Path(asked)), []  # it names those that it has
    elif name in course:
        worked = _code(course[name])
        own = [stage for stage in own if checks[stage].project not in course.keys() - {name}]
    elif checks_file and Path(asked).stem == checks_file.stem:
        name, worked = checks_file.stem, []
    else:
        raise WordlabError(
            _(
                "{asked!r} is not a project ({projects}), a chapter's number or a notebook.",
                asked=asked,
                projects=tuple(stem for stem in course if course[stem].parent != NOTEBOOKS),
            )
        )
    stages = [*_CHECK.findall("\n".join(worked)), *own]
    if not stages:
        raise WordlabError(_("{name} has no exercise that calls wl.check.", name=name))
    if unknown := tuple(dict.fromkeys(stage for stage in stages if stage not in checks)):
        raise WordlabError(_("There is no check for {names}. Give --checks FILE.", names=unknown))
    return Assignment(name, {stage: checks[stage].marks for stage in stages}, worked, checks_file)


def load_checks(path: Path) -> list[str]:
    """Import a teacher's file, and return the names of the checks that it defines."""
    before = dict(all_checks())
    # Under a name that hides no module of a student's.
    spec = importlib.util.spec_from_file_location(f"teacher.{path.stem}", path)
    if not (spec and spec.loader and path.is_file()):
        raise WordlabError(_("There is no Python file called {path}.", path=path))
    module = importlib.util.module_from_spec(spec)
    sys.modules[spec.name] = module
    try:
        spec.loader.exec_module(module)
    except Exception as error:
        why = f"{type(error).__name__}: {error}"
        raise WordlabError(_("{path} cannot be imported ({why}).", path=path, why=why)) from None
    names = [name for name, check in all_checks().items() if check is not before.get(name)]
    if not names:
        raise WordlabError(_("{path} defines no check.", path=path))
    return names


def stand_in_for_copy(path: Path, files: Mapping[str, bytes]) -> None:
    """Let a student import the loaded checks, unless their file of that name is something else."""
    if path.name not in files or b"exercise" in files[path.name]:
        sys.modules.setdefault(path.stem, sys.modules[f"teacher.{path.stem}"])


def _code(path: Path) -> list[str]:
    return [text_of(cell) for cell in read_notebook(path)["cells"] if cell["cell_type"] == "code"]
