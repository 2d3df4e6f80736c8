"""Pictures, videos, texts and histograms as artifacts. docs/format.md describes their bytes."""

from __future__ import annotations

import importlib
import io
import math
import struct
import zlib
from array import array
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from ._objects import _arrays

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_COLOUR_TYPES = {1: 0, 3: 2, 4: 6}
_LARGEST = 16 << 20
_LONGEST_TEXT = 1 << 20
_MOST_FRAMES = 2000
_BINS = 64
_PIECE = 1 << 22


class Artifact(NamedTuple):
    media_type: str
    data: bytes


def _within(limit: int, what: str, artifact: Artifact) -> Artifact:
    if len(artifact.data) > limit:
        raise ValueError(f"{what} takes {len(artifact.data):,} bytes, and the limit is {limit:,}.")
    return artifact


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def _pixels(image: Any) -> tuple[list[int], bytes]:
    """Height, width and channels, and a byte for each."""
    tensor = _arrays.is_tensor(image)
    values = image.detach().cpu() if tensor else importlib.import_module("numpy").asarray(image)
    given = list(values.shape)
    if values.ndim == 2:
        values = values[:, :, None]
    elif values.ndim == 3 and given[0] in _COLOUR_TYPES and (tensor or given[2] not in _COLOUR_TYPES):
        values = values.permute(1, 2, 0) if tensor else values.transpose(1, 2, 0)
    if values.ndim != 3 or values.shape[2] not in _COLOUR_TYPES or 0 in given:
        raise ValueError(f"A picture is height x width, with 1, 3 or 4 channels first or last; not {given}.")
    scale = 1 if "int" in str(values.dtype) else 255
    if tensor:
        values = (values.float() * scale).nan_to_num().clamp(0, 255).round().byte()
    elif str(values.dtype) != "uint8":
        values = importlib.import_module("numpy").nan_to_num(values.astype("float32") * scale)
        values = values.clip(0, 255).round().astype("uint8")
    return list(values.shape), b"".join(bytes(piece) for piece in _arrays.pieces(values))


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


def picture(image: Any) -> Artifact:
    return _within(_LARGEST, "As a PNG, the picture", Artifact("image/png", _encode(image)))


def encoded_picture(data: bytes) -> Artifact:
    kind = "gif" if data.startswith(b"GIF") else "jpeg" if data.startswith(b"\xff\xd8") else "png"
    return _within(_LARGEST, "The picture", Artifact(f"image/{kind}", data))


def video(frames: Iterable[Any], fps: float) -> Artifact:
    try:
        pillow = importlib.import_module("PIL.Image")
    except ImportError:
        raise ImportError("Logging a video needs the package Pillow.") from None
    if not 0 < fps < math.inf:
        raise ValueError(f"A video's fps must be above 0, not {fps!r}.")
    pictures: list[Any] = []
    for frame in frames:
        if len(pictures) == _MOST_FRAMES:
            raise ValueError(f"A video has at most {_MOST_FRAMES:,} frames.")
        if not hasattr(frame, "getbands"):
            (height, width, channels), pixels = _pixels(frame)
            frame = pillow.frombytes({1: "L", 3: "RGB", 4: "RGBA"}[channels], (width, height), pixels)
        pictures.append(frame.convert("RGB"))
    if len({each.size for each in pictures}) != 1:
        raise ValueError("A video needs one or more frames, all of one size.")
    file = io.BytesIO()
    # A GIF counts in hundredths of a second, and players slow down what is shorter than two.
    duration = max(round(100 / fps), 2) * 10
    pictures[0].save(file, "gif", save_all=True, append_images=pictures[1:], duration=duration, loop=0)
    return _within(_LARGEST, "As a GIF, the video", Artifact("image/gif", file.getvalue()))


def text(value: Any) -> Artifact:
    if not isinstance(value, str):
        raise TypeError(f"Only a str can be logged as text, not a {type(value).__name__}.")
    return _within(_LONGEST_TEXT, "The text", Artifact("text/plain", value.encode(errors="replace")))


def joined(earlier: Artifact | None, later: Artifact) -> Artifact:
    """Two texts of one key and step are both kept, as far as they fit. Of other artifacts, the later is."""
    if earlier is None or {earlier.media_type, later.media_type} != {"text/plain"}:
        return later
    return (
        later._replace(data=earlier.data + b"\n\n" + later.data)
        if len(earlier.data + later.data) < _LONGEST_TEXT
        else later
    )


def bins(edges: Sequence[float], counts: Sequence[float], total: float, squares: float) -> Artifact:
    return Artifact("application/x-histogram", array("d", [total, squares, *edges, *counts]).tobytes())


def histogram(values: Any) -> Artifact:
    """Leaves out what is not finite. A tensor is counted on its own device."""
    library = importlib.import_module("torch" if _arrays.is_tensor(values) else "numpy")
    flat = (values.detach() if _arrays.is_tensor(values) else library.asarray(values)).reshape(-1)

    def pieces() -> Iterable[Any]:
        for start in range(0, len(flat), _PIECE):
            piece = library.asarray(flat[start : start + _PIECE], dtype=library.float64)
            if len(finite := piece[library.isfinite(piece)]):
                yield finite

    extremes = [float(each) for piece in pieces() for each in (piece.min(), piece.max())]
    if not extremes:
        return bins([], [], 0, 0)
    least, most = min(extremes), max(extremes)
    count = _BINS if most > least else 1
    width = most / count - least / count
    counts, total, squares = 0, 0.0, 0.0
    for piece in pieces():
        places = library.asarray(((piece - least) / (width or 1)).clip(0, count - 1), dtype=library.int64)
        counts += library.bincount(places, minlength=count)
        total, squares = total + float(piece.sum()), squares + float((piece * piece).sum())
    return bins(
        [*(least + width * place for place in range(count)), most], library.asarray(counts).tolist(), total, squares
    )
