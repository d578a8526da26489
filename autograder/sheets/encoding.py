"""Which encoding a text sheet is in."""

import codecs

from charset_normalizer import from_bytes

# Text in any other encoding is almost never valid in these two, so they win whenever they fit.
# Statistics alone take some short lists of names for something else.
_STRICT = ("utf_8", "gb2312")
_KNOWN = [*_STRICT, "utf_16", "gb18030", "cp1252"]


def encoding_of(data: bytes) -> str:
    """A codec that keeps a byte-order mark, so that the text encodes to the same bytes again."""
    # A list of ids looks like noise, and a cell may quote a "charset=".
    readings = from_bytes(data, cp_isolation=_KNOWN, threshold=1e9, preemptive_behaviour=False)
    fitting = [name for reading in readings for name in reading.could_be_from_charset]
    if not fitting:
        raise UnicodeError("not text")
    best = next((name for name in _STRICT if name in fitting), fitting[0])
    utf_16 = "utf_16_be" if data.startswith(codecs.BOM_UTF16_BE) else "utf_16_le"
    return {"gb2312": "gb18030", "utf_16": utf_16}.get(best, best)
