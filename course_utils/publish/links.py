"""Where a link written in a notebook or a document leads on the site."""

import os
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from docutils.nodes import make_id

from course_utils.publish.markup import Relink


def relinker(source: Path, addresses: Mapping[Path, str], to_top: str = "../") -> Relink:
    """Rewrite the links in `source`, given each published file's address on the site.

    A link to a file that is not published becomes plain text.
    """

    def relink(link: str) -> str | None:
        parts = urlsplit(link)
        if parts.scheme or parts.netloc:
            return link
        target = source.parent / unquote(parts.path) if parts.path else source
        address = addresses.get(Path(os.path.normpath(target)))
        fragment = f"#{make_id(unquote(parts.fragment))}" if parts.fragment else ""
        return address and f"{to_top}{quote(address)}{fragment}"

    return relink
