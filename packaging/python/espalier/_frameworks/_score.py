"""Chooses checkpoint.best_metric among what a script logs, unless the user has chosen it."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from .. import _settings

UNKNOWN = "auto"
_KEY = "checkpoint.best_metric"
_LOWER = re.compile(r"loss|err|perplexity|ppl|nll|(^|[^a-z])(r?mse|mae|wer)($|[^a-z])", re.IGNORECASE)
_TELLING = re.compile(r"loss|rew|return", re.IGNORECASE)
_EVALUATES = re.compile(r"(^|[^a-z])(eval|val|valid|validation)($|[^a-z])", re.IGNORECASE)


class Score:
    """The framework's own choice wins. After it come an evaluation's loss or reward, any evaluation, and training's."""

    def __init__(self, order: Mapping[str, Any]) -> None:
        self.monitored: dict[str, str] = {}  # The keys that the framework's own choice may have, with its mode.
        self.evaluates = False  # Whether evaluations are to be expected.
        default = order["defaults"].get(_KEY)
        self._free = default in (None, UNKNOWN) and _settings.follows(_KEY, order, default or "loss")
        self._best = order["derived"].get(_KEY, "") if self._free else ""
        self._seen: set[str] = set()
        self.chosen = {key: order["derived"][key] for key in (_KEY, "checkpoint.best_mode") if self._best}

    def _rank(self, key: str) -> int:
        if key in self.monitored:
            return 5
        telling = bool(_TELLING.search(key)) + bool(re.search(r"rew|return", key))
        return 3 + bool(telling) if _EVALUATES.search(key) else 0 if self.evaluates else telling

    def see(self, key: str) -> dict[str, Any]:
        """Returns the settings that are chosen so far."""
        if self._free and key not in self._seen:
            self._seen.add(key)
            if self._rank(key) > self._rank(self._best):
                self._best = key
                mode = self.monitored.get(key) or ("min" if _LOWER.search(key) else "max")
                self.chosen = {_KEY: key, "checkpoint.best_mode": mode}
        return self.chosen
