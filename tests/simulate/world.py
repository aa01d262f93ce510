"""The truth: a small cluster that runs one healthy job, for a story to change. Sample i covers the step before it."""

import math
import random
import time
import uuid
from typing import NamedTuple


class Model(NamedTuple):
    name: str
    mib: int
    watts: int
    idle_watts: int
    mhz: int
    memory_mhz: int


MODELS = {
    "V100": Model("Tesla V100-SXM2-32GB", 32768, 300, 42, 1530, 877),
    "A100-40": Model("NVIDIA A100-SXM4-40GB", 40960, 400, 54, 1410, 1215),
    "A100": Model("NVIDIA A100-SXM4-80GB", 81920, 400, 62, 1410, 1593),
    "H100": Model("NVIDIA H100 80GB HBM3", 81559, 700, 72, 1980, 2619),
    "H200": Model("NVIDIA H200", 143771, 700, 78, 1980, 3201),
}
RESERVED_MIB = 500
COUNTERS = ("ecc", "replays", "nvlink", "rows", "retired")
STEPS = (15, 20, 30, 45, 60, 90, 120, 180, 300, 600, 900, 1800, 3600)
POWER_CAP, HW_SLOWDOWN, SW_THERMAL, HW_THERMAL, POWER_BRAKE = 0x4, 0x8, 0x20, 0x40, 0x80


class Setting(NamedTuple):
    """What a kind asks of its world. Where a string lists words, one of them is drawn; all of `needs` hold."""

    needs: str = ""
    lacks: str = ""
    nodes: tuple[int, int] = (1, 4)
    gpus: tuple[int, ...] = (2, 4, 4, 6, 8, 8)
    hours: tuple[float, float] = (0.5, 100)
    longest_step: int = 3600
    models: str = " ".join(MODELS)
    labels: str = "hpc_job hpc_job pod exported_pod none"
    log: str = "megatron megatron torchtitan plain none none"


def clock(seconds: float, pattern: str = "%Y-%m-%d %H:%M:%S") -> str:
    return time.strftime(pattern, time.gmtime(seconds))


class Tracks:
    """Something whose attributes are lists with a value for every sample."""

    def __init__(self, n: int, **first):
        vars(self).update({name: [value] * n for name, value in first.items()})

    def set(self, span: range, **values) -> None:
        """Each value is a constant, or a function of the sample's index."""
        for name, value in values.items():
            track = getattr(self, name)
            for i in span:
                track[i] = value(i) if callable(value) else value


class Gpu(Tracks):
    """`util`: the share of time in any kernel. `work`: the share of real computing. `clock`: a share of the top clock.

    `heat` and `watts` override what the load would give. `lag` stretches the rank's timers. Counters are totals.
    """

    def __init__(self, w: "World", node: "Node", index: int, bus: int):
        super().__init__(w.n, util=0, work=0, memory=0, clock=1, heat=None, watts=None, reasons=0, xid=0, width=16)
        super().__init__(w.n, job=None, lag=1, **dict.fromkeys(COUNTERS, 0))
        self.node, self.index, self.bus, self.model = node, index, bus, w.model
        self.uuid = str(uuid.UUID(int=w.rng.getrandbits(128)))
        self.bus_id = f"00000000:{bus:02X}:00.0"
        self.ends, self.power_share, self.blanks, self.instances, self.profile = w.n, 1.0, set(), [], None

    @property
    def room(self) -> int:
        return self.model.mib - RESERVED_MIB


class Node(Tracks):
    """`cpu`, `iowait` and `ethernet` are shares of capacity; `missing` holds the samples that were not scraped."""

    def __init__(self, w: "World", name: str, address: str, buses: list[int]):
        draw = w.rng.uniform
        super().__init__(w.n, cpu=draw(0.12, 0.62), iowait=draw(0, 0.02), read_ms=draw(0.1, 2), ethernet=draw(0, 0.02))
        self.name, self.address, self.missing, self.restart = name, address, set(), None
        self.gpus = [Gpu(w, self, index, bus) for index, bus in enumerate(buses)]


class Job(Tracks):
    """`gpus` are in the order of ranks. `pace` is the speed as a share of the healthy one."""

    def __init__(self, w: "World", gpus: list[Gpu], span: range):
        super().__init__(w.n, pace=0, nan=False)
        rng = w.rng
        self.id, self.gpus, self.span = w.first_job + 7 * len(w.jobs), gpus, span
        self.nodes = list(dict.fromkeys(gpu.node for gpu in gpus))
        self.name, self.user = rng.choice(["pretrain", "sft", "vit-l", "moe-8x"]), f"user{rng.randrange(100)}"
        self.work, self.memory = rng.uniform(0.58, 0.86), rng.uniform(0.45, 0.9)
        self.lead = 0 if span.start else rng.randrange(w.n // 3)  # samples for which it ran before the window
        self.save_samples = rng.randint(w.n // 6, w.n)
        self.log, self.stages, self.timers, self.state = "none", 1, rng.random() < 0.4, "COMPLETED"
        self.first_words, self.last_words = [], []


class World:
    def __init__(self, rng: random.Random, setting: Setting, form: str, carries: set[str], dense: bool):
        self.rng, self.form = rng, form
        count = rng.choice([1, 1, 1, 2, 2, 2, 3, 4]) if "names" in carries else 1
        count, per_node = min(max(count, setting.nodes[0]), setting.nodes[1]), rng.choice(setting.gpus)
        self._choose_window(setting, dense, count * per_node)
        self._choose_evidence(setting, carries)
        self.model = MODELS[rng.choice(setting.models.split())]
        pattern = rng.choice(["gpu-{:02}", "dgx{:03}", "hgx-c{}", "node{}", "r4-n{:02}"])
        first = rng.randrange(1, 90)
        buses = sorted(rng.sample(range(0x07, 0xE5), per_node))
        self.nodes = [Node(self, pattern.format(first + k), f"10.4.0.{first + k}", buses) for k in range(count)]
        self.gpus = [gpu for node in self.nodes for gpu in node.gpus]
        self.noise = rng.uniform(0.01, 0.05)
        self.has_infiniband, self.uses_infiniband = count > 1 or rng.random() < 0.7, True
        self.iterations = 5 * max(1, round(self.step / rng.uniform(1, 6) / 5))  # in one sample, at a healthy pace
        self.jobs, self.pending, self.first_job = [], 0, rng.randrange(10_000, 9_000_000)
        self.job = self.start(self.gpus, log=rng.choice(setting.log.split()))

    def _choose_window(self, setting: Setting, dense: bool, gpus: int) -> None:
        shortest, longest = setting.hours[0] * 3600, min(setting.hours[1], 6 if dense else math.inf) * 3600
        choices = []
        for step in STEPS:
            least, most = max(40, math.ceil(shortest / step) + 1), min(200, int(longest // step))
            if least <= most and step <= min(setting.longest_step, 120 if dense else math.inf):
                choices.append((step, least, max(least, min(most, 1800 // gpus))))
        self.step, least, most = self.rng.choice(choices)
        self.n = self.rng.randint(least, most)
        self.all = range(self.n)
        first = 1_767_225_600 + 60 * self.rng.randrange(400_000)
        self.times = [first + i * self.step for i in self.all]

    def _choose_evidence(self, setting: Setting, carries: set[str]) -> None:
        rng = self.rng
        self.shows = {"total", "names", "dcgm", "replays", "rows"}  # dcgm-exporter's default counters
        if rng.random() > 0.4:
            self.shows |= {word for word in ("sm", "ecc", "reasons", "nvlink") if rng.random() < 0.65}
            self.shows |= {word for word in ("retired", "width", "limit") if rng.random() < 0.25}
        self.shows |= {word for word, odds in (("host", 0.6), ("iowait", 0.4), ("pci", 0.85)) if rng.random() < odds}
        self.shows |= {"disk", *setting.needs.split()}
        self.shows &= (carries | {"disk", "pci"}) - set(setting.lacks.split())
        if self.form == "dmon":
            self.shows.discard("pci")
        self.labels = rng.choice(setting.labels.split()) if "dcgm" in carries else "none"
        self.slurm = set() if "pod" in self.labels else {word for word in ("squeue", "sacct") if rng.random() < 0.5}

    def start(self, gpus: list[Gpu], span: range | None = None, log: str = "none") -> Job:
        """Runs a healthy job on these GPUs."""
        job = Job(self, gpus, span or self.all)
        job.log = log
        job.set(job.span, pace=1)
        for gpu in gpus:
            memory = job.memory * gpu.room + self.rng.choice([0, 0, 48, 190])
            gpu.set(job.span, job=job, util=0.985, work=job.work * self.rng.uniform(0.97, 1.03), memory=memory)
        self.jobs.append(job)
        return job

    def clear(self) -> str:
        """Takes every job away; returns the style of the log that the first had."""
        self.jobs = []
        for gpu in self.gpus:
            gpu.set(self.all, job=None, util=0, work=0, memory=0)
        return self.job.log

    def end(self, after: range, state: str) -> None:
        """The job is gone during `after`, which runs to the end of the window."""
        self.job.span, self.job.state = range(after.start), state
        self.phase(after, job=None, util=0, work=0, memory=0)

    def phase(self, span: range, pace: float = 0, **values) -> None:
        """Puts all the job's GPUs in one state."""
        self.job.set(span, pace=pace)
        for gpu in self.job.gpus:
            gpu.set(span, **values)

    def spin(self, span: range) -> None:
        """The job waits in a collective: always in a kernel, computing nothing."""
        self.phase(span, util=1, work=0)

    def hold_back(self, slow: list[Gpu], span: range, factor: float) -> None:
        """These ranks take `factor` times as long, and the others wait for them at every step."""
        self.job.set(span, pace=1 / factor)
        for gpu in self.job.gpus:
            if gpu in slow:
                gpu.set(span, lag=factor)
            else:
                gpu.set(span, work=gpu.work[span.start] / factor)

    def since(self, earliest: float, latest: float) -> range:
        """The samples from an onset, drawn between two shares of the window, to its end."""
        return range(int(self.n * self.rng.uniform(earliest, latest)), self.n)

    def samples(self, least_minutes: float, most_minutes: float) -> int:
        return max(1, int(self.rng.uniform(least_minutes, most_minutes) * 60 / self.step))

    def hours(self, span: range) -> float:
        return (len(span) - 1) * self.step / 3600

    def pick(self) -> Gpu:
        return self.rng.choice(self.gpus)

    def where(self, gpu: Gpu, whole_node: bool = False) -> dict:
        """A GPU's place, as far as the series tell it."""
        place = {"node": gpu.node.name} if "names" in self.shows else {}
        return place | ({"pci": f"0000:{gpu.bus:02x}:00"} if "pci" in self.shows and not whole_node else {})
