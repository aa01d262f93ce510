"""Seeded, simulated telemetry of faulty and healthy GPU jobs, each draw with the verdict that it deserves."""

import random

from . import hardware, healthy, jobs, prometheus, slurm, smi, training
from .kinds import CARRIES, FORMS, HEALTHY, KINDS, forms_of
from .world import World

__all__ = ["FORMS", "HEALTHY", "KINDS", "draw", "forms_of", "hardware", "healthy", "jobs"]


def draw(kind: str, seed: int, form: str | None = None, dense: bool = False) -> tuple[dict[str, bytes], dict]:
    """The input files of one case, and its expect.json.

    `form` is one of `forms_of(kind)`. A dense draw keeps all its series in metrics.om, ready for promtool: at most
    six hours of them, at most two minutes apart. Logs and Slurm's tables stay files of their own.
    """
    rng = random.Random(f"{kind}:{seed}")
    story = KINDS[kind]
    forms = ["openmetrics"] if dense else forms_of(kind)
    chosen = rng.choice(forms)
    form = form or chosen
    if form not in forms:
        raise ValueError(f"{kind} comes as {', '.join(forms)}, not as {form}")
    world = World(rng, story.setting, form, CARRIES[form], dense)
    expect = {"about": story.__doc__, "basis": "simulated", **story(world)}
    series = {"csv": smi.query_csv, "dmon": smi.dmon}.get(form, prometheus.export)
    files = series(world) | training.logs(world) | slurm.tables(world)
    return {name: text.encode() for name, text in files.items()}, expect
