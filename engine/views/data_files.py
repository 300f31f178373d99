"""Pack data into a file that a page fetches when it needs it. `web/files.js` unpacks it."""

import hashlib
import zlib

from pydantic_core import to_json


def packed(stem: str, content: object) -> tuple[str, bytes]:
    """Compress JSON, as a plain file server does not. Return a name for the file, and its bytes.

    The name depends on the content, so that no cache pairs the file with a later page.
    """
    plain = to_json(content)
    return f"{stem}-{hashlib.sha256(plain).hexdigest()[:8]}.bin", zlib.compress(plain)
