"""Read the vector table of a spaCy model without spaCy."""

import json
import unicodedata
from dataclasses import dataclass
from pathlib import Path

import msgpack
import numpy as np

_MULTIPLIER = 0xC6A4A7935BD1E995
_MASK = 2**64 - 1
# spaCy files its own grammar labels under small numbers instead of hashes. These are also words.
_LABELS = {
    401: "agent",
    405: "aux",
    407: "cc",
    411: "cop",
    423: "mark",
    424: "meta",
    431: "num",
    432: "number",
    441: "possessive",
    443: "prep",
    449: "root",
}


@dataclass(frozen=True)
class Model:
    rows: dict[str, int]  # each key's row, most frequent key first
    matrix: np.ndarray
    owners: dict[int, str]  # each row's first key; its other keys only borrow it


def _murmur(text: str) -> int:
    """MurmurHash64A with seed 1, under which spaCy files a string."""
    data = text.encode(errors="surrogatepass")
    whole = len(data) // 8 * 8
    state = 1 ^ (len(data) * _MULTIPLIER & _MASK)
    for start in range(0, whole, 8):
        block = int.from_bytes(data[start : start + 8], "little") * _MULTIPLIER & _MASK
        block = (block ^ block >> 47) * _MULTIPLIER & _MASK
        state = (state ^ block) * _MULTIPLIER & _MASK
    if tail := data[whole:]:
        state = (state ^ int.from_bytes(tail, "little")) * _MULTIPLIER & _MASK
    state = (state ^ state >> 47) * _MULTIPLIER & _MASK
    return state ^ state >> 47


def read_model(package: Path) -> Model:
    vocab = next(package.glob("**/vocab/key2row")).parent
    strings = {_murmur(s): s for s in json.loads((vocab / "strings.json").read_bytes())}
    strings |= _LABELS
    key2row = msgpack.unpackb((vocab / "key2row").read_bytes(), strict_map_key=False)
    rows: dict[str, int] = {}
    owners: dict[int, str] = {}
    for code, row in key2row.items():
        key = unicodedata.normalize("NFC", strings.get(code, f"<{code}>"))
        rows.setdefault(key, row)
        owners.setdefault(row, key)
    return Model(rows, np.load(vocab / "vectors", mmap_mode="r"), owners)
