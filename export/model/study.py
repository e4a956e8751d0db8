"""An Optuna search that is kept on disk, so that it can be resumed."""

from collections.abc import Callable
from pathlib import Path

import optuna


def best_values(
    record: Path, name: str, first: dict[str, float], objective: Callable[[optuna.Trial], float], trials: int
) -> dict[str, float]:
    """The first trial has the values in use, so the result is never worse than they are."""
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    record.parent.mkdir(parents=True, exist_ok=True)
    study = optuna.create_study(
        storage=f"sqlite:///{record}", study_name=name, direction="maximize", load_if_exists=True
    )
    done = len(study.get_trials(states=[optuna.trial.TrialState.COMPLETE]))
    # With one seed throughout, a resumed search would try its first values again.
    study.sampler = optuna.samplers.TPESampler(n_startup_trials=5, seed=done)
    if not done:
        study.enqueue_trial(first)
    study.optimize(objective, max(trials - done, 0))
    return {key: round(value, 3) for key, value in study.best_params.items()}
