"""The method bayes beside Optuna's TPE, and importance beside its PED-ANOVA. docs/performance.md has the figures.

The first argument is the program bench-bayes. A second one is the first seed.
"""

import json
import math
import random
import subprocess
import sys
import warnings

import numpy as np
import optuna
from scipy import stats

TRIALS, LAG, SEEDS = 50, 4, 20
HARTMANN_WEIGHTS = np.array([1, 1.2, 3, 3.2])
HARTMANN_WIDTHS = np.array(
    [[10, 3, 17, 3.5, 1.7, 8], [0.05, 10, 17, 0.1, 8, 14], [3, 3.5, 1.7, 10, 17, 8], [17, 8, 0.05, 10, 0.1, 14]]
)
HARTMANN_CENTRES = 1e-4 * np.array(
    [
        [1312, 1696, 5569, 124, 8283, 5886],
        [2329, 4135, 8307, 3736, 1004, 9991],
        [2348, 1451, 3522, 2883, 3047, 6650],
        [4047, 8828, 8732, 5743, 1091, 381],
    ]
)


def branin(x):
    valley = x[1] - 5.1 / (4 * math.pi**2) * x[0] ** 2 + 5 / math.pi * x[0] - 6
    return valley**2 + 10 * (1 - 1 / (8 * math.pi)) * math.cos(x[0]) + 10 - 0.397887


def hartmann(x):
    return 3.32237 - float(HARTMANN_WEIGHTS @ np.exp(-(HARTMANN_WIDTHS * (x - HARTMANN_CENTRES) ** 2).sum(1)))


def rosenbrock(x):
    return float((100 * (x[1:] - x[:-1] ** 2) ** 2 + (1 - x[:-1]) ** 2).sum())


# Each function's least value is 0.
FUNCTIONS = {
    "Branin": (branin, [(-5, 10), (0, 15)]),
    "Hartmann 6": (hartmann, [(0, 1)] * 6),
    "Rosenbrock 4": (rosenbrock, [(-5, 10)] * 4),
}


def ask(program, bounds, trials, **more):
    space = {f"x{i}": f"{low}..{high}" for i, (low, high) in enumerate(bounds)}
    program.stdin.write(json.dumps({"space": space, "trials": trials, **more}) + "\n")
    program.stdin.flush()
    return json.loads(program.stdout.readline())


def value_at(function, point):
    return function(np.array([point[key] for key in sorted(point)]))


def ours(program, function, bounds, seed):
    trials = []
    for number in range(TRIALS):
        seen = [(point, value if i <= number - LAG else None) for i, (point, value) in enumerate(trials)]
        point = ask(program, bounds, seen, seed=seed)
        trials.append((point, value_at(function, point)))
    return min(value for _, value in trials)


def theirs(sampler, function, bounds, count=TRIALS):
    study = optuna.create_study(sampler=sampler)
    space = {f"x{i}": optuna.distributions.FloatDistribution(*pair) for i, pair in enumerate(bounds)}
    asked = []
    for number in range(count + LAG):
        if number >= LAG:
            study.tell(asked[number - LAG], value_at(function, asked[number - LAG].params))
        if number < count:
            asked.append(study.ask(space))
    return study


def compare_importance(program, function, bounds, seeds):
    same, gaps = 0, []
    for seed in seeds:
        study = theirs(optuna.samplers.RandomSampler(seed), function, bounds, random.Random(seed).choice([50, 200]))
        peer = optuna.importance.get_param_importances(study, evaluator=optuna.importance.PedAnovaImportanceEvaluator())
        own = ask(program, bounds, [(trial.params, trial.value) for trial in study.trials])
        same += sorted(own, key=own.get) == sorted(peer, key=peer.get)
        gaps.append(max(abs(own[key] - peer[key]) for key in own))
    return f"importance: the same order for {same} of {len(seeds)}, shares within {max(gaps):.1g}"


def main():
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    warnings.simplefilter("ignore")
    first = int(sys.argv[2]) if sys.argv[2:] and sys.argv[2].isdigit() else 0
    seeds = range(first, first + SEEDS)
    print(f"Optuna {optuna.__version__}; the median of the best value after {TRIALS} trials, over {SEEDS} seeds")
    with subprocess.Popen([sys.argv[1]], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as program:
        for name, (function, bounds) in FUNCTIONS.items():
            own = [ours(program, function, bounds, seed) for seed in seeds]
            peer, chance = (
                [theirs(sampler(seed=seed), function, bounds).best_value for seed in seeds]
                for sampler in (optuna.samplers.TPESampler, optuna.samplers.RandomSampler)
            )
            print(
                f"{name}: bayes {np.median(own):.3g}, Optuna {np.median(peer):.3g}, random {np.median(chance):.3g}; "
                f"ratio {np.median(own) / np.median(peer):.2f}, "
                f"Mann-Whitney p {stats.mannwhitneyu(own, peer).pvalue:.2f}; "
                + compare_importance(program, function, bounds, seeds)
            )


if __name__ == "__main__":
    main()
