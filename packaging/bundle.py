"""Copies what the programs of a portable build need from the toolchain into the folder "runtime" beside them.

bundle.py TOOLCHAIN PROGRAMS LICENCES
"""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from setup.relocate import replace_in_binary

PLUGINS = [
    *("platforms/libqxcb.so", "platforms/libqwayland.so", "platforms/libqoffscreen.so"),
    *("wayland-shell-integration/libxdg-shell.so", "wayland-decoration-client/libbradient.so"),
    "platforminputcontexts/libcomposeplatforminputcontextplugin.so",
    "platforminputcontexts/libibusplatforminputcontextplugin.so",
    *("platformthemes/libqxdgdesktopportal.so", "iconengines/libqsvgicon.so"),
    *("imageformats/libqgif.so", "imageformats/libqjpeg.so"),
]
FONTS = [*(f"Inter-{style}.ttf" for style in ("Regular", "Italic", "Medium", "SemiBold", "Bold")), "DejaVuSans.ttf"]
# No program names these libraries: HDF5 is loaded on first use, and cuDNN needs zlib.
LOADED_LATER = ["libhdf5.so.310", "libz.so.1"]
# These packages are compiled into the programs, except for freetype, which holds the licence of libfreetype6.
COMPILED_IN = [
    *("cli11", "nlohmann_json", "tomlplusplus", "libboost-headers", "highway", "protozero", "random123", "stb"),
    *("qcustomplot", "xxhash", "zstd", "zlib", "libpng", "libjpeg-turbo", "libwebp-base", "libutf8proc", "pcre2"),
    "freetype",
]
# The system supplies the C library, and PyTorch supplies the rest of these.
SUPPLIED = re.compile(r"(ld-linux-x86-64|lib(c|m|dl|rt|pthread|resolv|util|torch_\w+|c10\w*|cudart))\.so[.\d]*")


class Bundle:
    def __init__(self, toolchain: Path, runtime: Path) -> None:
        self.toolchain = toolchain
        self.runtime = runtime
        self.taken: set[str] = set()  # Paths within the toolchain.

    def tool(self, name: str, *arguments: str | Path) -> str:
        return subprocess.check_output([self.toolchain / "bin" / name, *arguments], text=True)

    def entries(self, binary: Path, kind: str) -> list[str]:
        return re.findall(rf"^ *{kind} +(\S+)", self.tool("objdump", "--private-headers", binary), re.M)

    def copy(self, source: str, name: str) -> Path:
        target = self.runtime / name
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(self.toolchain / source, target)
        self.taken.add(source)
        return target

    def add_library(self, name: str) -> None:
        """The runtime keeps the layout of the toolchain's lib, by which the libraries find each other."""
        if f"lib/{name}" in self.taken:
            return
        target = self.copy(f"lib/{name}", name)
        if ".debug_info" in self.tool("objdump", "--section-headers", target):
            self.tool("strip", "--strip-debug", target)
        content, prefix = target.read_bytes(), bytes(self.toolchain)
        # SQLiteCpp names SQLite by a link's whole path. A copy under that name would be a second SQLite in the process.
        for needed in filter(os.path.isabs, self.entries(target, "NEEDED")):
            content = replace_in_binary(content, needed.encode(), self.entries(Path(needed), "SONAME")[0].encode())
        # Fonts, keyboard layouts and settings are looked for in the system's folders.
        for old, new in (b"/etc", b"/etc"), (b"/var", b"/var"), (b"", b"/usr"):
            content = replace_in_binary(content, prefix + old, new)
        target.write_bytes(content)
        self.add_needs_of(target)

    def add_needs_of(self, binary: Path) -> None:
        for name in self.entries(binary, "NEEDED"):
            if not SUPPLIED.fullmatch(name):
                self.add_library(name)

    def add_window_files(self, translations: Path) -> None:
        for plugin in PLUGINS:
            self.add_library(f"qt6/plugins/{plugin}")
        for font in FONTS:
            self.copy(f"fonts/{font}", f"fonts/{font}")
        shutil.copyfile(Path(__file__).parent / "linux/fonts.conf", self.runtime / "fonts/fonts.conf")
        for ours in translations.glob("espalier_*.qm"):
            name = "translations/" + ours.name.replace("espalier", "qtbase")
            if (self.toolchain / "share/qt6" / name).exists():
                self.copy(f"share/qt6/{name}", name)

    def write_licences(self, folder: Path) -> None:
        lock_lines = "".join(path.read_text() for path in (Path(__file__).parent / "locks").glob("[st]*.lock"))
        addresses = dict(re.findall(r"^(\S+) \w{64} \d+ (\S+)", lock_lines, re.M))
        lines = []
        for package in sorted((self.toolchain / "packages").iterdir()):
            listing = package / "paths.json"
            paths = [entry["_path"] for entry in json.loads(listing.read_text())["paths"]] if listing.exists() else []
            if package.name not in COMPILED_IN and self.taken.isdisjoint(paths):
                continue
            if (package / "licenses").exists():
                shutil.copytree(package / "licenses", folder / package.name, dirs_exist_ok=True)
            for path in paths:
                if path.startswith("share/licenses/"):
                    (folder / package.name).mkdir(parents=True, exist_ok=True)
                    shutil.copy(self.toolchain / path, folder / package.name)
            index = json.loads((package / "index.json").read_text()) if listing.exists() else {}
            lines.append(f"{package.name}\t{index.get('license', 'see its folder')}\t{addresses[package.name]}\n")
        (folder / "README.txt").write_text(
            "Espalier carries these packages. Each line has a name, a licence, and the address of the package, which\n"
            "holds its source or the recipe that names its source. The folders hold the licences' texts. GCC's\n"
            "libraries add an exception to the GPL, whose text is Espalier's own LICENSE, and SQLite is in the public\n"
            "domain. The shared libraries are separate files in the folder runtime, and can be replaced.\n\n"
            + "".join(lines)
        )


def bundle(toolchain: Path, programs: Path, licences: Path) -> None:
    result = Bundle(toolchain, programs / "runtime")
    for binary in programs.glob("*espalier*"):
        result.add_needs_of(binary)
    for name in LOADED_LATER:
        result.add_library(name)
    if (programs / "espalier").exists():
        result.add_window_files(programs / "translations")
    result.write_licences(licences)


if __name__ == "__main__":
    bundle(*map(Path, sys.argv[1:]))
