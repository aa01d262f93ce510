"""Small, exact inputs for the tests of series. The simulator in simulate/ makes the noisy ones."""

import json
from datetime import UTC, datetime

from harness import run_on

START = 1_772_582_400  # 2026-03-04T00:00:00Z
H100 = "NVIDIA H100 80GB HBM3"
WORKING = {"GPU_UTIL": 98, "FB_USED": 60_000, "FB_FREE": 21_000, "GPU_TEMP": 60, "POWER_USAGE": 600, "SM_CLOCK": 1980}
RESTING = {"GPU_UTIL": 0, "GPU_TEMP": 32, "POWER_USAGE": 110}


def stamp(seconds, form="%Y-%m-%dT%H:%M:%S"):
    return datetime.fromtimestamp(START + seconds, UTC).strftime(form)


def after(hours, before, then):
    """A value that changes once."""
    return lambda seconds: before if seconds < hours * 3600 else then


def series(name, labels, value, hours=10, step=300, since=0):
    """`value` is a number or a function of the seconds from START, which gives None where there is no sample."""
    at = value if callable(value) else lambda _: value
    times = range(int(since * 3600), int(hours * 3600) + 1, step)
    return {
        "metric": {"__name__": name, **labels},
        "values": [[START + t, str(at(t))] for t in times if at(t) is not None],
    }


def gpu(index, node="n1", labels=None, span=None, **metrics):
    """dcgm-exporter's series of one GPU that works, but for the metrics given."""
    names = {"gpu": str(index), "UUID": f"GPU-{node}-{index}", "Hostname": node, "modelName": H100}
    names |= {"pci_bus_id": f"00000000:{16 + index:02X}:00.0"} | (labels or {})
    return [
        series(("DCGM_FI_PROF_" if "ACTIVE" in name else "DCGM_FI_DEV_") + name, names, value, **(span or {}))
        for name, value in (WORKING | metrics).items()
        if value is not None
    ]


def node(name="n1", job="7", count=4, odd=None, span=None, **metrics):
    """`odd` gives the metrics of GPU 1."""
    labels = job if isinstance(job, dict) else {"hpc_job": job} if job else {}
    return [
        it for i in range(count) for it in gpu(i, name, labels, span, **(metrics | ((odd or {}) if i == 1 else {})))
    ]


def reply(result, **more):
    return json.dumps({"status": "success", "data": {"resultType": "matrix", "result": result}, **more}).encode()


def openmetrics(result):
    lines = [
        f"{it['metric']['__name__']}{{{','.join(f'{k}={json.dumps(v)}' for k, v in it['metric'].items() if k != '__name__')}}}"
        f" {value} {time}"
        for it in sorted(result, key=lambda it: it["metric"]["__name__"])
        for time, value in it["values"]
    ]
    return "\n".join([*lines, "# EOF", ""]).encode()


def sacct(*jobs):
    """Each job: id, user, state, start and end in hours (None while it runs), nodes, GPUs."""
    rows = [
        f"{job}|{user}|{state}|{stamp(start * 3600)}|{stamp(end * 3600) if end else 'Unknown'}|{nodes}|cpu=8,gres/gpu={gpus}"
        for job, user, state, start, end, nodes, gpus in jobs
    ]
    return "\n".join(["JobID|User|State|Start|End|NodeList|AllocTRES", *rows, ""])


def run_waste(files, *flags):
    return run_on(files, *flags, command="waste")


def waste(files, *flags):
    done = run_waste(files, "--format", "json", *flags)
    if done.returncode != 0:
        raise AssertionError(f"exit {done.returncode}: {done.stderr.decode()}")
    return json.loads(done.stdout)
