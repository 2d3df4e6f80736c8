"""Checks with auditwheel that a wheel needs no more of the system than glibc 2.28.

    audit.py WHEEL

auditwheel's own verdict does not serve: it counts PyTorch's libraries, and the libstdc++ that the wheel carries.
"""

import json
import re
import subprocess
import sys

report = json.loads(subprocess.check_output([sys.executable, "-m", "auditwheel", "show", "--json", sys.argv[1]]))
versions = [version for versions in report["versioned_symbols"].values() for version in versions]
newest = max(int(found[1]) for version in versions if (found := re.match(r"GLIBC_2\.(\d+)", version)))
strangers = [name for name in report["external_libs"] if not re.match("lib(torch|c10|cudart)", name)]
print(f"The newest symbol is glibc 2.{newest}'s. Libraries from outside, other than PyTorch's: {strangers}")
sys.exit(newest > 28 or bool(strangers))
