"""The first format of a script's checkpoints, in which an object is what its `state_dict` returns.

A lineage keeps the format in which it began, so that its digests can be reproduced. The bytes that this package writes
must therefore never change.
"""

from ._state import State

__all__ = ["State"]
