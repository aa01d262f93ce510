"""A mistake in a site's rules stops the command and names its line. Right rules do what they say."""

import json
import tempfile
import textwrap
import unittest

from harness import ROOT, run_on, write_files

OOM = {"log": "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2 GiB\n"}
LINE = "id: own, anchors: quux, means: x"
CAUSE = "name: own, layer: host, summary: x"
STEP = "action: monitor, why: x"


def signature(keys):
    """The keys stand alone on the last line."""
    return f"signatures:\n- {{{LINE},\n   {keys}}}"


def means(text, pattern=r"quux (?P<code>\d+) on (?P<node>\w+)"):
    return f"signatures:\n- {{id: own, anchors: quux, pattern: '{pattern}',\n   means: '{text}'}}"


def step(keys):
    return f"causes:\n- {{{CAUSE}, advice: [{{{STEP},\n   {keys}}}]}}"


REBOOT = "unknown tag 'needs_rebot'; did you mean 'needs_reboot'?"
CODE = "nothing fills {cdoe}; did you mean {code}?"
# Each has its mistake on its last line.
MISTAKES = [
    (signature("tags: needs_rebot"), REBOOT),
    (signature("tags: [sticky,\n needs_rebot]"), REBOOT),
    (signature("tags: only_given"), "unknown tag 'only_given'; a tag of your own must be both given and asked for"),
    ("defaults:\n  tags: needs_rebot", REBOOT),
    (step("when: needs_rebot"), REBOOT),
    (step("unless: needs_rebot"), REBOOT),
    (step("like: {when: needs_rebot}"), REBOOT),
    (step("when: follows_gpu_of_bus"), "unknown tag 'follows_gpu_of_bus'; did you mean 'follows_gpu_off_bus'?"),
    ("causes:\n- name: gpu_off_bus\n  summaries: {needs_rebot: x}", REBOOT),
    ("causality:\n- {cause: host_oom, explains: cuda_oom,\n   tagged: needs_rebot}", REBOOT),
    ("recoveries:\n- {remedy: reboot, why: x,\n   when: needs_rebot}", REBOOT),
    ("recoveries:\n- {remedy: reset, why: x,\n   unless: needs_rebot}", REBOOT),
    ("inherited_tags:\n- {tags: needs_rebot}", REBOOT),
    ("models: [{pattern: X, tags: bridge}]", "unknown tag of a model 'bridge'; did you mean 'bridged'?"),
    (means("Error {cdoe}"), CODE),
    (means("Error[ {cdoe}]"), CODE),
    (means("Error {cdoe|unknown}"), CODE),
    (means("On {server}"), "nothing fills {server}"),
    (means("On {node}"), "nothing fills {node}; that capture says whom a line is about"),
    (means("{port1}", r"quux (?P<port1>\d+)"), "nothing fills {port1}; did you mean {port}?"),
    (means("{name}", r"quux \(?P<name>"), "nothing fills {name}"),
    ("defaults:\n  means: '{cdoe}'", CODE),
    ("defaults: {means: '{port}'}\nsignatures:\n- {id: own, anchors: quux}", "the pattern does not capture all"),
    ("signatures:\n- id: xid_app_fault\n  means: 'Xid {cdoe}'", CODE),
    ("causes:\n- name: gpu_off_bus\n  summary: '{cdoe}'", CODE),
    ("causes:\n- name: gpu_off_bus\n  summaries: {rebooted: '{cdoe}'}", CODE),
    (f"causes:\n- {{{CAUSE}, advice: [{{action: monitor,\n   why: '{{cdoe}}'}}]}}", CODE),
    *[(step(key + ": 'echo {cdoe}'"), CODE) for key in ("command", "slurm", "kubernetes")],
    (step("command: 'echo ${HOME}'"), "nothing fills {HOME}"),
    ("checks:\n- id: kernel_log\n  missing: '{ndoes}'", "nothing fills {ndoes}; did you mean {nodes}?"),
    ("checks:\n- id: kernel_log\n  command: 'cat {wanted}'", "nothing fills {wanted}"),
    ("fleet:\n- name: card_moved\n  advice: '{cuont}'", "nothing fills {cuont}; did you mean {count}?"),
    (signature(r"pattern: 'quux (?P<number>\d+)', table: xid"), "a 'table' looks up the capture 'code'"),
    (signature(r"pattern: 'quux (?P<code>\d+)', kind: xid"), "a line of the kind 'xid' needs 'table: xid'"),
    (signature(r"pattern: 'quux (?P<code>\w+)', table: xid, match: quux x"), "a 'table' needs a whole number"),
    (signature(r"pattern: 'quux (?P<xid_number>\d+)'"), "only gpuwhy itself gives the capture 'xid_number'"),
    (signature(r"extract: '(?P<traced>\d+)'"), "only gpuwhy itself gives the capture 'traced'"),
    (signature(r"pattern: 'quux (?P<gpu>\S+)', match: quux GPU-1a"), "the capture 'gpu' must be a whole number"),
    (signature(r"pattern: 'quux (?P<pci>\S+)', match: quux slot3"), "the capture 'pci' must be a PCI address"),
    (signature(r"pattern: 'quux (?P<time>\S+)', match: quux 12ms"), "the capture 'time' must be a time"),
    ("defaults:\n  excuses: nothing_at_all", "unknown signature 'nothing_at_all'"),
    (signature("clears: no_spcae"), "unknown signature 'no_spcae'; did you mean 'no_space'?"),
    (signature("follows: nothing_at_all"), "unknown kind of line 'nothing_at_all'"),
    (signature("kind: progres"), "unknown kind of line 'progres'; did you mean 'progress'?"),
    ("groups:\n  bars_jobs: [host_oom,\n    gpu_of_bus]", "unknown cause 'gpu_of_bus'; did you mean 'gpu_off_bus'?"),
    ("groups:\n  bars_job: [host_oom]", "unknown group 'bars_job'; did you mean 'bars_jobs'?"),
    ("remedies: {node_drained: x,\n  no_such_loss: x}", "unknown cause 'no_such_loss'"),
    ("checks: [{id: own, layer: host, missing: x, cause: no_such}]", "unknown cause 'no_such'"),
    ("checks: [{id: own, layer: host, missing: x, fields: [power, no_such]}]", "unknown field 'no_such'"),
    ("rma_criteria: [{name: a, text: b, cause: no_such}]", "unknown cause 'no_such'"),
    ("rma_criteria: [{name: a, text: b, fields: no_such}]", "unknown field 'no_such'"),
    ("gpu_fields: [{name: own, needs: no_such}]", "unknown field 'no_such'"),
    ("gpu_errors: {gone: lsot}", "unknown field 'lsot'; did you mean 'lost'?"),
    ("fleet: [{name: unlike_its_siblings, counters: {replay: 1}}]", "unknown field 'replay'; did you mean 'replays'?"),
    ("log_measures: [{field: step_second, pattern: '(?P<value>x)'}]", "unknown field 'step_second'; did you mean"),
]

OWN_NAMES = r"""
    causes:
      - name: lease_lost
        layer: host
        summary: 'The lease on {volume} was lost'
        advice:
          - {action: fix_config, why: 'Renew the lease on {volume}.', when: expired}
          - {action: monitor, why: Watch it., unless: expired}
    signatures:
      - {id: lease_named, kind: lease, role: context, anchors: lease on, pattern: 'lease on (?P<volume>\w+)'}
      - {id: lease_expired, anchors: has expired, follows: lease, cause: lease_lost, tags: expired,
         means: 'The lease on {volume} expired.'}
"""


def run_with(rules, files, *flags):
    with tempfile.TemporaryDirectory() as folder:
        write_files(folder, {f"rules{i}.yaml": f"{text}\n".encode() for i, text in enumerate(rules)})
        paths = [f"--rules={folder}/rules{i}.yaml" for i in range(len(rules))]
        done = run_on(files, "--format", "json", *paths, *flags)
    return done, done.stderr.decode().replace(folder + "/", "")


def versioned(text):
    return "version: 1\n" + textwrap.dedent(text).strip("\n")


class SiteRules(unittest.TestCase):
    def diagnose(self, rules, files=OOM):
        done, errors = run_with([versioned(text) for text in rules], files)
        self.assertEqual((done.returncode, errors), (0, ""))
        return json.loads(done.stdout)

    def refusal(self, *rules):
        done, errors = run_with([versioned(text) for text in rules], OOM)
        self.assertEqual((done.returncode, done.stdout), (2, b""), errors)
        return [line.removeprefix("gpuwhy: ") for line in errors.splitlines()]

    def test_each_mistake_is_an_error_with_its_line(self):
        for rules, message in MISTAKES:
            with self.subTest(rules):
                (error,) = self.refusal(rules)
                self.assertIn(f"rules0.yaml:{len(rules.splitlines()) + 1}: {message}", error)

    def test_one_run_tells_the_mistakes_of_all_files(self):
        errors = self.refusal(signature("tags: needs_rebot"), step("command: '{cdoe}'"))
        self.assertEqual(errors, ["rules0.yaml:4: " + REBOOT, "rules1.yaml:4: " + CODE])

    def test_a_slip_stays_one_however_often_it_is_given(self):
        twice = "signatures:\n" + "".join(f"- {{id: {id}, means: x, tags: needs_rebot}}\n" for id in "ab")
        self.assertEqual(self.refusal(twice), [f"rules0.yaml:{line}: {REBOOT}" for line in (3, 4)])

    def test_very_many_mistakes_are_cut_short(self):
        self.assertEqual(len(self.refusal("remedies:\n" + "".join(f"  loss_{i}: x\n" for i in range(500)))), 20)

    def test_the_example_and_the_released_rules_load(self):
        for path in ("examples/site-rules.yaml", "tests/released/v1/rules.yaml"):
            with self.subTest(path):
                done = run_on(OOM, "--rules", ROOT / path)
                self.assertEqual((done.returncode, done.stderr), (0, b""))

    def test_a_site_has_its_own_cause_kind_tag_and_capture(self):
        verdict = self.diagnose([OWN_NAMES], {"log": "lease on vol7\nit has expired\n"})["verdict"]
        self.assertEqual((verdict["cause"], verdict["summary"]), ("lease_lost", "The lease on vol7 was lost"))
        self.assertEqual(verdict["evidence"][-1]["means"], "The lease on vol7 expired.")
        self.assertEqual([action["why"] for action in verdict["actions"]], ["Renew the lease on vol7."])

    def test_right_uses_of_tags_load(self):
        for rules in (
            [signature("tags: own_tag"), step("when: own_tag")],
            ["tags: {own_tag: It is ours.}\n" + signature("tags: own_tag")],
            ["kinds: {progres: It is ours.}\n" + signature("kind: progres")],
            [step("when: [follows_gpu_off_bus, hung, rebooted]")],
        ):
            with self.subTest(rules):
                self.assertEqual(self.diagnose(rules)["verdict"]["cause"], "cuda_oom")

    def test_only_a_table_makes_a_number_an_xid(self):
        line = r"id: own, about: node, anchors: quux, pattern: 'quux (?P<code>\d+) at (?P<pci>\S+)'"
        log = {
            "log": "quux 79 at 0000:5d:00\n",
            "job": "slurmstepd: error: *** JOB 7 ON n1 CANCELLED AT 2026-01-01T00:00:00 ***\n",
        }
        for keys, is_xid in [("cause: gpu_off_bus, means: 'Error {code}'", False), ("table: xid", True)]:
            with self.subTest(keys):
                report = self.diagnose([f"signatures: [{{{line}, {keys}}}]"], log)
                (found,) = [it for it in (report["verdict"], *report["other_findings"]) if it["cause"] == "gpu_off_bus"]
                (drain,) = [action["command"] for action in found["actions"] if action["action"] == "drain_node"]
                self.assertIn("gpuwhy: gpu_off_bus", drain)
                self.assertEqual("Xid 79" in drain, is_xid)
                self.assertEqual("Xid" in json.dumps(found), is_xid)

    def test_a_known_check_changes_only_what_is_given(self):
        log = {"log": "RuntimeError: CUDA error: unspecified launch failure\n"}
        before = self.diagnose([""], log)["not_checked"]
        after = self.diagnose(["checks: [{id: kernel_log, missing: our console log}]"], log)["not_checked"]
        self.assertEqual(after, [{**before[0], "missing": "our console log"}, *before[1:]])
