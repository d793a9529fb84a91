"""Where the two JavaScript libraries that the book uses are installed."""

import sys
from pathlib import Path


def installed(name: str, in_conda: str) -> Path:
    return next(Path(sys.prefix).glob(in_conda), Path("/usr/share/javascript") / name)


KATEX = installed("katex", "lib/node_modules/katex/dist")
LUNR = installed("lunr/lunr.min.js", "lib/python3*/site-packages/mkdocs/contrib/search/**/lunr.js")
