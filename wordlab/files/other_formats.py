"""Files that people take for a list or for vectors, known by their first bytes."""

import re

from ..i18n import _


def other_format(start: bytes) -> tuple[str, str] | None:
    """What a file that begins with `start` is instead, and the remedy. None if it may be ours."""

    def starts(pattern: bytes) -> bool:
        return re.match(pattern, start[:4096], re.DOTALL) is not None

    if starts(rb"\xba\x16O/|(?:[^\0].\0\0){2}(?:..\0\0){4}([\1-\3]\0\0\0){2}"):
        cause = _("it is a fastText model, not a file of vectors")
        return cause, _("Load the .vec file that is published with it")
    if starts(rb"\x80[\x02-\x05]|\([dl]p\d+\n|ccopy_reg\n"):
        return _("it is a Python pickle, which wordlab never opens because it can run code"), _(
            "If it is a gensim model that you trust, load it with gensim and call "
            "Vectors.from_gensim"
        )
    if starts(rb"version https://git-lfs"):
        cause = _("it is a Git LFS pointer, which only stands for the real file")
        return cause, _('Run "git lfs pull", or use the download button of its page')
    if starts(rb"(?i)\s*(<!--.{0,2000}?-->\s*)?<(!doctype|html|head|body|\?xml)[\s>]"):
        cause = _("it is an HTML or XML page")
        return cause, _('Download the file itself, with the "Raw" or download link of that page')
    if starts(rb"\x93NUMPY"):
        cause = _("it is a numpy array, which has no words")
        return cause, _("Call Vectors(words, numpy.load(path))")
    if starts(rb"%PDF-|\{\\rtf|\xd0\xcf\x11\xe0"):
        return _("it is a PDF, RTF or Office document"), _("Save it as plain text or CSV, in UTF-8")
    if starts(rb"7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd|.{257}ustar *\0"):
        return _("it is a tar, 7z, rar or zstd archive"), _("Unpack it, and load the file inside")
    return None
