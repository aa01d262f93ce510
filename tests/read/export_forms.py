"""A plain log, saved again as each service, notebook and viewer does it. Each form takes the lines and their times."""

import csv
import io
import json
import textwrap


def iso(time, digits=3):
    return f"{time:%FT%T}.{time.microsecond * 1000:09}"[: 20 + digits] + "Z"


def epoch(time, unit):
    return round(time.timestamp() * 1000) * unit // 1000


def json_lines(records):
    return "".join(json.dumps(record, separators=(",", ":")) + "\n" for record in records)


def table(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def docker(log):
    return json_lines({"log": line + "\n", "stream": "stderr", "time": iso(time, 9)} for time, line in log)


def logcli(log):
    return json_lines({"labels": {"app": "train"}, "line": line, "timestamp": iso(time, 9)} for time, line in log[::-1])


def fluent_bit(log):
    labels = {"pod_name": "train-0", "namespace_name": "ml", "container_name": "main", "labels": {"app": "train"}}
    return json_lines({"date": time.timestamp(), "log": line, "kubernetes": labels} for time, line in log)


def grafana_json(log):
    entries = [{"line": line, "timestamp": str(epoch(time, 10**9)), "fields": {"app": "a"}} for time, line in log[::-1]]
    return json.dumps(entries, separators=(",", ":"))


def gcloud(log):
    resource = {"labels": {"container_name": "main", "pod_name": "train-0"}, "type": "k8s_container"}
    entries = [
        {"insertId": "a", "resource": resource, "severity": "ERROR", "textPayload": line, "timestamp": iso(time, 9)}
        for time, line in log[::-1]
    ]
    return json.dumps(entries, indent=2)


def elasticsearch(log):
    hits = [
        {
            "_index": "logs",
            "_id": "a",
            "_source": {"@timestamp": iso(time), "message": line},
            "sort": [epoch(time, 1000)],
        }
        for time, line in log[::-1]
    ]
    return json.dumps({"took": 3, "timed_out": False, "hits": {"total": {"value": len(hits)}, "hits": hits}})


def loki(log):
    """Odd and even lines are two streams of one writer, as stdout and stderr are."""
    values = [[str(epoch(time, 10**9) + i * 1000), line] for i, (time, line) in enumerate(log)]
    streams = [
        {"stream": {"app": "train", "stream": name}, "values": values[start::2][::-1]}
        for start, name in enumerate(["stdout", "stderr"])
    ]
    return json.dumps({"status": "success", "data": {"resultType": "streams", "result": streams, "stats": {}}})


def cloudwatch_events(log):
    events = [{"timestamp": epoch(time, 1000), "message": line, "ingestionTime": 1} for time, line in log]
    return json.dumps({"events": events, "nextForwardToken": "f/1", "nextBackwardToken": "b/1"}, indent=4)


def cloudwatch_insights(log):
    rows = [
        [{"field": "@timestamp", "value": iso(time)[:-1].replace("T", " ")}, {"field": "@message", "value": line}]
        for time, line in log[::-1]
    ]
    return json.dumps({"results": rows, "statistics": {"recordsMatched": len(rows)}, "status": "Complete"}, indent=4)


def cloudwatch_csv(log):
    return table([("timestamp", "message"), *((epoch(time, 1000), line) for time, line in log)], lineterminator="\n")


def kibana_csv(log):
    rows = [
        (f"{time:%b} {time.day}, {time:%Y @ %T}.{time.microsecond // 1000:03}", "a", line) for time, line in log[::-1]
    ]
    return table([("@timestamp", "_id", "message"), *rows], quoting=csv.QUOTE_ALL)


def datadog_csv(log):
    return table([("Date", "Service", "Content"), *((iso(time), '"train"', line) for time, line in log[::-1])])


def spreadsheet_csv(log):
    rows = [(line, f"{time:%d.%m.%Y %H:%M}", "") for time, line in log]
    return "\ufeff" + table(
        [("Job log", "", ""), ("", "", ""), ("Line", "Time", ""), *rows, ("", "", "")], delimiter=";"
    )


def logcli_text(log):
    """The labels are padded to one width, and the stamps are whole seconds."""
    labels = ['{stream="stdout"}', "{}"]
    return "".join(f"{time:%FT%T}Z {labels[len(line) % 2]:17} {line}\n" for time, line in log[::-1])


def grafana_text(log):
    rows = "".join(f"{epoch(time, 1000)}\t{iso(time)}\t{line}\n" for time, line in log[::-1])
    return 'Common labels: {"app":"train"}\nLine limit: 1000\n\n\n' + rows


def notebook(log):
    output = {"name": "stdout", "output_type": "stream", "text": [line + "\n" for _, line in log]}
    source = ["# RuntimeError: CUDA error: an illegal memory access was encountered\n", "!python train.py"]
    cell = {"cell_type": "code", "execution_count": 1, "metadata": {}, "outputs": [output], "source": source}
    return json.dumps({"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 5}, indent=1)


EXPORTS = [
    *(docker, logcli, fluent_bit, grafana_json, gcloud, elasticsearch, loki, cloudwatch_events, cloudwatch_insights),
    *(cloudwatch_csv, kibana_csv, datadog_csv, spreadsheet_csv, logcli_text, grafana_text, notebook),
]


def as_terminal(line, width):
    return [line[start : start + width] for start in range(0, len(line) or 1, width)]


def as_fold(line, width):
    """fold -s breaks after the last blank that fits."""
    rows = []
    while len(line) > width:
        end = line.rfind(" ", 0, width) + 1 or width
        rows.append(line[:end])
        line = line[end:]
    return [*rows, line]


def as_mail(line, width):
    return textwrap.wrap(line, width, break_on_hyphens=False, replace_whitespace=False, expand_tabs=False) or [""]


def wrapped(text, wrap, width=80):
    return "".join(row + "\n" for line in text.removesuffix("\n").split("\n") for row in wrap(line, width))
