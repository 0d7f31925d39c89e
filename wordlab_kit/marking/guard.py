"""The watchdog, as a student puts it round a cell."""

from typing import Any

from wordlab.arguments import check_int
from wordlab.i18n import _

from ..watchdog import EndlessLoop, Watchdog
from .trial import NotRight


class guard(Watchdog):
    """`with guard():` round your own code stops it if it loops, and lets a stub pass quietly."""

    def __init__(self, *, seconds: int = 10) -> None:
        super().__init__(check_int("seconds", seconds, 1))

    def __exit__(self, kind: Any, error: BaseException | None, trace: Any) -> bool:
        try:
            super().__exit__(kind, error, trace)
        except EndlessLoop as swallowed:
            error = swallowed
        if isinstance(error, EndlessLoop):
            advice = _("If it is only slow, give wl.guard more seconds=.")
            raise NotRight(f"{error}\n{advice}" if error.out_of_time else str(error)) from None
        if isinstance(error, NotImplementedError):
            print(_("This cell needs code that is not done yet."))
        return isinstance(error, NotImplementedError)
