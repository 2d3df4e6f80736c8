"""Pictures and weights that other tools wrote read as those tools read them."""

import json
import struct
import zlib

import numpy as np
import pytest
import safetensors.torch
import torch
from PIL import Image, PngImagePlugin

COLOUR = np.random.default_rng(0).integers(0, 256, (9, 11, 4), np.uint8)


def look(lab, folder):
    """What the input check says of a folder, and the fingerprint of its pixels."""
    out, said = lab.run("settings", "fashion-cnn", f"--set=data.path={folder}")
    return said, next((line.split()[1] for line in out.splitlines() if line.startswith("data.fingerprint")), None)


def place(lab, *paths):
    for path in paths:
        (lab.folder / path).parent.mkdir(parents=True, exist_ok=True)
        Image.fromarray(COLOUR[..., :3]).save(lab.folder / path)


def deep_png(values, interlaced=False):
    """Pillow writes neither colour with 16 bits nor interlacing."""

    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    passes = [(0, 0, 8, 8), (0, 4, 8, 8), (4, 0, 8, 4), (0, 2, 4, 4), (2, 0, 4, 2), (0, 1, 2, 2), (1, 0, 2, 1)]
    parts = [values[y::down, x::across] for y, x, down, across in (passes if interlaced else [(0, 0, 1, 1)])]
    rows = b"".join(b"\0" + row.astype(">u2").tobytes() for part in parts for row in part)
    header = struct.pack(">IIBBBBB", *values.shape[1::-1], 16, 2 * (values.ndim - 2), 0, 0, interlaced)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


def test_the_pixels_are_those_that_pillow_gives(lab):
    ours, plain = lab.folder / "ours/a", lab.folder / "plain/a"
    place(lab, "ours/b/0.png", "plain/b/0.png")
    ours.mkdir(), plain.mkdir()
    rgba, rgb = Image.fromarray(COLOUR), Image.fromarray(COLOUR[..., :3])
    gamma = PngImagePlugin.PngInfo()
    gamma.add(b"gAMA", struct.pack(">I", 100_000))
    rgb.save(ours / "gamma.png", pnginfo=gamma)
    rgb.convert("P").save(ours / "palette.png", transparency=0)
    for interlaced in (False, True):
        (ours / f"deep-{interlaced}.png").write_bytes(deep_png(COLOUR[..., :3] * np.uint16(251), interlaced))
    for mode in ("RGB", "L", "P", "1", "RGBA"):
        rgba.convert(mode).save(ours / f"{mode}.bmp")
    rgb.save(ours / "lossy.webp")
    rgba.save(ours / "clear.webp", lossless=True)
    rgb.convert("CMYK").save(ours / "inks.jpg")
    rgb.save(ours / "progressive.jpg", progressive=True)
    rgb.save(ours / "revision.jpg")
    (ours / "revision.jpg").write_bytes((ours / "revision.jpg").read_bytes().replace(b"JFIF\0\1", b"JFIF\0\2"))
    for path in ours.iterdir():
        Image.open(path).convert("RGBA").save(plain / f"{path.name}.png")
    assert look(lab, "ours")[1] == look(lab, "plain")[1] is not None

    # A harmless warning must not hide a harmful one.
    for name in ("revision.jpg", "RGB.bmp", "lossy.webp"):
        whole = (ours / name).read_bytes()
        (ours / name).write_bytes(whole[:-40])
        assert f"{name} cannot be read as a picture" in look(lab, "ours")[0]
        (ours / name).write_bytes(whole)


def test_counts_in_sixteen_bits_do_not_turn_black(lab):
    for folder, data in [("counts", COLOUR[..., 0]), ("twelve", COLOUR[..., 0] * np.uint16(16))]:
        for name in "ab":
            (lab.folder / folder / name).mkdir(parents=True)
            (lab.folder / folder / name / "0.png").write_bytes(deep_png(data, interlaced=True))
    for name in "ab":
        (lab.folder / "bytes" / name).mkdir(parents=True)
        Image.open(lab.folder / "counts/a/0.png").convert("L").save(lab.folder / "bytes" / name / "0.png")
    assert look(lab, "counts")[1] == look(lab, "bytes")[1]
    assert "only 17 levels remain" in look(lab, "twelve")[0]


def test_folders_are_classes_or_parts_as_people_name_them(lab):
    place(lab, *(f"pets/{part}/{name}/0.png" for part in ("training_set", "Test-Set") for name in ("cat", "dog")))
    said = look(lab, "pets")[0]
    assert "2 to test" in said
    assert "Classes: cat, dog." in said
    place(lab, "flat/train/0.png", "flat/test/0.png", *(f"letters/{name}/0.png" for name in "aAb"))
    assert "look like the training and the test set" in look(lab, "flat")[0]
    assert "Classes: A, a, b." in look(lab, "letters")[0]
    place(lab, "vehicles/train/0.png", "vehicles/tram/0.png")
    assert "Classes: train, tram." in look(lab, "vehicles")[0]


@pytest.fixture
def loaded(lab):
    def start(file):
        lab("start", "ppo-cartpole", "--name", file, "--until", 1, f"--set=init.from={file}")
        lab("export", f"{file}@0", "--format", "safetensors", "--out", "out.safetensors", "--force")
        return safetensors.torch.load_file(lab.folder / "out.safetensors")

    return start


def test_tied_and_sharded_weights_load_and_unused_ones_do_not_matter(lab, loaded):
    model = torch.nn.ModuleDict({name: torch.nn.Sequential(torch.nn.Linear(4, 64)) for name in ("actor", "critic")})
    model.critic[0].weight = model.actor[0].weight
    model.register_buffer("unused", torch.zeros(2, dtype=torch.uint32))
    safetensors.torch.save_model(model, lab.folder / "tied.safetensors")
    names = {name: f"part-{place % 2}.safetensors" for place, name in enumerate(model.state_dict())}
    for shard in set(names.values()):
        part = {name: each.clone() for name, each in model.state_dict().items() if names[name] == shard}
        safetensors.torch.save_file(part, lab.folder / shard)
    lab.write("model.safetensors.index.json", json.dumps({"weight_map": names}))
    for file in ("tied.safetensors", "model.safetensors.index.json"):
        weights = loaded(file)
        assert all(torch.equal(weights[name], each) for name, each in model.named_parameters(remove_duplicate=False))

    safetensors.torch.save_file({"actor.0.bias": torch.zeros(64, dtype=torch.uint32)}, lab.folder / "odd.safetensors")
    torch.save(model.state_dict(), lab.folder / "model.pt")
    (lab.folder / "part-1.safetensors").unlink()
    causes = {"odd.safetensors": "U32", "model.pt": "save_file", "model.safetensors.index.json": "There is no file"}
    for file, cause in causes.items():
        assert cause in lab("start", "ppo-cartpole", f"--set=init.from={file}", status=2)
