"""What the user's source tells before it runs."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

# These packages have a loop that a driver can take, or build on one that has.
_FRAMEWORKS = {
    *("lightning", "pytorch_lightning", "transformers", "stable_baselines3"),
    *("trl", "sentence_transformers", "sb3_contrib", "pytorch_forecasting"),
}
_ALGORITHMS = {"PPO", "A2C", "DQN", "SAC", "TD3", "DDPG", "TQC", "QRDQN", "TRPO", "RecurrentPPO", "MaskablePPO"}
_PARSES = {"parse_args", "parse_intermixed_args", "parse_args_into_dataclasses"}
_SEEDS_ALL = {"seed_everything", "set_seed", "set_random_seed", "torch.manual_seed", "th.manual_seed", "manual_seed"}
_SEEDS_ONE = {"random.seed", "np.random.seed", "numpy.random.seed"}


def _last_name(node: ast.AST) -> str:
    return str(getattr(node, "attr", None) or getattr(node, "id", ""))


def _is_main_guard(node: ast.AST) -> bool:
    return isinstance(node, ast.If) and "'__main__'" in ast.unparse(node.test)


class Source:
    """`trees` has the script first, and then the user's modules that it imports."""

    def __init__(self, trees: Mapping[Path, ast.Module]) -> None:
        self._trees = dict(trees)
        nodes = [node for tree in trees.values() for node in ast.walk(tree)]
        self._modules = {
            (each.asname or each.name).partition(".")[0]
            for node in nodes
            if isinstance(node, ast.Import)
            for each in node.names
        }
        imported = [
            getattr(node, "module", None) or each.name
            for node in nodes
            if isinstance(node, (ast.Import, ast.ImportFrom))
            for each in node.names
        ]
        self.packages = {name.partition(".")[0] for name in imported}
        self._nodes = list(self._reachable())
        self._calls = [node for node in self._nodes if isinstance(node, ast.Call)]

    def _reachable(self) -> Iterator[ast.AST]:
        """All of the script, and of its modules what their import runs and what is named from there."""
        script, *modules = self._trees.values()
        definitions: dict[str, list[ast.AST]] = {}
        waiting: list[ast.AST] = [script]
        for statement in (each for module in modules for each in module.body if not _is_main_guard(each)):
            if isinstance(statement, (ast.FunctionDef, ast.ClassDef)):
                definitions.setdefault(statement.name, []).append(statement)
            else:
                waiting.append(statement)
        own = {node.name for node in script.body if isinstance(node, ast.FunctionDef)}
        while waiting:
            for node in ast.walk(waiting.pop()):
                yield node
                if not (isinstance(node, ast.Name) and node.id in own):
                    waiting += definitions.pop(node.name if isinstance(node, ast.alias) else _last_name(node), ())

    def _calls_method(self, names: set[str]) -> bool:
        methods = (call.func for call in self._calls if isinstance(call.func, ast.Attribute))
        return any(each.attr in names and _last_name(each.value) not in self._modules - {"parser"} for each in methods)

    def _mentions(self, ending: str) -> bool:
        return any(_last_name(node).endswith(ending) for node in self._nodes)

    def parses_all_options(self) -> bool:
        return self._calls_method(_PARSES)

    def reads_options(self) -> bool:
        hydra = any(ast.unparse(call.func) == "hydra.main" for call in self._calls if _last_name(call.func) == "main")
        return hydra or self._calls_method(_PARSES | {"parse_known_args"})

    def uses_framework(self) -> bool:
        trains = self._mentions("Trainer") or self._mentions("LightningCLI") or self._calls_method({"learn"})
        return trains and bool(self.packages & _FRAMEWORKS)

    def uses_torch(self) -> bool:
        return bool(self.packages & {"torch", *_FRAMEWORKS})

    def sets_rates_itself(self) -> bool:
        stores = (node for node in self._nodes if isinstance(node, ast.Assign))
        targets = (each for node in stores for each in node.targets if isinstance(each, ast.Subscript))
        return any(getattr(each.slice, "value", None) == "lr" for each in targets)

    def seeds_anything(self) -> bool:
        return any("seed" in _last_name(call.func) for call in self._calls) or bool(self.fixed_seed())

    def fixed_seed(self) -> str:
        """What makes the run's seed count for nothing, in words. It is empty if nothing does."""
        for call in self._calls:
            name = _last_name(call.func)
            called = ast.unparse(call.func) if "seed" in name else name
            everything = called in _SEEDS_ALL or name in _SEEDS_ALL - {"manual_seed"}
            given = (
                [
                    each
                    for each in (*call.args, *(keyword.value for keyword in call.keywords))
                    if ast.unparse(each) != "None"
                ]
                if "seed" in name
                else []
            )
            keyword = name in _ALGORITHMS and any(
                each.arg == "seed" and ast.unparse(each.value) != "None" for each in call.keywords
            )
            if keyword or (given and (everything or (called in _SEEDS_ONE and not self.uses_torch()))):
                return f"{called}() in line {call.lineno} of {self._file_of(call)} sets the seed"
        if "transformers" in self.packages and self._mentions("Trainer"):
            return "transformers' Trainer sets the seed"
        return ""

    def _file_of(self, node: ast.AST) -> str:
        return next(path.name for path, tree in self._trees.items() if any(each is node for each in ast.walk(tree)))

    def lines_to_add(self) -> str:
        """The lines that would make the script resumable, with the names of its own variables."""
        assignments = (
            node for node in self._nodes if isinstance(node, ast.Assign) and isinstance(node.value, ast.Call)
        )
        made = {
            ast.unparse(node.targets[0]): ast.unparse(node.value)
            for node in assignments
            if isinstance(node.targets[0], ast.Name)
        }
        optimizers = {
            name: text
            for name, text in made.items()
            if re.search(r"optim\.[A-Z]", text) or (".parameters()" in text and "optim" in (name + text).lower())
        }
        used = {name for text in optimizers.values() for name in re.findall(r"(?<![\w.])(\w+)\.", text)}
        models = [name for name, text in made.items() if name in used and "parse_" not in text]
        schedulers = [name for name, text in made.items() if any(f"({each}," in text for each in optimizers)]
        names = [*models, *optimizers, *schedulers] or ["model", "optimizer"]
        tracked = ", ".join(f"{name}={name}" for name in names[:6])
        return (
            f"Add 'import espalier', 'run = espalier.connect()' and 'run.track({tracked})', "
            "and write its loop as 'for step in run.steps():'."
        )
