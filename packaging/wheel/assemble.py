"""Makes the wheel espalier-app from a finished build.

assemble.py BUILD OUTPUT_FOLDER
"""

import base64
import hashlib
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
import zipfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[2]


def install(build: Path, prefix: Path) -> None:
    for component in "programs", "cuda-module":
        variables = {
            "CMAKE_INSTALL_PREFIX": prefix,
            "CMAKE_INSTALL_COMPONENT": component,
            "CMAKE_INSTALL_DO_STRIP": 1,
            # The package torch lies beside espalier_app.
            "ESPALIER_LIBTORCH_FOLDER": "../torch/lib",
        }
        definitions = [f"-D{name}={value}" for name, value in variables.items()]
        subprocess.run(["cmake", *definitions, "-P", build / "cmake_install.cmake"], check=True, stdout=subprocess.PIPE)


def metadata(project: dict[str, Any], licences: list[str]) -> str:
    fields = [
        ("Metadata-Version", "2.4"),
        ("Name", project["name"]),
        ("Version", project["version"]),
        ("Summary", project["description"]),
        ("Requires-Python", project["requires-python"]),
        ("License-Expression", project["license"]),
        *(("License-File", name) for name in licences),
        *(("Requires-Dist", requirement) for requirement in project["dependencies"]),
        ("Description-Content-Type", "text/markdown"),
    ]
    return "".join(f"{name}: {value}\n" for name, value in fields) + "\n" + (ROOT / str(project["readme"])).read_text()


def files_in(folder: Path) -> list[str]:
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file())


def lay_out(prefix: Path, tree: Path, stem: str, project: dict[str, Any]) -> str:
    """Moves an installed prefix into the wheel's layout, and returns the wheel's tag."""
    package, about = tree / "espalier_app", tree / f"{stem}.dist-info"
    about.mkdir(parents=True)
    (prefix / "lib/espalier").rename(package)
    binaries = [name for name in files_in(package) if re.search(r"\.so[.\d]*$|^espalier(-cli)?$", name)]
    (package / "binaries.txt").write_text("\n".join(binaries))
    shutil.copyfile(ROOT / "packaging/wheel/launcher.py", package / "__init__.py")
    commands = {"espalier": "window", "espalier-cli": "cli"}
    entries = [f"{name} = espalier_app:{function}\n" for name, function in commands.items() if name in binaries]
    (about / "entry_points.txt").write_text("[console_scripts]\n" + "".join(entries))

    documents = prefix / "share/doc/espalier"
    (documents / "licences").mkdir(exist_ok=True)
    (documents / "licences").rename(about / "licenses")
    shutil.copy(documents / "LICENSE", about / "licenses")
    (prefix / "share").rename(package / "share")

    # Only a portable build carries its libraries.
    tag = "py3-none-manylinux_2_28_x86_64" if (package / "runtime").exists() else "py3-none-linux_x86_64"
    (about / "METADATA").write_text(metadata(project, files_in(about / "licenses")))
    (about / "WHEEL").write_text(f"Wheel-Version: 1.0\nGenerator: espalier\nRoot-Is-Purelib: false\nTag: {tag}\n")
    return tag


def pack(tree: Path, record: str, target: Path) -> None:
    lines = []
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name in sorted(files_in(tree), key=lambda name: ".dist-info/" in name):
            content = (tree / name).read_bytes()
            digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
            lines.append(f"{name},sha256={digest},{len(content)}\n")
            archive.write(tree / name, name)
        archive.writestr(record, "".join(lines) + f"{record},,\n")


def assemble(build: Path, output: Path) -> Path:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    stem = f"espalier_app-{project['version']}"
    output.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=output) as name:
        folder = Path(name).resolve()
        install(build, folder / "prefix")
        tag = lay_out(folder / "prefix", folder / "tree", stem, project)
        pack(folder / "tree", f"{stem}.dist-info/RECORD", folder / "wheel")
        return (folder / "wheel").replace(output / f"{stem}-{tag}.whl")


if __name__ == "__main__":
    print(assemble(*map(Path, sys.argv[1:])))
