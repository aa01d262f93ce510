"""One node's readings as nvidia-smi logs them."""

from . import sensors
from .world import World, clock

COLUMNS = {
    "util": ("utilization.gpu", "%"),
    "copy": ("utilization.memory", "%"),
    "used": ("memory.used", "MiB"),
    "total": ("memory.total", "MiB"),
    "temp": ("temperature.gpu", ""),
    "power": ("power.draw", "W"),
    "limit": ("power.limit", "W"),
    "mhz": ("clocks.current.sm", "MHz"),
    "top_mhz": ("clocks.max.sm", "MHz"),
    "reasons": ("clocks_event_reasons.active", ""),
    "ecc": ("ecc.errors.corrected.volatile.total", ""),
    "rows": ("remapped_rows.uncorrectable", ""),
    "retired": ("retired_pages.single_bit_ecc.count", ""),
    "width": ("pcie.link.width.current", ""),
}
PATTERNS = {"reasons": "0x{:016X}", "power": "{:.2f}", "limit": "{:.2f}"}
# Heading, unit, and the quantity or the constant that fills the column.
DMON = "pwr W power|gtemp C temp|mtemp C -|sm % util|mem % copy|enc % 0|dec % 0|mclk MHz memory_mhz|pclk MHz mhz"
DMON += "|fb MB used|bar1 MB 4|sbecc errs ecc|dbecc errs 0|pci errs replays"


def query_csv(w: World) -> dict[str, str]:
    readings = [sensors.read(w, gpu) for gpu in w.gpus]
    columns = {quantity: column for quantity, column in COLUMNS.items() if quantity in readings[0]}
    if w.rng.random() < 0.5:
        columns = dict(w.rng.sample(list(columns.items()), len(columns)))
    units, pci = w.rng.random() < 0.5, "pci" in w.shows
    header = ["timestamp", "index", *["pci.bus_id"] * pci, "name"]
    header += [f"{name} [{unit}]" if unit else name for name, unit in columns.values()]
    lines = [", ".join(header).replace("_event_", w.rng.choice(["_event_", "_throttle_"]))]
    for i, time in enumerate(w.times):
        for gpu, values in zip(w.gpus, readings, strict=True):
            if values["util"][i] is not None:
                row = [f"{clock(time, '%Y/%m/%d %H:%M:%S')}.{211 + 4 * gpu.index}", str(gpu.index)]
                row += [*[gpu.bus_id] * pci, gpu.model.name]
                for quantity, (_, unit) in columns.items():
                    cell = PATTERNS.get(quantity, "{}").format(values[quantity][i])
                    row.append(f"{cell} {unit}" if unit and units else cell)
                lines.append(", ".join(row))
    return {"gpu.csv": "\n".join(lines) + "\n"}


def dmon(w: World) -> dict[str, str]:
    readings = [sensors.read(w, gpu) for gpu in w.gpus]
    columns = [column.split() for column in DMON.split("|")]
    header = [
        "#Date       Time        gpu " + "".join(f"{name:>6} " for name, _, _ in columns),
        "#YYYYMMDD   HH:MM:SS    Idx " + "".join(f"{unit:>6} " for _, unit, _ in columns),
    ]
    lines, repeat = [], w.rng.choice([w.n, max(1, 44 // len(w.gpus))])
    for i, time in enumerate(w.times):
        lines += header * (i % repeat == 0)
        for gpu, values in zip(w.gpus, readings, strict=True):
            if values["util"][i] is not None:
                cells = [round(values[q][i]) if q in values else q if q.isdigit() else "-" for _, _, q in columns]
                lines.append(f" {clock(time, '%Y%m%d   %H:%M:%S')} {gpu.index:6} " + "".join(f"{c:>6} " for c in cells))
    return {"dmon.log": "\n".join(lines) + "\n"}
