"""Starts Espalier's programs, which lie in this folder. The wheel installs this file as espalier_app/__init__.py."""

# Importing pathlib or signal would take longer than a listing command does.
import _signal  # type: ignore[import-not-found]
import os
import sys


def launch(name: str) -> None:
    folder = __file__.rpartition("/")[0]
    with open(f"{folder}/binaries.txt") as listing:  # noqa: PTH123
        missing = [file for file in listing.read().split() if not os.access(f"{folder}/{file}", os.R_OK)]
    if missing:
        sys.exit(f"{folder}/{missing[0]} is missing, so install espalier-app again.")
    # Python ignores this signal, and the program would inherit that.
    _signal.signal(_signal.SIGPIPE, _signal.SIG_DFL)
    try:
        os.execv(f"{folder}/{name}", [f"{folder}/{name}", *sys.argv[1:]])
    except OSError as error:
        sys.exit(f"{folder}/{name} cannot be run ({error.strerror}), so install espalier-app on another disk.")


def window() -> None:
    launch("espalier")


def cli() -> None:
    launch("espalier-cli")
