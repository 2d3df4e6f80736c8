"""Puts the real prefix into unpacked conda packages, whose files hold a long placeholder for it.

relocate.py PREFIX
"""

import json
import re
import shutil
import sys
from pathlib import Path


def replace_in_binary(content: bytes, old: bytes, new: bytes) -> bytes:
    """Replaces within C strings, and pads each so that nothing behind it moves."""
    assert len(new) <= len(old)
    strings = re.compile(re.escape(old) + b"[^\0]*")
    return strings.sub(lambda found: found[0].replace(old, new).ljust(len(found[0]), b"\0"), content)


def relocate(prefix: Path) -> None:
    for listing in prefix.glob("packages/*/paths.json"):
        for entry in json.loads(listing.read_text())["paths"]:
            path = prefix / entry["_path"]
            if "prefix_placeholder" not in entry or path.is_symlink():
                continue
            content, old, new = path.read_bytes(), entry["prefix_placeholder"].encode(), bytes(prefix)
            # The file is replaced and not rewritten, because it may be this very interpreter.
            changed = path.with_name(path.name + ".relocated")
            binary = entry["file_mode"] == "binary"
            changed.write_bytes(replace_in_binary(content, old, new) if binary else content.replace(old, new))
            shutil.copymode(path, changed)
            changed.replace(path)


if __name__ == "__main__":
    relocate(Path(sys.argv[1]))
