#!/usr/bin/env python3
"""Solves the toolchain or the Python packages again, and rewrites the lock file. Needs micromamba or uv.

packaging/locks/update.py toolchain|python
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent

TOOLCHAIN = [
    *("gcc=14", "gxx=14", "binutils", "sysroot_linux-64=2.28", "cmake", "ninja", "ccache", "patch", "xz"),
    *("python=3.11", "qt6-main", "libgl-devel", "font-inter", "sqlitecpp", "tomlplusplus", "nlohmann_json"),
    "cli11=2.3",  # Later releases lay out --help in another way, and the shell completion reads it.
    *("xxhash", "zstd", "zlib", "libpng", "libjpeg-turbo", "libwebp-base", "libutf8proc", "pcre2", "hdf5=1.14"),
    *("libboost-devel", "rapidcheck", "yaml-cpp"),
    "freetype",  # It holds the licence of libfreetype6.
]
# The solver adds these for the sake of conda's own environments.
UNUSED = re.compile(r"pip|setuptools|wheel|packaging|font-ttf-(inconsolata|source-code-pro|ubuntu)")
# These two unpack all the others. They come in conda's older format, and need no library but the C library.
UNPACKERS = {"unzip": "unzip=6.0=h7f98852_3", "zstd": "zstd=1.3.3=1"}

TORCH = "torch==2.11.0"
# A package belongs to the first group that needs it. The first group is what LibTorch needs on a CPU.
LIBTORCH = {"torch", "nvidia-cuda-runtime", "nvidia-cuda-cupti"}
PYTHON = {
    "pytorch": [TORCH],
    "nvcc": ["cuda-toolkit[nvcc,nvvm,crt,cccl,cudart]==13.0.2"],
    "tests": [
        *("numpy==2.4.6", "gymnasium==1.4.0", "safetensors==0.8.0", "onnx==1.24.0", "onnxruntime==1.32.0"),
        *("tensorboard==2.22.0", "pytest==9.2.0", "jax==0.10.2", "optax==0.2.9", "wheel==0.48.0", "minari==0.5.4"),
        *("h5py==3.16.0", "pillow==13.0.0", "pandas==3.1.1", "mujoco==4.2.0", "imageio==2.39.0", "pygame-ce==2.5.8"),
        *("omegaconf==2.3.1", "tqdm==4.70.2", "hydra-core==1.3.8", "lightning==2.6.6", "transformers==5.27.1"),
        *("accelerate==1.16.0", "peft==0.22.0", "stable-baselines3==2.9.2", "wandb==0.32.0", "mlflow-skinny==3.19.0"),
        *("sqlalchemy", "alembic"),  # MLflow's database needs them.
    ],
    "lint": ["ruff==0.17.8", "mypy==2.5.0"],
    "audit": ["auditwheel"],
}
# The wheels that Python 3.11 might choose on x86_64 Linux.
USABLE = re.compile(r"-(cp311-cp311|cp3(\d|1[01])-abi3|(py2\.)?py3[\w.]*-none)-(any|.*manylinux.*x86_64)\.whl$")


def solve(*specifications: str) -> list[dict[str, Any]]:
    with tempfile.TemporaryDirectory() as folder:
        command = "micromamba", "create", "--dry-run", "--json", "-p", f"{folder}/prefix", "--override-channels"
        answer = subprocess.check_output(
            [*command, "-c", "conda-forge", *specifications], env=os.environ | {"CONDA_OVERRIDE_GLIBC": "2.28"}
        )
    return sorted(json.loads(answer)["actions"]["LINK"], key=lambda package: package["name"])


def toolchain() -> list[str]:
    packages = [
        package | {"name": f"unpacker-{name}"}
        for name, specification in UNPACKERS.items()
        for package in solve("--no-deps", specification)
    ]
    packages += [package for package in solve(*TOOLCHAIN) if not UNUSED.fullmatch(package["name"])]
    lines = ["{name} {sha256} {size} {url}".format_map(package) for package in packages]
    return ["# Packages from conda-forge: name, SHA-256, bytes and address. update.py writes this file.", *lines]


def pin(group: str, requirement: str) -> str:
    name, version = requirement.split("==")
    request = urllib.request.Request(
        f"https://pypi.org/simple/{name}/", headers={"Accept": "application/vnd.pypi.simple.v1+json"}
    )
    with urllib.request.urlopen(request) as answer:
        files = json.load(answer)["files"]
    usable = [file for file in files if f"-{version}-" in file["filename"] and USABLE.search(file["filename"])]
    usable = usable or [file for file in files if file["filename"].endswith(f"-{version}.tar.gz")]
    hashes = " ".join(f"--hash=sha256:{file['hashes']['sha256']}" for file in usable)
    return f"{'libtorch' if name in LIBTORCH else group} {max(file['size'] for file in usable)} {requirement} {hashes}"


def python() -> list[str]:
    command = "uv", "pip", "compile", "-", "--quiet", "--no-header", "--no-annotate", "--python-version=3.11"
    pins: dict[str, str] = {}
    for group, requirements in PYTHON.items():
        wanted = "\n".join([*pins, *requirements])
        solved = subprocess.check_output([*command, "--python-platform=x86_64-manylinux_2_28"], input=wanted, text=True)
        pins |= {requirement: pin(group, requirement) for requirement in solved.split() if requirement not in pins}
    return ["# Packages from PyPI: group, bytes and requirement. update.py writes this file.", *pins.values()]


if __name__ == "__main__":
    if sys.argv[1:] not in (["toolchain"], ["python"]):
        sys.exit(__doc__)
    text = "\n".join(toolchain() if sys.argv[1] == "toolchain" else python())
    (HERE / f"{sys.argv[1]}.lock").write_text(text + "\n")
