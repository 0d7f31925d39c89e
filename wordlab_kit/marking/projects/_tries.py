"""The tries that the spelling and rack projects' searches are given."""

from collections.abc import Mapping
from functools import cached_property

from wordlab.i18n import _, ngettext


class Trie:
    """All that is known of the `endings` below a node. Its children are made on demand."""

    def __init__(self, endings: list[str], values: Mapping[str, int]) -> None:
        self.endings, self._values = endings, values
        self.is_word = "" in endings
        self.longest = max(map(len, endings), default=0)
        self.letters = frozenset("".join(endings))
        self.most = max((sum(values.get(c, 0) for c in ending) for ending in endings), default=0)

    @cached_property
    def children(self) -> dict[str, "Trie"]:
        groups: dict[str, list[str]] = {}
        for ending in filter(None, self.endings):
            groups.setdefault(ending[0], []).append(ending[1:])
        return {letter: Trie(rest, self._values) for letter, rest in groups.items()}


class Node:
    """What a student sees of a `trie`. To read its children puts it in the set `opened`.

    Each search gets new nodes, so that none can live on what an earlier one has read.
    """

    def __init__(self, trie: Trie, opened: set["Node"]) -> None:
        self._trie, self._opened = trie, opened
        self.is_word, self.longest = trie.is_word, trie.longest
        self.letters, self.most = trie.letters, trie.most

    def __repr__(self) -> str:
        words = self._trie.endings
        if len(words) <= 30:
            return _("<trie of {words}>", words=words)
        return ngettext("<trie of {n:,} word>", "<trie of {n:,} words>", len(words))

    @property
    def children(self) -> dict[str, "Node"]:
        self._opened.add(self)
        return dict(self._children)

    @cached_property
    def _children(self) -> dict[str, "Node"]:
        return {c: Node(child, self._opened) for c, child in self._trie.children.items()}
