"""Environments whose simulators are not Python's. Each is restored by playing its episode again."""

from __future__ import annotations

import copy
import sys
from typing import Any

from .._objects import _hooks, _rng, _signatures

# After a reset, these simulators keep nothing of their earlier episodes.
_FORGETFUL = ("gymnasium.envs.mujoco.",)


class Episodes:
    def __init__(self, environments: list[Any]) -> None:
        self.lost: list[str] = []
        self._environments = environments
        self._episodes: dict[int, dict[str, Any]] = {id(each): {} for each in environments}
        for cls in {type(each) for each in environments}:
            _hooks.wrap(cls, "reset", self._reset)
            _hooks.wrap(cls, "step", self._step)

    def _reset(self, original: Any, environment: Any, **arguments: Any) -> Any:
        if id(environment) not in self._episodes:
            return original(environment, **arguments)
        episode = {
            "generator": _rng.state_of(environment.np_random),
            "arguments": copy.deepcopy(arguments),
            "actions": [],
        }
        result = original(environment, **arguments)
        self._episodes[id(environment)] = episode | {"last": result[0]}
        return result

    def _step(self, original: Any, environment: Any, action: Any) -> Any:
        result = original(environment, action)
        if episode := self._episodes.get(id(environment)):
            episode["actions"].append(copy.copy(action))
            episode["last"] = result[0]
        return result

    def state_dict(self) -> list[dict[str, Any]]:
        numpy = sys.modules["numpy"]
        return [
            each and each | {"actions": numpy.array(each["actions"]), "last": _signatures.of_value(each["last"])}
            for each in self._episodes.values()
        ]

    def load_state_dict(self, state: list[dict[str, Any]]) -> None:
        self.lost = []
        for environment, episode in zip(self._environments, state):
            if episode:
                _rng.set_state(environment.np_random, episode["generator"])
                environment.reset(**episode["arguments"])
                for action in episode["actions"]:
                    environment.step(action)
                same = _signatures.of_value(self._episodes[id(environment)]["last"]) == episode["last"]
                known = any(base.__module__.startswith(_FORGETFUL) for base in type(environment).__mro__)
                if not (same and known):
                    self.lost = [f"{type(environment).__name__} has a simulator whose state Espalier cannot save"]
