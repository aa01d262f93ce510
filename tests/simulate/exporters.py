"""The series of dcgm-exporter, nvidia_gpu_exporter and node_exporter: name, labels and a value for every sample."""

from collections.abc import Iterator
from itertools import accumulate

from . import sensors
from .world import HW_SLOWDOWN, HW_THERMAL, POWER_BRAKE, POWER_CAP, SW_THERMAL, Gpu, Node, World

Series = tuple[str, dict[str, str], list]

# Each quantity's name after DCGM_FI_, from the oldest to the newest.
DCGM = {
    "util": "DEV_GPU_UTIL DEV_GPU_UTIL DEV_GPU_UTIL_RATIO",
    "engine": "PROF_GR_ENGINE_ACTIVE",
    "tensor": "PROF_PIPE_TENSOR_ACTIVE",
    "sm": "PROF_SM_ACTIVE",
    "used": "DEV_FB_USED",
    "free": "DEV_FB_FREE",
    "temp": "DEV_GPU_TEMP DEV_GPU_TEMP DEV_GPU_TEMP_CELSIUS",
    "power": "DEV_POWER_USAGE DEV_POWER_USAGE DEV_BOARD_POWER_WATTS",
    "limit": "DEV_POWER_MGMT_LIMIT",
    "mhz": "DEV_SM_CLOCK",
    "xid": "DEV_XID_ERRORS DEV_XID_ERRORS DEV_XID_ERROR",
    "replays": "DEV_PCIE_REPLAY_COUNTER DEV_PCIE_REPLAY_COUNTER DEV_PCIE_REPLAY_TOTAL",
    "rows": "DEV_UNCORRECTABLE_REMAPPED_ROWS DEV_UNCORRECTABLE_REMAPPED_ROWS DEV_ROW_REMAP_UNCORRECTABLE_TOTAL",
    "retired": "DEV_RETIRED_SBE",
    "ecc": "DEV_ECC_SBE_VOL_TOTAL",
    "nvlink": "DEV_NVLINK_CRC_FLIT_ERROR_COUNT_TOTAL",
    "width": "DEV_PCIE_LINK_WIDTH",
    "reasons": "DEV_CLOCK_THROTTLE_REASONS DEV_CLOCKS_EVENT_REASONS",
}
BLANKS = {"power": 140737488355328, "engine": 140737488355328, "tensor": 140737488355328, "temp": 0x7FFFFFF0}
XID_TEXT = {0: "No Error", 13: "Graphics Engine Exception", 31: "GPU memory page fault", 43: "GPU stopped processing"}
XID_TEXT[79] = "GPU has fallen off the bus"
GPU_EXPORTER = {
    "util": ("utilization_gpu_ratio", 0.01),
    "used": ("memory_used_bytes", 2**20),
    "total": ("memory_total_bytes", 2**20),
    "temp": ("temperature_gpu", 1),
    "power": ("power_draw_watts", 1),
    "limit": ("enforced_power_limit_watts", 1),
    "mhz": ("clocks_current_sm_clock_hz", 10**6),
    "top_mhz": ("clocks_max_sm_clock_hz", 10**6),
    "ecc": ("ecc_errors_corrected_volatile_total", 1),
    "rows": ("remapped_rows_uncorrectable", 1),
    "retired": ("retired_pages_single_bit_ecc_count", 1),
    "width": ("pcie_link_width_current", 1),
    "reasons": ("clocks_event_reasons_active", 1),
}
FLAGS = {"sw_power_cap": POWER_CAP, "hw_slowdown": HW_SLOWDOWN, "sw_thermal_slowdown": SW_THERMAL}
FLAGS |= {"hw_thermal_slowdown": HW_THERMAL, "hw_power_brake_slowdown": POWER_BRAKE}


def collect(w: World) -> Iterator[Series]:
    by_address = "host" in w.shows and w.rng.random() < 0.35
    era, raw_cpu = w.rng.choice([0, 0, 1, 1, 2]), "iowait" in w.shows
    host_label = "hostname" if era == 2 or w.rng.random() < 0.2 else "Hostname"
    domain, link_speed = w.rng.choice(["", "", ".cluster.example"]), w.rng.choice([10, 25, 100]) * 125_000_000
    for node in w.nodes:
        target = node.address if by_address else node.name + domain
        for gpu in node.gpus:
            if w.form == "gpu_exporter":
                yield from _gpu_exporter(w, gpu, {"instance": f"{target}:9835", "job": "nvidia_gpu_exporter"})
            else:
                yield from _dcgm(w, gpu, era, {host_label: node.name, "instance": f"{target}:9400", "job": "dcgm"})
        if "host" in w.shows:
            for name, labels, values in _node_exporter(w, node, raw_cpu, link_speed, by_address):
                values = [None if i in node.missing else value for i, value in enumerate(values)]
                yield name, labels | {"instance": f"{target}:9100", "job": "node"}, values


def _owner_labels(w: World, gpu: Gpu, i: int) -> tuple:
    job, labels = gpu.job[i], {}
    if w.labels == "exported_pod":
        restarted = gpu.node.restart is not None and i >= gpu.node.restart
        pod = f"nvidia-dcgm-exporter-{gpu.node.gpus[0].uuid[int(restarted) :][:5]}"
        labels = {"namespace": "gpu-operator", "pod": pod, "container": "nvidia-dcgm-exporter"}
    if job and w.labels == "hpc_job":
        labels["hpc_job"] = str(job.id)
    elif job and "pod" in w.labels:
        prefix, pod = w.labels.removesuffix("pod"), f"{job.name}-{job.id}-worker-{job.nodes.index(gpu.node)}"
        labels |= {f"{prefix}namespace": "ml", f"{prefix}pod": pod, f"{prefix}container": "pytorch"}
    return tuple(labels.items())


def _dcgm(w: World, gpu: Gpu, era: int, target: dict) -> Iterator[Series]:
    base = {"gpu": str(gpu.index), "UUID": f"GPU-{gpu.uuid}", "device": f"nvidia{gpu.index}"}
    base |= {"modelName": gpu.model.name} | ({"pci_bus_id": gpu.bus_id} if "pci" in w.shows else {}) | target
    card = sensors.read(w, gpu)
    for number, part in enumerate(gpu.instances or [gpu], 1):
        readings, labels = card, base
        if part.profile:  # a MIG instance has its own activity and memory, its card's other sensors and no GPU_UTIL
            own = sensors.read(w, part)
            readings = card | {name: own[name] for name in ("engine", "tensor", "sm", "used", "free") if name in own}
            labels = base | {"GPU_I_PROFILE": part.profile, "GPU_I_ID": str(number)}
            del readings["util"]
        owners = [_owner_labels(w, part, i) for i in w.all]
        for quantity in filter(readings.__contains__, DCGM):
            names, values, keys = DCGM[quantity].split(), list(readings[quantity]), owners
            for i in gpu.blanks:
                values[i] = BLANKS.get(quantity, 0x7FFFFFFFFFFFFFF0) + gpu.index % 3
            if quantity == "xid" and era:
                keys = [(*owners[i], ("err_code", str(x)), ("err_msg", XID_TEXT[x])) for i, x in enumerate(gpu.xid)]
            for key in dict.fromkeys(keys):  # a change of labels starts a new series
                own_values = [value if at == key else None for value, at in zip(values, keys, strict=True)]
                yield f"DCGM_FI_{names[min(era, len(names) - 1)]}", labels | dict(key), own_values


def _gpu_exporter(w: World, gpu: Gpu, target: dict) -> Iterator[Series]:
    readings, labels = sensors.read(w, gpu), {"uuid": gpu.uuid} | target

    def mapped(quantity, function):
        return [None if value is None else function(value) for value in readings[quantity]]

    info = {"name": gpu.model.name, "driver_version": "570.124.06"}
    info |= {"index": str(gpu.index), "pci_bus_id": gpu.bus_id} if "pci" in w.shows else {}
    yield "nvidia_smi_gpu_info", info | labels, mapped("util", lambda _: 1)
    yield "nvidia_smi_index", labels, mapped("util", lambda _: gpu.index)
    for quantity, (name, unit) in GPU_EXPORTER.items():
        if quantity in readings:
            yield f"nvidia_smi_{name}", labels, mapped(quantity, lambda value, unit=unit: round(value * unit, 2))
    if "width" in readings:
        yield "nvidia_smi_pcie_link_width_max", labels, mapped("width", lambda _: 16)
    for flag, bit in FLAGS.items() if "reasons" in readings else ():
        yield f"nvidia_smi_clocks_event_reasons_{flag}", labels, mapped("reasons", lambda v, bit=bit: int(v & bit > 0))


def _node_exporter(w: World, node: Node, raw_cpu: bool, link_speed: int, by_address: bool) -> Iterator[Series]:
    rng = w.rng

    def counter(rates: list[float], digits: int | None = None) -> list:
        totals = accumulate((rate * w.step for rate in rates), initial=rates[0] * rng.uniform(1e4, 1e6))
        return [round(total, digits) for total in totals][1:]

    def shaken(values: list[float], most: float = float("inf")) -> list[float]:
        return [min(most, value * rng.gauss(1, w.noise / 2)) for value in values]

    if by_address or rng.random() < 0.3:
        yield "node_uname_info", {"nodename": node.name, "sysname": "Linux", "machine": "x86_64"}, [1] * w.n
    if not raw_cpu:
        yield "instance:node_cpu_utilisation:rate5m", {}, [round(value, 4) for value in shaken(node.cpu, 1)]
    for cpu in range(4 if raw_cpu else 0):
        busy = shaken(node.cpu, 1)
        waits = [min(wait, 1 - used) for wait, used in zip(shaken(node.iowait), busy, strict=True)]
        modes = {"user": [0.88 * used for used in busy], "system": [0.12 * used for used in busy], "iowait": waits}
        modes["idle"] = [max(0, 1 - used - wait) for used, wait in zip(busy, waits, strict=True)]
        for mode, rates in modes.items():
            yield "node_cpu_seconds_total", {"cpu": str(cpu), "mode": mode}, counter(rates, 2)
    if "disk" in w.shows:
        reads, disk = shaken([rng.uniform(150, 900)] * w.n), {"device": "nvme0n1"}
        waits = [count * ms / 1000 for count, ms in zip(reads, shaken(node.read_ms), strict=True)]
        yield "node_disk_reads_completed_total", disk, counter(reads)
        yield "node_disk_read_time_seconds_total", disk, counter(waits, 3)
    port = {"device": "eth0" if link_speed < 1e10 else "ens1f0np0"}
    yield "node_network_speed_bytes", port, [link_speed] * w.n
    for way in ("transmit", "receive"):
        yield f"node_network_{way}_bytes_total", port, counter([link_speed * x for x in shaken(node.ethernet, 0.98)])
    spread = [job for job in w.jobs if len(job.nodes) > 1 and node in job.nodes and w.uses_infiniband]
    full, chatter = rng.uniform(2e9, 12e9), rng.choice([0, 90])
    for card in range(2 if w.has_infiniband else 0):
        rates = shaken([chatter + full * sum(job.pace[i] for job in spread) for i in w.all])
        yield (
            "node_infiniband_port_data_transmitted_bytes_total",
            {"device": f"mlx5_{card}", "port": "1"},
            counter(rates),
        )
