"""Holds logged values until they are reported. Espalier forms the windows."""

from __future__ import annotations

import sys
from array import array
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from . import _media
from ._channel import Channel
from ._objects import _arrays

_LONGEST_KEY = 1000


def check_key(key: Any) -> None:
    if not isinstance(key, str) or not key or len(key.encode()) > _LONGEST_KEY:
        raise ValueError(f"A metric's name must be text of 1 to {_LONGEST_KEY} bytes, not {key!r}.")


def _numbers(value: Any) -> Iterator[float]:
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, (list, tuple)):
        for each in value:
            yield from _numbers(each)
    elif isinstance(value, (str, bytes)):
        raise TypeError
    else:
        yield float(value)


def _fetch(values: list[Any]) -> None:
    """Replaces the tensors by lists, with one transfer for each device and type."""
    groups: dict[tuple[Any, Any], list[int]] = {}
    for place, value in enumerate(values):
        if _arrays.is_tensor(value):
            groups.setdefault((value.device, value.dtype), []).append(place)
    for places in groups.values():
        host = iter(sys.modules["torch"].cat([values[place].reshape(-1) for place in places]).tolist())
        for place in places:
            values[place] = [next(host) for _ in range(values[place].numel())]


class Metrics:
    def __init__(self, report_soon: Callable[[], None]) -> None:
        self.artifacts: dict[str, _media.Artifact] = {}
        self._report_soon = report_soon
        self._series: dict[str, list[Any]] = {}  # Steps and values in turn.
        self._late: set[str] = set()  # The keys with values that may still be on a device.

    def add(self, step: int, values: Mapping[str, Any]) -> None:
        for key, value in values.items():
            series = self._series.get(key)
            if series is None:
                check_key(key)
                series = self._series[key] = []
                if key.startswith("eval/"):
                    # Espalier may want the state that earned this score.
                    self._report_soon()
            if type(value) is float or type(value) is int or isinstance(value, float):
                series += (step, value)
            else:
                self._add_other(series, step, key, value)

    def add_artifact(self, key: str, artifact: _media.Artifact) -> None:
        check_key(key)
        self.artifacts[key] = _media.joined(self.artifacts.get(key), artifact)
        self._report_soon()

    def send(self, channel: Channel, kind: str, bounds: list[float], **fields: Any) -> None:
        """Reports all that is held. `bounds` has the step and the time after each iteration."""
        series, artifacts, self.artifacts = self.take(), self.artifacts, {}
        channel.send(
            kind,
            bounds=len(bounds) // 2,
            series=[[key, len(pairs) // 2] for key, pairs in series.items()],
            artifacts=[[key, media_type, len(data)] for key, (media_type, data) in artifacts.items()],
            **fields,
        )
        channel.write(b"".join([array("d", bounds), *series.values(), *(data for _, data in artifacts.values())]))

    def _add_other(self, series: list[Any], step: int, key: str, value: Any) -> None:
        if _arrays.is_tensor(value):
            if not value.is_cpu:
                series += (step, value.detach().clone())
                self._late.add(key)
                return
            if value.ndim == 0:
                series += (step, value.item())
                return
        elif _arrays.is_jax(value):
            # On a GPU the copy guards against a later donation. On the CPU, reading is cheaper than copying.
            if value.ndim > 0 or sys.modules["jax"].default_backend() != "cpu":
                series += (step, value.copy())
                self._late.add(key)
            else:
                series += (step, float(value))
            return
        elif isinstance(value, Mapping):
            self.add(step, {f"{key}/{name}": each for name, each in value.items()})
            return
        elif value is None:
            return
        try:
            for number in list(_numbers(value)):
                series += (step, number)
        except (TypeError, ValueError):
            raise TypeError(f"Only numbers can be logged, and '{key}' is {value!r:.80}.") from None

    def take(self) -> dict[str, array[float]]:
        """For each key, steps and values in turn."""
        taken, self._series = self._series, {}
        late, self._late = self._late, set()
        for key in late:
            steps, values = taken[key][0::2], taken[key][1::2]
            _fetch(values)
            taken[key] = [x for step, value in zip(steps, values) for number in _numbers(value) for x in (step, number)]
        return {key: array("d", series) for key, series in taken.items() if series}
