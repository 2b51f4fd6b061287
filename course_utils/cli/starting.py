"""What keeps a command's start short. It holds in that process only, and so in no kernel."""

import atexit
import gc
import sys

#: Modules in these import on first use. Importing any part of nbgrader would otherwise load all of
#: it, with Formgrader's server. Not every library can bear this: SQLAlchemy registers on import.
LAZY = ("course_utils.", "nbgrader.", "nbconvert.", "nbformat.", "nbclient.", "jupyter_client.")
#: jsonschema loads these grammars if they are installed, for formats that no notebook uses.
UNUSED = ("rfc3987_syntax", "rfc3986_validator", "isoduration", "uri_template")


def start_quickly() -> None:
    sys.set_lazy_imports_filter(lambda importer, *_: f"{importer}.".startswith(LAZY))
    sys.set_lazy_imports("all")
    for name in UNUSED:
        sys.modules.setdefault(name, None)  # type: ignore[arg-type]
    # Imports make many objects and little garbage, and at the exit none is worth collecting.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
