"""What a GPU's sensors read, noise and all, given the truth."""

from .world import COUNTERS, Gpu, World


def read(w: World, gpu: Gpu) -> dict[str, list]:
    """A list for each quantity that the site collects, with None where there was no reading."""
    gauss, model = w.rng.gauss, gpu.model
    ambient, appetite = w.rng.uniform(27, 34), w.rng.uniform(0.96, 1.04)
    rows = []
    for i in w.all:
        busy, held = gpu.util[i], gpu.memory[i] > 0
        if 0 < busy < 1:
            busy = min(1, max(0, gauss(busy, 0.012 if busy > 0.95 else min(busy / 3, 2.5 * w.noise))))
        work = min(busy, gpu.work[i] * gauss(1, w.noise))
        load = (0.09 * busy + 0.9 * work) * gpu.clock[i] ** 1.3 * appetite + 0.03 * held
        watts = gpu.watts[i] or min(model.watts, model.idle_watts + (model.watts - model.idle_watts) * load)
        watts *= gauss(1, 0.008)
        heat = (gpu.heat[i] or ambient + 42 * watts / model.watts) + gauss(0, 0.6)
        mhz = (
            model.mhz if gpu.clock[i] == 1 else min(model.mhz, 15 * round(model.mhz * gpu.clock[i] / 15 + gauss(0, 1)))
        )
        used = 2 * int(min(gpu.memory[i], gpu.room) / 2)
        row = {"util": round(100 * busy), "engine": round(busy, 4), "tensor": round(0.56 * work, 4)}
        row |= {"sm": round(work + 0.1 * (busy - work), 4), "copy": round(55 * work), "used": used}
        row |= {"free": gpu.room - used, "temp": round(heat), "power": round(watts, 2), "mhz": mhz if held else 210}
        rows.append(row | {"reasons": gpu.reasons[i] if held else 1})
    readings = {name: [row[name] for row in rows] for name in rows[0]}
    readings |= {name: [int(value) for value in getattr(gpu, name)] for name in (*COUNTERS, "xid", "width")}
    constants = {"total": model.mib, "limit": round(model.watts * gpu.power_share), "top_mhz": model.mhz}
    readings |= {name: [value] * w.n for name, value in (constants | {"memory_mhz": model.memory_mhz}).items()}
    for name, values in readings.items():
        ends = w.n if name == "xid" and gpu.xid[-1] else gpu.ends  # the Xid gauge outlives its GPU
        for i in (*gpu.node.missing, *range(ends, w.n)):
            values[i] = None
    hidden = {*COUNTERS, "sm", "reasons", "width", "limit"} - w.shows
    hidden.add("rows" if "V100" in model.name else "retired")  # row remapping replaced page retirement
    return {name: values for name, values in readings.items() if name not in hidden}
