"""Faults of a job, of its input or network, and of its use of what the scheduler gave it."""

from .kinds import DISRUPTIVE, about, fault, verdict
from .world import RESERVED_MIB, Gpu, World

NO_REPAIR = "reset_gpu reboot_node replace_gpu"
LOGGED = "megatron torchtitan plain"
LEAK = {"needs": "total", "hours": (1.5, 72)}
IDLE = {"needs": "dcgm", "hours": (5.8, 72), "labels": "hpc_job pod exported_pod"}
NAN_RUNS = {"needs": "dcgm", "nodes": (2, 4), "gpus": (4, 8), "hours": (1, 24), "labels": "hpc_job"}


def _leak(w: World, span: range, tooth: float = 0) -> dict:
    """Memory climbs during `span`, under a sawtooth whose height is the share `tooth` of the card."""
    room, period = w.gpus[0].room, w.rng.randint(4, w.n // 8)
    last = room * w.rng.uniform(0.65, 0.88 - tooth)
    slope, block = room * w.rng.uniform(0.2, 0.42) / len(span), w.rng.choice([2, 20, 128])
    floor = [(last - slope * (w.n - 1 - max(i, span.start))) // block * block for i in w.all]
    w.job.lead = 0
    w.phase(w.all, 1, memory=lambda i: floor[i] + tooth * room * (i % period) / period)
    soonest, latest = room - last - tooth * room, room + RESERVED_MIB - last
    figures = {"seconds_to_oom": [about(soonest / slope * w.step)[0], about(latest / slope * w.step)[1]]}
    return verdict("memory_leak", "job", "fix_job", DISRUPTIVE, figures=figures)


def _starve(w: World, **host) -> None:
    span, share = w.rng.choice([w.all, w.since(0.1, 0.4)]), w.rng.uniform(0.15, 0.48)
    w.phase(span, share, util=share, work=share * w.job.work)
    for node in w.nodes:
        node.set(span, **host)


def _idle(w: World, gpus: list[Gpu], span: range) -> dict:
    for gpu in gpus:
        gpu.set(span, util=0, work=0)
    gpus[0].job[-1].set(span, pace=0)
    gpus[0].job[-1].lead = 0
    more = w.where(gpus[0], whole_node=True) | {"figures": {"wasted_gpu_hours": about(len(gpus) * w.hours(span), 0.1)}}
    return verdict("idle_allocation", "job", "release_gpu", NO_REPAIR, **more)


def _idle_neighbour(w: World) -> dict:
    """Two jobs share a node; one stops computing and keeps its GPUs."""
    log, node = w.clear(), w.pick().node
    held = node.gpus[w.rng.randrange(1, len(node.gpus)) :]
    w.start([gpu for gpu in node.gpus if gpu not in held], log=log)
    w.start(held)
    for other in w.nodes:
        if other is not node:
            w.start(other.gpus)
    return _idle(w, held, w.since(0, 0.3))


def _runs_that_meet_nan(w: World, culprits: list[Gpu], lengths: list[int]) -> None:
    w.clear()
    start = 0
    for k, (gpu, length) in enumerate(zip(culprits, lengths, strict=True)):
        turn = k % len(w.nodes)  # another order of nodes gives the same GPU another rank
        ranks = [each for node in w.nodes[turn:] + w.nodes[:turn] for each in node.gpus]
        job, rank = w.start(ranks, range(start, start + length), "megatron"), ranks.index(gpu)
        job.lead, job.state, job.name, job.user, job.save_samples = 0, "FAILED", w.job.name, w.job.user, w.n
        job.last_words = [
            f"[rank{rank}]: Traceback (most recent call last):",
            f'[rank{rank}]:   File "/opt/train/pretrain_gpt.py", line 142, in loss_func',
            f"[rank{rank}]: AssertionError: Rank {rank}: found NaN in local forward loss calculation. "
            f"Device: {gpu.index}, node: {gpu.node.name}",
            f"srun: error: {gpu.node.name}: task {rank}: Exited with exit code 1",
        ]
        start += length + 1


@fault(**LEAK)
def memory_climbs(w):
    """Memory grows steadily through the whole window."""
    return _leak(w, w.all)


@fault(**LEAK)
def leak_starts_mid_run(w):
    """Memory is flat at first, then grows steadily to the end."""
    return _leak(w, w.since(0.25, 0.5))


@fault(**LEAK)
def leak_rides_a_sawtooth(w):
    """Memory is given back again and again, each time to a higher floor."""
    return _leak(w, w.all, tooth=w.rng.uniform(0.02, 0.07))


@fault(**LEAK, log="megatron")
def memory_climbs_past_the_first_checkpoint(w):
    """Memory grows from the first step and will fill the card before the first checkpoint is due."""
    expect = _leak(w, w.all)
    w.job.save_samples = int((w.n + expect["figures"]["seconds_to_oom"][1] / w.step) * w.rng.uniform(1.1, 1.6))
    expect["figures"]["checkpoint_seconds"] = about(w.job.save_samples * w.step, 0.1)
    return expect


@fault(**LEAK, log=LOGGED)
def leak_ends_in_oom(w):
    """Memory grew for hours until the card was full, and the job died of it."""
    after, room, first = w.since(0.75, 0.97), w.gpus[0].room, w.rng.uniform(0.4, 0.7)
    w.phase(range(after.start), 1, memory=lambda i: room * (first + (1 - first) * (i + 0.7) / after.start))
    w.end(after, "FAILED")
    w.job.lead, gib = 0, room / 1024
    w.job.last_words = [
        "[rank0]: Traceback (most recent call last):",
        '[rank0]:   File "/opt/train/train.py", line 211, in train_step',
        "[rank0]: torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 224.00 MiB. GPU 0 has a total capacity "
        f"of {gib:.2f} GiB of which 61.56 MiB is free. Including non-PyTorch memory, this process has {gib - 0.07:.2f} "
        f"GiB memory in use. Of the allocated memory {gib - 1.4:.2f} GiB is allocated by PyTorch, and 312.40 MiB is "
        "reserved by PyTorch but unallocated.",
    ]
    return verdict("memory_leak", "job", "fix_job", DISRUPTIVE)


@fault(gpus=(4, 6, 8), hours=(1.5, 12))
def hung_at_full_utilisation(w):
    """Steps stop. All GPUs but one spin on little power, waiting for the one at 0%."""
    gpu, span = w.pick(), w.since(0.25, 0.6)
    w.spin(span)
    gpu.set(span, util=0)
    cause = "straggler collective_timeout"
    return verdict(cause, "unknown job", "gather_evidence restart_job", "replace_gpu", **w.where(gpu))


@fault(hours=(1.5, 12))
def hung_with_all_spinning(w):
    """Steps stop, and every GPU stays at 100% on little power."""
    w.spin(w.since(0.25, 0.6))
    return verdict("collective_timeout", "unknown job", "gather_evidence restart_job", "replace_gpu")


@fault(needs="host", nodes=(2, 4))
def fabric_idle_ethernet_full(w):
    """A job on several nodes does little at full utilisation; InfiniBand is idle and Ethernet full."""
    slowdown, full = w.rng.uniform(3, 7), w.rng.uniform(0.78, 0.95)
    w.phase(w.all, 1 / slowdown, work=w.job.work / slowdown)
    w.uses_infiniband = False
    for node in w.nodes:
        node.set(w.all, ethernet=full)
    if w.rng.random() < 0.4:
        why = w.rng.choice(["NCCL_IB_DISABLE set by environment to 1.", "Failed to open libibverbs.so[.1]"])
        said = why, f"NET/Socket : Using [0]eth0:{w.nodes[0].address}<0>", "Using network Socket"
        w.job.first_words = [f"{w.nodes[0].name}:4100:4500 [0] NCCL INFO {words}" for words in said]
    return verdict("nccl_socket_fallback", "platform job", "fix_config fix_job", NO_REPAIR)


@fault(needs="host")
def starved_by_cpu(w):
    """The GPUs mostly wait while the CPUs are pinned."""
    _starve(w, cpu=w.rng.uniform(0.94, 0.995))
    return verdict("data_starvation", "job", "fix_job", DISRUPTIVE)


@fault(needs="host")
def starved_by_disk(w):
    """The GPUs mostly wait, the CPUs are not busy, and a read takes tens of milliseconds."""
    _starve(w, cpu=w.rng.uniform(0.08, 0.3), iowait=w.rng.uniform(0.1, 0.4), read_ms=w.rng.uniform(25, 140))
    return verdict("data_starvation", "job platform", "fix_job fix_config", NO_REPAIR)


@fault(needs="host iowait", lacks="disk")
def starved_by_iowait(w):
    """The GPUs mostly wait, and so do the CPUs, for storage that has no counters of its own."""
    _starve(w, cpu=w.rng.uniform(0.08, 0.25), iowait=w.rng.uniform(0.3, 0.65))
    return verdict("data_starvation", "job platform", "fix_job fix_config", NO_REPAIR)


@fault(**IDLE)
def held_and_unused(w):
    """A job keeps its GPUs and their memory, and has computed nothing for hours."""
    return _idle_neighbour(w)


@fault(**IDLE | {"labels": "hpc_job"})
def queue_waits_behind_idle_gpus(w):
    """Jobs wait for resources while another holds GPUs that it has not used for hours."""
    _idle_neighbour(w)
    w.pending = w.rng.randint(3, 12)
    w.slurm.add("squeue")
    return verdict("queue_starvation idle_allocation", "job platform", "release_gpu", NO_REPAIR)


@fault(**IDLE | {"needs": "names", "labels": "none"})
def idle_job_known_from_sacct(w):
    """The series name no job; sacct shows one that has held an idle node for hours."""
    w.clear()
    w.slurm = {"sacct"}
    for node in w.nodes:
        w.start(node.gpus)
    return _idle(w, w.pick().node.gpus, w.since(0, 0.3))


@fault(**IDLE, nodes=(1, 1), gpus=(8,), log="none")
def uses_one_gpu_of_eight(w):
    """A job was given eight GPUs and computes on the first alone."""
    expect, context = _idle(w, w.gpus[1:], w.all), w.rng.choice([0, 0, 520])
    for gpu in w.gpus[1:]:
        gpu.set(w.all, memory=context)
    return expect | verdict("idle_allocation launch_misconfigured", "job", "release_gpu fix_job", NO_REPAIR)


@fault(needs="names", nodes=(1, 1), hours=(4, 72), labels="hpc_job none", log="none")
def memory_outlives_its_job(w):
    """The node's last job ended hours ago, yet one GPU still has much of its memory taken."""
    gpu, after = w.pick(), w.since(0.1, 0.45)
    w.end(after, w.rng.choice(["COMPLETED", "CANCELLED"]))
    gpu.set(after, memory=gpu.memory[0] * w.rng.uniform(0.5, 1))
    w.slurm = {"squeue", "sacct"}
    return verdict("orphan_process", "job platform", "release_gpu", "replace_gpu reboot_node", **w.where(gpu))


@fault(hours=(3, 48), log=LOGGED)
def runs_on_after_nan(w):
    """The loss turned NaN hours ago, and the job has kept every GPU busy since."""
    span = w.since(0.15, 0.6)
    w.job.set(span, nan=True)
    figures = {"wasted_gpu_hours": about(len(w.gpus) * w.hours(span))}
    return verdict("nan_loss", "job", "fix_job", DISRUPTIVE, figures=figures)


@fault(**NAN_RUNS)
def nan_follows_a_gpu(w):
    """Three runs meet NaN at different steps, each time on the same GPU, whatever its rank."""
    gpu = w.pick()
    _runs_that_meet_nan(w, [gpu] * 3, [int(w.n * share) for share in w.rng.sample([0.08, 0.16, 0.28, 0.42], 3)])
    place = {"node": gpu.node.name, "pci": f"0000:{gpu.bus:02x}:00"}
    return verdict("silent_corruption faults_follow_gpu", "hardware", "drain_node", "", **place)


@fault(**NAN_RUNS)
def nan_follows_a_step(w):
    """Three runs meet NaN after the same step, each time on another GPU."""
    _runs_that_meet_nan(w, w.rng.sample(w.gpus, 3), [int(w.n * w.rng.uniform(0.15, 0.3))] * 3)
    return verdict("nan_loss", "job", "fix_job", DISRUPTIVE)
