"""Runs the games' widgets with no kernel: their messages go straight to the page, by games.js."""

import json
import sys
from types import ModuleType
from typing import Any

import comm
import wordlab_site

# ipywidgets imports IPython, which is large and slow, only to ask whether it is running.
_no_shell = ModuleType("IPython")
vars(_no_shell).update(
    get_ipython=lambda: None, InteractiveShell=None, clear_output=None, display=None
)
for _part in ("", ".core", ".core.getipython", ".core.interactiveshell", ".display"):
    sys.modules[f"IPython{_part}"] = _no_shell


class Comm(comm.base_comm.BaseComm):
    def publish_msg(
        self, msg_type: str, data: Any = None, metadata: Any = None, buffers: Any = None, **_: Any
    ) -> None:
        content = {"comm_id": self.comm_id, "data": data}
        wordlab_site.send(json.dumps({"type": msg_type, "content": content, "metadata": metadata}))


def start(language: str, seed: str | None) -> None:
    comm.create_comm = Comm
    import wordlab

    page = wordlab.play(ui=language, seed=int(seed) if seed and seed.isdecimal() else seed)
    wordlab_site.send(json.dumps({"type": "display", "content": {"comm_id": page.model_id}}))


def receive(text: str) -> None:
    message = {**json.loads(text), "buffers": []}
    try:
        if receiver := comm.get_comm_manager().get_comm(message["content"]["comm_id"]):
            receiver.handle_msg(message)
    finally:
        wordlab_site.send(json.dumps({"type": "idle", "content": message["content"]}))
