"""Healthy clusters that look, in some way, like faulty ones."""

import math

from .kinds import look_alike
from .world import COUNTERS, MODELS, POWER_CAP, RESERVED_MIB, SW_THERMAL, Gpu, World

PAUSES = {"hours": (1.5, 6), "longest_step": 120}


def _checkpoints(w: World, pause: int, last: int, writer_only: bool) -> None:
    """Pauses of `pause` samples, the last of which begins `last` samples before the end (or after it, if negative)."""
    count = w.rng.randint(2, max(2, min(5, w.n // (6 * pause))))
    period = math.ceil((w.n - last + pause) / count)
    w.job.save_samples, w.job.lead = period - pause, count * period - pause - (w.n - last)
    for k in range(count):
        start = w.n - last - k * period
        span = range(start, min(w.n, start + pause))
        w.spin(span)
        for gpu in w.gpus[:1] if writer_only else w.gpus:
            gpu.set(span, util=0)


def _serve(w: World, gpu: Gpu) -> None:
    """Bursts of requests, and quiet spells of up to three quarters of an hour."""
    w.start([gpu]).name = "vllm"
    gpu.set(w.all, memory=0.9 * gpu.room, util=0, work=0)
    i = w.rng.randrange(3)
    while i < w.n:
        burst, level = range(i, min(w.n, i + w.rng.randint(1, 9))), w.rng.uniform(0.15, 0.95)
        gpu.set(burst, util=level, work=0.55 * level)
        i = burst.stop + min(w.samples(1, w.rng.choice([8, 8, 45])), w.n // 5)


def _cap(w: World, share: float) -> None:
    for gpu in w.gpus:
        gpu.power_share = share
        clock = w.rng.uniform(0.84, 0.93) * share**0.6
        gpu.set(w.all, watts=0.99 * share * gpu.model.watts, clock=clock, reasons=POWER_CAP)


def _old_counts(w: World) -> None:
    for gpu in w.rng.sample(w.gpus, max(1, len(w.gpus) // 3)):
        counts = {name: w.rng.randint(1, 3 if name in ("rows", "retired") else 4000) for name in COUNTERS}
        gpu.set(w.all, **counts)


def _gap(w: World, nodes: list) -> int:
    """These nodes go unscraped for a while; returns the first sample after that."""
    start = w.since(0.15, 0.7).start
    gap = range(start, start + w.rng.randint(2, w.n // 6))
    for node in nodes:
        node.missing.update(gap)
    return gap.stop


@look_alike()
def steady(w):
    """One job that keeps its GPUs busy."""


@look_alike(hours=(1, 6), longest_step=120)
def warms_up_and_compiles(w):
    """The job loads and compiles for some minutes, with pinned CPUs and waiting GPUs, and then runs."""
    span, full = range(w.samples(4, 14)), w.gpus[0].memory[0]
    w.job.lead = 0
    w.phase(span, util=lambda _: w.rng.choice([0, 0, 0.1]), work=0.02, memory=lambda i: full * (i + 1) / len(span))
    for node in w.nodes:
        node.set(span, cpu=0.97)


@look_alike(**PAUSES)
def steady_with_checkpoint_pauses(w):
    """The job pauses briefly for each checkpoint."""
    _checkpoints(w, w.samples(0.5, 3), w.rng.randint(5, 15), writer_only=False)


@look_alike(hours=(3, 10), longest_step=180)
def long_checkpoint_pauses(w):
    """Each checkpoint takes up to a quarter of an hour, and the job always goes on."""
    pause = w.samples(6, 15)
    _checkpoints(w, pause, pause + w.rng.randint(3, 10), writer_only=w.rng.random() < 0.5)


@look_alike(**PAUSES)
def ends_during_a_checkpoint(w):
    """Rank 0 writes each checkpoint for a few minutes while the others spin; the window ends during one."""
    pause = w.samples(2, 7)
    _checkpoints(w, pause, w.rng.randint(1, pause), writer_only=True)


@look_alike(hours=(2, 100))
def evaluates_now_and_then(w):
    """Light evaluation phases; the first raises the allocator's cache once."""
    period, more = w.rng.randint(w.n // 7, w.n // 3), w.rng.uniform(0.02, 0.08)
    for start in range(period, w.n, period):
        span = range(start, min(w.n, start + min(w.samples(2, 12), period // 4)))
        w.phase(span, util=w.rng.uniform(0.35, 0.8), work=0.35 * w.job.work)
    for gpu in w.gpus:
        gpu.set(range(period, w.n), memory=gpu.memory[0] + more * gpu.room)


@look_alike(gpus=(4, 8, 8), log="megatron")
def uneven_pipeline_stages(w):
    """The first or last pipeline stage has more to compute, on all of its ranks alike."""
    ranks = len(w.gpus)
    w.job.stages, w.job.timers = w.rng.choice([k for k in range(2, 9) if ranks % k == 0 and ranks > k]), True
    size = ranks // w.job.stages
    w.hold_back(w.rng.choice([w.gpus[:size], w.gpus[-size:]]), w.all, w.rng.uniform(1.08, 1.35))
    w.job.set(w.all, pace=1)
    for rank, gpu in enumerate(w.gpus):  # earlier stages keep more activations
        gpu.set(w.all, memory=gpu.memory[0] * (1 - 0.04 * (rank // size)))


@look_alike(labels="pod exported_pod none", hours=(1, 24), longest_step=600)
def inference_waits_for_requests(w):
    """Servers with their memory set aside work in bursts, each on its own."""
    w.clear()
    w.slurm = set()
    for gpu in w.gpus:
        _serve(w, gpu)
    for node in w.nodes:
        node.set(w.all, cpu=w.rng.uniform(0.05, 0.25))


@look_alike()
def one_job_follows_another(w):
    """A job ends, its GPUs are free for a while, and another with other needs starts on them."""
    log, after = w.job.log, w.since(0.25, 0.6)
    w.end(after, "COMPLETED")
    w.job.log = "none"
    w.start(w.gpus, after[w.rng.randint(0, w.n // 6) :], log)


@look_alike(log="none")
def job_ends_and_frees_its_gpus(w):
    """A job completes and leaves its GPUs empty."""
    w.end(w.since(0.3, 0.9), "COMPLETED")


@look_alike(gpus=(6, 8))
def two_jobs_and_free_gpus(w):
    """Jobs of different weight share a node, and some GPUs are free."""
    log = w.clear()
    for node in w.nodes:
        split = w.rng.randint(1, 3)
        w.start(node.gpus[:split], log="none" if w.jobs else log)
        w.start(node.gpus[split : -w.rng.randint(1, 2)])


@look_alike()
def all_at_the_power_cap(w):
    """Dense work holds every GPU at its power limit, as designed."""
    _cap(w, 1)


@look_alike(needs="limit reasons")
def site_lowers_the_power_cap(w):
    """The site has set a lower power limit on every GPU."""
    _cap(w, w.rng.choice([0.65, 0.75, 0.85]))


@look_alike()
def warm_but_unthrottled(w):
    """Some GPUs run near 80 C, at their full clock."""
    for gpu in w.rng.sample(w.gpus, w.rng.randint(1, len(w.gpus))):
        gpu.set(w.all, heat=w.rng.uniform(76, 81))


@look_alike(needs="reasons", hours=(1, 3), longest_step=60)
def a_brief_thermal_flag(w):
    """One GPU touches its thermal limit for a sample or two, and loses a few per cent of its clock."""
    span = w.since(0.1, 0.85)[: w.rng.randint(1, 2)]
    w.pick().set(span, heat=84, clock=w.rng.uniform(0.93, 0.98), reasons=SW_THERMAL)


@look_alike(needs="ecc replays", hours=(5, 150))
def errors_trickle(w):
    """A few corrected errors and replays in many hours."""
    for counter in ("ecc", "replays", "nvlink"):
        for gpu in w.rng.sample(w.gpus, w.rng.randint(1, 2)):
            events = w.rng.sample(w.all, w.rng.randint(1, 3 + int(w.hours(w.all) / 24)))
            gpu.set(w.all, **{counter: lambda i, events=events: sum(i >= event for event in events)})


@look_alike(needs="ecc")
def old_counters_that_do_not_move(w):
    """Old errors, replays and repairs, whose counts never change."""
    _old_counts(w)


@look_alike(needs="ecc")
def counters_start_again(w):
    """Old volatile counts go back to zero between two jobs."""
    _old_counts(w)
    one_job_follows_another(w)
    for gpu in w.gpus:
        gpu.set(w.jobs[-1].span, ecc=0, replays=0, nvlink=0)


@look_alike(needs="dcgm")
def sticky_xid_gauge(w):
    """The Xid gauge still holds the error of a program that is long gone."""
    for gpu in w.rng.sample(w.gpus, w.rng.randint(1, 2)):
        gpu.set(w.all, xid=w.rng.choice([13, 31, 43]))


@look_alike(nodes=(2, 4))
def one_node_goes_unscraped(w):
    """One node's series stop and come back, while the job goes on."""
    _gap(w, [w.pick().node])


@look_alike()
def nothing_is_scraped_for_a_while(w):
    """All series stop and come back, once or twice."""
    for _ in range(w.rng.randint(1, 2)):
        _gap(w, w.nodes)


@look_alike(needs="dcgm", labels="exported_pod")
def exporter_restarts(w):
    """One node's exporter comes back in a new pod, so its series end and others begin."""
    _old_counts(w)
    node = w.pick().node
    node.restart = _gap(w, [node])


@look_alike(needs="dcgm")
def blank_values(w):
    """DCGM's blank values stand in for some readings, the last perhaps among them."""
    for gpu in w.rng.sample(w.gpus, w.rng.randint(1, 2)):
        gpu.blanks = {*w.rng.sample(w.all, w.rng.randint(1, w.n // 10)), w.rng.choice([0, w.n // 2, w.n - 1])}


@look_alike()
def memory_saws(w):
    """Memory climbs and is given back, again and again, to the same floor."""
    period, shift = w.rng.randint(5, w.n // 4), w.rng.randrange(w.n)
    room, floor, tooth = w.gpus[0].room, w.rng.uniform(0.35, 0.6), w.rng.uniform(0.08, 0.36)
    w.phase(w.all, 1, memory=lambda i: room * (floor + tooth * ((i + shift) % period) / period))


@look_alike()
def memory_warms_up_then_holds(w):
    """The allocator's cache grows at first and then holds, near the card's size."""
    room, top, settles = w.gpus[0].room, w.rng.uniform(0.85, 0.985), w.since(0.1, 0.35).start
    w.job.lead = 0
    w.phase(w.all, 1, memory=lambda i: room * (top - 0.45 * max(0, 1 - i / settles) ** 2))


@look_alike()
def memory_steps_up_then_holds(w):
    """Longer batches raise the allocator's cache a few times, all in the first half of the window."""
    room, rise = w.gpus[0].room, w.rng.uniform(0.02, 0.08)
    rises = w.rng.sample(range(1, w.n // 2), w.rng.randint(2, 6))
    w.phase(w.all, 1, memory=lambda i: room * (0.45 + rise * sum(i >= at for at in rises)))


@look_alike(needs="host")
def pinned_cpus_busy_gpus(w):
    """The CPUs are nearly full, and keep up."""
    for node in w.nodes:
        node.set(w.all, cpu=w.rng.uniform(0.9, 0.99))


@look_alike(needs="host")
def slow_disk_busy_gpus(w):
    """Reads are slow, and prefetching hides it."""
    for node in w.nodes:
        node.set(w.all, read_ms=w.rng.uniform(20, 100), iowait=w.rng.uniform(0.1, 0.3))


@look_alike(needs="host", nodes=(2, 4))
def storage_fills_ethernet(w):
    """Ethernet is full of storage traffic, while InfiniBand carries the collectives."""
    for node in w.nodes:
        node.set(w.all, ethernet=w.rng.uniform(0.75, 0.95))


@look_alike(needs="host dcgm", labels="hpc_job pod exported_pod")
def single_node_jobs_leave_infiniband_idle(w):
    """Each job fits one node and reads its data over Ethernet, so InfiniBand has nothing to carry."""
    w.clear()
    w.has_infiniband = True
    for node in w.nodes:
        w.start(node.gpus)
        node.set(w.all, ethernet=w.rng.uniform(0.1, 0.9))


@look_alike(needs="host", nodes=(2, 4))
def ethernet_only_cluster(w):
    """Nodes with no InfiniBand train over Ethernet, which has room."""
    w.has_infiniband, share = False, w.rng.uniform(0.15, 0.55)
    for node in w.nodes:
        node.set(w.all, ethernet=share)


@look_alike(nodes=(2, 4))
def mixed_gpu_models(w):
    """Each node has another model of GPU, with its own clock, power and memory, and its own job."""
    w.clear()
    for node, model in zip(w.nodes, w.rng.sample(list(MODELS.values()), len(w.nodes)), strict=True):
        for gpu in node.gpus:
            gpu.model = model
        w.start(node.gpus)


@look_alike(needs="dcgm", nodes=(1, 2), gpus=(2, 4), models="A100 H100", labels="pod exported_pod", longest_step=600)
def mig_instances(w):
    """Cards are split into MIG instances that train, serve or are free."""
    w.clear()
    for gpu in w.gpus:
        profile, count, mib = w.rng.choice([("3g.40gb", 2, 40192), ("2g.20gb", 3, 19968), ("1g.10gb", 7, 9728)])
        gpu.instances = parts = [Gpu(w, gpu.node, gpu.index, gpu.bus) for _ in range(count)]
        for part in parts:
            part.profile, part.model = profile, gpu.model._replace(mib=mib + RESERVED_MIB)
            if (use := w.rng.random()) < 0.5:
                w.start([part])
            elif use < 0.8:
                _serve(w, part)
        gpu.set(w.all, util=0.985, memory=1, work=lambda i, parts=parts: sum(p.work[i] for p in parts) / len(parts))
