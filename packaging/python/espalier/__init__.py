"""Start, stop, resume and fork your own training script with Espalier.

    run = espalier.connect(lr=3e-4, steps=10_000)
    run.track(model=model, optimizer=optimizer)
    for step in run.steps():
        run.log(loss=train_one_batch())

It needs only the standard library, and uses NumPy, PyTorch and JAX where the script does.
"""

from . import lightning, sb3, transformers
from ._batches import Batches
from ._connect import connect
from ._load import Checkpoint, load
from ._read import Series, read
from ._run import Run, State

__all__ = [
    "Batches",
    "Checkpoint",
    "Run",
    "Series",
    "State",
    "connect",
    "lightning",
    "load",
    "read",
    "sb3",
    "transformers",
]
