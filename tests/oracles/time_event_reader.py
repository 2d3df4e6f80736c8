"""Prints the seconds that TensorBoard's reader takes for all scalars in a folder."""

import sys
import time

from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

began = time.perf_counter()
EventAccumulator(sys.argv[1], size_guidance={"scalars": 0}).Reload()
print(time.perf_counter() - began)
