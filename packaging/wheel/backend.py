"""The build backend behind `pip install` of the repository. It runs `packaging/package wheel`."""

import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


class UnsupportedOperation(Exception):
    """PEP 517 gives this name to the refusal to make a source distribution."""


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    if subprocess.run([ROOT / "packaging/package", "wheel"], check=False).returncode != 0:
        sys.exit(1)
    wheel = max((ROOT / "build/packages").glob("espalier_app-*.whl"), key=lambda path: path.stat().st_mtime)
    return Path(shutil.copy(wheel, wheel_directory)).name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    raise UnsupportedOperation("The repository is the source distribution. Build the wheel from it.")
