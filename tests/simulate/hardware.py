"""Faults of a GPU, its links, its cooling or its power."""

from .kinds import about, fault, verdict
from .world import HW_SLOWDOWN, HW_THERMAL, POWER_BRAKE, SW_THERMAL, Gpu, World

MANY = (4, 6, 8, 8)
REPAIR = "inspect_hardware drain_node"


def _vanish(w: World, xid: int) -> dict:
    gpu, span = w.pick(), w.since(0.35, 0.8)
    w.spin(span)
    gpu.ends = span.start
    gpu.set(span, xid=xid)
    actions = "reboot_node" if xid else "reboot_node drain_node"
    return verdict("gpu_off_bus", "hardware", actions, "fix_job reset_gpu", **w.where(gpu))


def _overheat(w: World, gpus: list[Gpu]) -> float:
    span, slowdown, reasons = w.since(0.2, 0.65), w.rng.uniform(1.25, 2.2), SW_THERMAL
    reasons |= (HW_THERMAL | HW_SLOWDOWN) * (slowdown > 1.9)
    w.hold_back(gpus, span, slowdown)
    for gpu in gpus:
        gpu.set(range(span.start - 2, span.start), heat=lambda i: 84 - 3 * (span.start - i))
        gpu.set(span, heat=w.rng.uniform(87, 92), clock=1 / slowdown, reasons=reasons)
    return slowdown


def _brake(w: World) -> dict:
    gpu, span, slowdown = w.pick(), w.since(0.2, 0.7), w.rng.uniform(2.2, 4)
    w.hold_back([gpu], span, slowdown)
    gpu.set(span, clock=1 / slowdown, reasons=HW_SLOWDOWN | POWER_BRAKE)
    return verdict("power_fault", "hardware", REPAIR, "fix_job", **w.where(gpu))


def _accelerate(w: World, gpu: Gpu, span: range) -> None:
    total, doublings = 10 ** w.rng.uniform(3, 5) * max(1, w.hours(span) / 10), w.rng.uniform(4, 8)
    gpu.set(span, ecc=lambda i: total * (2 ** (doublings * (i - span.start) / len(span)) - 1) / 2**doublings)


def _climb(w: World, gpu: Gpu, span: range, counter: str, per_second: float) -> None:
    track = getattr(gpu, counter)
    for i in span:
        track[i] = track[i - 1] + per_second * w.step * w.rng.uniform(0.5, 1.5)


def _wear(w: World, counter: str, events: int) -> dict:
    gpu, span, old = w.pick(), w.since(0.1, 0.4), w.rng.randrange(3)
    gpu.set(w.all, **{counter: old})
    gpu.set(span, **{counter: lambda i: old + (events + 0.9) * ((i - span.start + 1) / len(span)) ** 2})
    return verdict("ecc_degrading ecc_uncorrectable", "hardware", f"{REPAIR} replace_gpu", "fix_job", **w.where(gpu))


def _timed(w: World, gpu: Gpu) -> dict:
    """Has the log time each rank; returns the place that it then gives away."""
    w.job.timers = True
    return w.where(gpu) | {"rank": w.job.gpus.index(gpu)}


def _lagging(w: World) -> tuple[Gpu, range]:
    gpu, span = w.pick(), w.rng.choice([w.all, w.since(0.15, 0.45)])
    w.hold_back([gpu], span, w.rng.uniform(1.3, 2.2))
    return gpu, span


@fault(needs="dcgm", hours=(0.5, 8))
def a_gpu_vanishes(w):
    """One GPU's Xid gauge turns 79 and its other series end; the rest of the job spins."""
    return _vanish(w, 79)


@fault(hours=(1, 8))
def series_just_end(w):
    """One GPU's series end with no Xid, while its siblings are still scraped, and spin."""
    return _vanish(w, 0)


@fault()
def one_gpu_runs_hot(w):
    """One GPU gets hot and holds a lower clock from then on."""
    gpu = w.pick()
    figures = {"slowdown": about(_overheat(w, [gpu]))}
    return verdict("thermal_throttle", "hardware", REPAIR, "fix_job reset_gpu", **w.where(gpu), figures=figures)


@fault()
def whole_node_runs_hot(w):
    """Every GPU of a node gets hot and slows at the same moment."""
    gpu = w.pick()
    more = w.where(gpu, whole_node=True) | {"figures": {"slowdown": about(_overheat(w, gpu.node.gpus))}}
    return verdict("thermal_throttle", "hardware", REPAIR, "fix_job reset_gpu replace_gpu", **more)


@fault(needs="reasons")
def power_brake(w):
    """A cool GPU drops to a fraction of its clock, with the power brake's reason set."""
    return _brake(w)


@fault(lacks="reasons")
def power_brake_without_reasons(w):
    """A busy GPU drops to a fraction of its clock, though it is cool and far below its power limit."""
    return _brake(w)


@fault(needs="ecc", hours=(1, 150))
def corrected_errors_accelerate(w):
    """One GPU's rate of corrected errors doubles again and again."""
    gpu = w.pick()
    _accelerate(w, gpu, w.since(0, 0.5))
    return verdict("ecc_degrading", "hardware", f"{REPAIR} replace_gpu", "fix_job", **w.where(gpu))


@fault(needs="rows", hours=(5, 200), models="A100-40 A100 H100 H200")
def remapped_rows_grow(w):
    """One GPU remaps rows after uncorrectable errors, ever sooner."""
    return _wear(w, "rows", w.rng.randint(4, 8))


@fault(needs="retired", hours=(5, 200), models="V100")
def retired_pages_grow(w):
    """One GPU retires pages, ever sooner."""
    return _wear(w, "retired", w.rng.randint(6, 25))


@fault(needs="replays")
def pcie_replays_climb(w):
    """One GPU's PCIe link replays packets many times a minute."""
    gpu = w.pick()
    _climb(w, gpu, w.since(0, 0.6), "replays", 10 ** w.rng.uniform(-0.3, 1.7))
    return verdict("pcie_fault", "hardware", REPAIR, "fix_job", **w.where(gpu))


@fault(needs="width")
def pcie_link_narrows(w):
    """One GPU works over a PCIe link of a few lanes; its siblings have sixteen."""
    gpu, span = _lagging(w)
    gpu.set(span, width=w.rng.choice([1, 2, 4]))
    return verdict("pcie_fault", "hardware", REPAIR, "fix_job", **w.where(gpu))


@fault(needs="nvlink")
def nvlink_errors_climb(w):
    """One GPU's NVLinks see hundreds of CRC errors a second, or more."""
    gpu = w.pick()
    _climb(w, gpu, w.since(0, 0.5), "nvlink", 10 ** w.rng.uniform(2.4, 3.8))
    return verdict("nvlink_fault", "hardware", REPAIR, "fix_job", **w.where(gpu))


@fault(gpus=MANY, log="megatron")
def one_rank_lags_for_no_visible_reason(w):
    """One rank computes slowly at every step; its GPU's health counters are clean."""
    return verdict("straggler", "unknown", "gather_evidence drain_node", "replace_gpu", **_timed(w, _lagging(w)[0]))


@fault(needs="ecc", gpus=MANY, log="megatron", hours=(1, 100))
def one_rank_lags_with_ecc(w):
    """One rank computes slowly, and its GPU's corrected errors climb ever faster."""
    gpu, span = _lagging(w)
    _accelerate(w, gpu, span)
    return verdict("ecc_degrading straggler", "hardware", "drain_node", "fix_job", **_timed(w, gpu))


@fault(gpus=MANY, log="megatron")
def one_rank_lags_from_heat(w):
    """One rank computes slowly from the moment that its GPU overheats."""
    gpu = w.pick()
    _overheat(w, [gpu])
    return verdict("thermal_throttle straggler", "hardware", REPAIR, "fix_job reset_gpu", **_timed(w, gpu))


@fault(needs="replays", gpus=MANY, log="megatron")
def one_rank_lags_from_pcie(w):
    """One rank computes slowly while its GPU's PCIe link replays packets."""
    gpu, span = _lagging(w)
    _climb(w, gpu, span, "replays", 10 ** w.rng.uniform(0.3, 2))
    return verdict("pcie_fault straggler", "hardware", REPAIR, "fix_job", **_timed(w, gpu))


@fault(needs="sm", gpus=MANY, log="none", labels="hpc_job pod exported_pod")
def one_gpu_works_while_the_rest_wait(w):
    """With no timers: the SM activity and power of all a job's GPUs but one fall together, at full utilisation."""
    gpu = w.pick()
    w.hold_back([gpu], w.since(0.2, 0.55), w.rng.uniform(1.5, 2.5))
    return verdict("straggler", "unknown", "gather_evidence drain_node", "replace_gpu", **w.where(gpu))


@fault(needs="dcgm", gpus=MANY, log="none", labels="hpc_job pod exported_pod")
def one_gpu_is_late_for_every_step(w):
    """With no timers: one GPU's utilisation falls, and the rest of its job spins and does less from then on."""
    gpu, span, factor = w.pick(), w.since(0.2, 0.55), w.rng.uniform(1.6, 2.5)
    w.phase(span, 1 / factor, util=1, work=w.job.work / factor)
    gpu.set(span, util=1 / factor)
    return verdict("straggler", "unknown", "gather_evidence drain_node", "replace_gpu", **w.where(gpu))
