"""squeue and sacct, run at the end of the window."""

from .world import Job, World, clock

SQUEUE = "{:>18} {:>9} {:>8} {:>8} {:>2} {:>10} {:>6} {}"
ISO = "%Y-%m-%dT%H:%M:%S"


def tables(w: World) -> dict[str, str]:
    queue = [SQUEUE.format("JOBID", "PARTITION", "NAME", "USER", "ST", "TIME", "NODES", "NODELIST(REASON)")]
    accounts = ["JobID|JobName|User|State|ExitCode|Start|End|NodeList|AllocTRES"]
    for job in w.jobs:
        start, nodes = w.times[job.span.start] - (job.lead + 1) * w.step, len(job.nodes)
        state, end = "RUNNING", "Unknown"
        if job.span.stop == w.n:
            elapsed = _elapsed(w.times[-1] - start)
            queue.append(SQUEUE.format(job.id, "gpu", job.name, job.user, "R", elapsed, nodes, _node_list(job)))
        else:
            state, end = job.state, clock(w.times[job.span[-1]] + 5, ISO)
        held = f"cpu={8 * len(job.gpus)},gres/gpu={len(job.gpus)},mem={100 * len(job.gpus)}G,node={nodes}"
        row = (
            job.id,
            job.name,
            job.user,
            state,
            f"{state == 'FAILED':d}:0",
            clock(start, ISO),
            end,
            _node_list(job),
            held,
        )
        accounts.append("|".join(map(str, row)))
    for k in range(w.pending):
        reason = "(Priority)" if k else "(Resources)"
        queue.append(SQUEUE.format(w.first_job + 100 + k, "gpu", "sweep", f"user{k}", "PD", "0:00", 1, reason))
    files = {"squeue": queue, "sacct": accounts}
    return {f"{name}.txt": "\n".join(lines) + "\n" for name, lines in files.items() if name in w.slurm}


def _elapsed(seconds: int) -> str:
    return f"{seconds // 86400}-{clock(seconds, '%H:%M:%S')}" if seconds >= 86400 else clock(seconds, "%-H:%M:%S")


def _node_list(job: Job) -> str:
    """A job's nodes are always neighbours, so one range names them."""
    names = sorted((node.name for node in job.nodes), key=lambda name: (len(name), name))
    stem = names[0].rstrip("0123456789")
    return names[0] if len(names) == 1 else f"{stem}[{names[0][len(stem) :]}-{names[-1][len(stem) :]}]"
