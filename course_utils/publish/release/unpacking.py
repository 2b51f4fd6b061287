"""The text in a file, however it is packed or encoded, for the leak detector to search."""

import codecs
import gzip
import html
import io
import re
import tarfile
import zipfile
import zlib
from collections.abc import Iterator

from course_utils.grading.model.archive import LOCKED, DamagedZip, zip_entries

#: Inside an archive only these are searched, as its data may be vast.
PROSE_OR_CODE = re.compile(r"\.(py|ipynb|[rq]?md|txt|tex|html?|xml|zip|tar|t?gz)$", re.IGNORECASE)
MARKUP = re.compile(r"<[^<>]*>")
DEEPEST = 3


def texts_in(data: bytes, limit: int, depth: int = 0) -> Iterator[str]:
    """Up to `limit` bytes of each. A Word file is a zip too. Raises DamagedZip."""
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    yield (text := data[:limit].decode("utf-16" if is_utf16 else "utf-8-sig", errors="replace"))
    if text.lstrip().startswith("<"):
        yield html.unescape(MARKUP.sub("", text))
    for packed in _packed_in(data, limit) if depth < DEEPEST else ():
        yield from texts_in(packed, limit, depth + 1)


def _packed_in(data: bytes, limit: int) -> Iterator[bytes]:
    if data.startswith(b"PK") and zipfile.is_zipfile(io.BytesIO(data)):
        for entry in zip_entries(data, with_junk=True):
            if PROSE_OR_CODE.search(entry.name) and entry.defect != LOCKED:
                yield entry.read()
        return
    try:
        if tarfile.is_tarfile(io.BytesIO(data)):
            with tarfile.open(fileobj=io.BytesIO(data)) as archive:
                for member in archive:
                    is_searched = member.isfile() and PROSE_OR_CODE.search(member.name)
                    if is_searched and (file := archive.extractfile(member)):
                        yield file.read(limit)
        elif data.startswith(b"\x1f\x8b"):
            yield gzip.GzipFile(fileobj=io.BytesIO(data)).read(limit)
    except (tarfile.TarError, zlib.error, EOFError, OSError) as problem:
        raise DamagedZip(str(problem)) from None
