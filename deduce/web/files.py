"""Everything that the page loads. The server serves just these, and the static site copies them."""

from pathlib import Path

_HERE = Path(__file__).parent
#: The saved page's own, with which the app steps through a walkthrough.
_SHARED = [_HERE.parent / "render" / name for name in ("page.js", "page.css")]
TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def files() -> dict[str, bytes]:
    paths = [*sorted((_HERE / "static").iterdir()), *_SHARED]
    return {path.name: path.read_bytes() for path in paths if path.suffix in TYPES}
