"""Series as Prometheus writes them: query_range replies, OpenMetrics, or its own text format."""

import json

from . import exporters
from .world import World

Family = list[tuple[dict[str, str], list[tuple[int, float]]]]


def export(w: World) -> dict[str, str]:
    families: dict[str, Family] = {}
    for name, labels, values in exporters.collect(w):
        if points := [(time, value) for time, value in zip(w.times, values, strict=True) if value is not None]:
            families.setdefault(name, []).append((labels, points))
    form = w.rng.choice(["json", "json_split", "openmetrics", "prometheus"]) if w.form == "gpu_exporter" else w.form
    if form == "openmetrics":
        return {"metrics.om": _text(families, open_metrics=True) + "# EOF\n"}
    if form == "prometheus":
        return {"metrics.prom": _text(families, open_metrics=False)}
    layout = {"indent": 1} if w.rng.random() < 0.25 else {"separators": (",", ":")}
    if form == "json":
        return {"query_range.json": _reply(families, layout)}
    return {f"{name.replace(':', '_')}.json": _reply({name: family}, layout) for name, family in families.items()}


def _reply(families: dict[str, Family], layout: dict) -> str:
    result = [
        {"metric": {"__name__": name, **labels}, "values": [(time, str(value)) for time, value in points]}
        for name, family in families.items()
        for labels, points in family
    ]
    return json.dumps({"status": "success", "data": {"resultType": "matrix", "result": result}}, **layout) + "\n"


def _text(families: dict[str, Family], open_metrics: bool) -> str:
    lines, milliseconds = [], "" if open_metrics else "000"
    for name, family in families.items():
        counts = name.startswith("node_") and name.endswith("_total")
        declared = name.removesuffix("_total") if counts and open_metrics else name
        lines.append(f"# TYPE {declared} {'counter' if counts else 'gauge'}\n")
        for labels, points in family:
            head = name + "{" + ",".join(f'{key}="{value}"' for key, value in labels.items()) + "}"
            lines += [f"{head} {value} {time}{milliseconds}\n" for time, value in points]
    return "".join(lines)
