"""Pictures as PNG."""

from __future__ import annotations

import importlib
import io
import struct
import zlib
from typing import Any

from ._objects import _arrays

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_COLOUR_TYPES = {1: 0, 3: 2, 4: 6}
_LARGEST = 16 << 20


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def _pixels(image: Any) -> tuple[list[int], bytes]:
    """Height, width and channels, and a byte for each."""
    tensor = _arrays.is_tensor(image)
    array = image.detach().cpu() if tensor else importlib.import_module("numpy").asarray(image)
    given = list(array.shape)
    if array.ndim == 2:
        array = array[:, :, None]
    elif array.ndim == 3 and given[0] in _COLOUR_TYPES and (tensor or given[2] not in _COLOUR_TYPES):
        array = array.permute(1, 2, 0) if tensor else array.transpose(1, 2, 0)
    if array.ndim != 3 or array.shape[2] not in _COLOUR_TYPES or 0 in given:
        raise ValueError(f"A picture is height x width, with 1, 3 or 4 channels first or last; not {given}.")
    scale = 1 if "int" in str(array.dtype) else 255
    if tensor:
        array = (array.float() * scale).nan_to_num().clamp(0, 255).round().byte()
    elif str(array.dtype) != "uint8":
        array = importlib.import_module("numpy").nan_to_num(array.astype("float32") * scale)
        array = array.clip(0, 255).round().astype("uint8")
    return list(array.shape), b"".join(bytes(piece) for piece in _arrays.pieces(array))


def _encode(image: Any) -> bytes:
    if isinstance(image, (bytes, bytearray)):
        if not image.startswith(_SIGNATURE):
            raise ValueError("These bytes are not a PNG.")
        return bytes(image)
    if hasattr(image, "savefig") or hasattr(image, "getbands"):
        file = io.BytesIO()
        (image.savefig if hasattr(image, "savefig") else image.convert("RGBA").save)(file, format="png")
        return file.getvalue()
    (height, width, channels), pixels = _pixels(image)
    row = width * channels
    rows = b"".join(b"\0" + pixels[start : start + row] for start in range(0, len(pixels), row))
    header = struct.pack(">IIBBBBB", width, height, 8, _COLOUR_TYPES[channels], 0, 0, 0)
    return _SIGNATURE + _chunk(b"IHDR", header) + _chunk(b"IDAT", zlib.compress(rows)) + _chunk(b"IEND", b"")


def to_png(image: Any) -> bytes:
    png = _encode(image)
    if len(png) > _LARGEST:
        raise ValueError(f"The picture takes {len(png):,} bytes as a PNG, and the limit is {_LARGEST:,}.")
    return png
