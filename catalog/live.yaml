# What gpuwhy sees when it looks at a live node. A record of the kind KIND is read as the signature seen_KIND, with its
# fields as captures; a state of NVML means live_nvml_STATE. docs/bundles.md describes the records.
version: 1

defaults: {about: node, format: '', program: gpuwhy, role: context}
signatures:
  - {id: seen_look}
  - {id: seen_question}
  - {id: seen_gap}
  - {id: seen_nvml}
  - {id: seen_services}
  - {id: seen_bus_gpu}
  - {id: seen_bus_switch}
  - {id: seen_disk}
  - {id: seen_remembered_gpu}
  - {id: seen_open_incident}

  - {id: live_nvml_hung, role: fault, cause: driver_hang, tags: needs_reboot, means: 'The call {call} had not returned after {hung} s.'}
  - id: live_nvml_stuck
    role: fault
    cause: driver_hang
    tags: needs_reboot
    means: 'An earlier probe[ (pid {worker})] is stuck in the driver and cannot be killed, so no other was started.'
  - {id: live_nvml_mismatch, role: fault, cause: driver_library_mismatch, means: NVML is of another version than the loaded kernel module.}
  - {id: live_gpu_unanswered, role: symptom, cause: driver_hang, severity: ticket, tags: slow, means: 'This GPU had not been read after {value} s. The driver was slow to start.'}
  - {id: live_gpu_hung, role: fault, cause: driver_hang, tags: needs_reboot, means: 'A call to the driver about this GPU had not returned after {value} s.'}

groups:
  # A node with one of these, at high confidence, may not take a job: `gpuwhy check`. A job cannot bring one about by
  # what it prints or by its own bugs, which is why faults_follow_gpu is not here.
  bars_jobs: [gpu_off_bus, gpu_init_failed, ecc_uncorrectable, memory_repair_failed, gpu_internal_error, gsp_timeout,
              driver_hang, driver_not_loaded, driver_library_mismatch, fabric_manager_down, nvlink_fault, nvswitch_fault,
              pcie_fault, repeated_resets, silent_corruption]
  # NVML would still show these, so they are over where it does not.
  shows_live: [gpu_off_bus, gpu_init_failed, ecc_uncorrectable, memory_repair_pending, memory_repair_failed, gsp_timeout,
               driver_hang, driver_not_loaded, driver_library_mismatch, fabric_manager_down]
  # A GPU that is well for the moment does not refute these.
  outlasts_reset: [faults_follow_gpu, repeated_resets, driver_regression, silent_corruption]
  # No reset mends these, so they stand though the GPU cannot be read.
  needs_new_card: [memory_repair_failed]
  # Normal in the first minutes after a boot.
  starts_late: [fabric_manager_down, driver_not_loaded]
  # Fabric Manager's log says more of these.
  fabric: [fabric_manager_down, nvswitch_fault, nvlink_fault]
  # Only minutes of samples show these.
  takes_time: [memory_leak, data_starvation, idle_allocation, straggler, collective_timeout, nccl_socket_fallback,
               ecc_degrading]
  # `gpuwhy run` warns of these while the command still runs.
  warn_early: [memory_leak, data_starvation, nan_loss, nccl_socket_fallback, gpudirect_disabled, thermal_throttle,
               power_fault]

# What a look could not read, by gap_ and its source.
checks:
  - {id: gap_nvml, layer: driver, missing: 'the GPUs[ of {nodes}]: {why}', command: nvidia-smi -q}
  - {id: gap_gpus, layer: driver, missing: 'some GPUs[ of {nodes}]: {why}', command: '{sudo} gpuwhy diagnose'}
  - {id: gap_kernel_log, layer: silicon, shows: in_kernel_log, missing: 'the kernel log[ of {nodes}]: {why}', command: '{sudo} gpuwhy diagnose'}
  - {id: gap_last_boot, layer: silicon, shows: in_kernel_log, missing: 'the kernel log of the last boot: {why}', command: sudo journalctl -k -b -1}
  - {id: gap_agent, layer: silicon, missing: 'the GPUs and the kernel log[ of {nodes}]: {why}'}
  - {id: gap_metrics, layer: silicon, missing: 'the series of the job: {why}'}
  - {id: gap_history, layer: silicon, missing: 'the history: {why}'}
  - {id: gap_holders, layer: scheduler, missing: 'who holds the GPUs: {why}', command: sudo fuser -v /dev/nvidia*}
  - {id: gap_host, layer: host, missing: 'the PCI bus, ports and processes: {why}'}
  - {id: gap_scheduler, layer: scheduler, missing: "the scheduler's record: {why}"}
  - {id: gap_job_log, layer: framework, missing: "the job's log: {why}"}

# What `gpuwhy collect --redact` hides besides the users and hosts that the evidence names. The group `value` is
# replaced, by the kind and a number that is the same for the same value.
redactions:
  - {kind: secret, pattern: '(?P<value>-----BEGIN [A-Z ]*PRIVATE KEY-----[^-]*(?:-----END [A-Z ]*PRIVATE KEY-----)?)'}
  - {kind: secret, pattern: '://(?P<value>[^/\s:"]*:[^/\s"]+)@'}
  - {kind: secret, pattern: '(?i)(?:[?&](?:sig|key|code|[\w-]*(?:signature|token|credential))=|hooks\.slack\.com/services/|/api/webhooks/)(?P<value>[^\s&"''\\]+)'}
  - {kind: secret, pattern: '(?i)\b(?:bearer|authorization\W{1,6}(?:basic|token)) +(?P<value>[\w.~+/=-]{8,})'}
  - {kind: secret, pattern: '(?i)\bcookie: *(?P<value>[^\r\n"\\]+)'}
  # The value of a key: in quotes, and then bare. A tokenizer's tokens and a parser's are no secrets.
  - kind: secret
    pattern: '(?i)(?:pass(?:word|wd|phrase)?|[_-]pwd|secret|token|(?:[_-]|account|access|api|private|secret|auth)key|credentials?|signature)(?:\\?["''])? ?[=:] ?\\?["''](?P<value>[^"''\\\r\n]+)'
    unless_after: &harmless '(?i)(?:(?:eos|bos|pad|unk|sep|cls|mask|unexpected|invalid|per|first|next|last)[_ ]token|(?:by|com|first|second|ward|sur)[_ ]?pass|(?:sort|cache|state|dict|text|label|metric|input|column|primary)_key)\W*$'
  - kind: secret
    pattern: '(?i)(?:pass(?:word|wd|phrase)?|[_-]pwd|secret|token|(?:[_-]|account|access|api|private|secret|auth)key|credentials?|signature)(?:\\?["''])? ?[=:] ?(?P<value>[^\s"''\\]*[a-z][^\s"''\\]*)'
    unless_after: *harmless
  - {kind: secret, pattern: '(?i)(?:--?[\w-]*(?:password|secret|token|key)|\bwandb login(?: --\w+)*|\blogin\b[^\r\n]{0,80} (?:-p|password)| -u \w+:|\bmysql\w*\b[^\r\n]{0,80} -p) ?(?P<value>[^\s"\\=-][^\s"\\]*)', unless_after: '(?i)(?:token|key|secret|password)$'}
  - {kind: secret, pattern: '"name": ?"\w*(?i:password|secret|token|key)\w*",\s*"value": ?"(?P<value>[^"]+)'}
  - {kind: secret, pattern: '\b(?P<value>(?:hf_|gh[pousr]_|github_pat_|glpat-|sk-|xox[abps]-|nvapi-)[\w-]{16,}|A[KS]IA[0-9A-Z]{16}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]+)'}
  - {kind: user, pattern: '\b(?P<value>[\w.+-]+@[\w-]+(?:\.[\w-]+)*\.[a-z]{2,})\b(?:$|[^:.\w-])'}
  - {kind: user, everywhere: true, pattern: '(?:/(?:home|users|Users)/|\bUserId=|\b(?:USER|LOGNAME|SLURM_JOB_USER)=|"user":"|logged in as:? |\blogin -u )(?P<value>[A-Za-z_][\w-]+(?:\.[A-Za-z]+)?)'}
  - {kind: host, everywhere: true, pattern: '(?:\b(?:BatchHost|HOSTNAME|MASTER_ADDR|AllocNode:Sid)=|"was_on":")(?P<value>[A-Za-z][\w-]+)'}
  - {kind: host, everywhere: true, pattern: '\b(?P<value>(?:ip|ec2)(?:-\d{1,3}){4})\b'}
  - {kind: address, pattern: '(?:^|[^\w.=-]|[^=]=)(?P<value>(?:(?:25[0-5]|2[0-4]\d|1?\d?\d)\.){3}(?:25[0-5]|2[0-4]\d|1?\d?\d))(?:$|[^\w.]|\.(?:$|\W))',
     unless_after: '(?i)(?:\bcu[a-z]*\d*|version|nccl|tensorrt|opencv[\w-]*|nvidia-[\w-]+)[\s:="''(-]*$'}
  - {kind: address, pattern: '(?i)(?:^|[^\w:])(?P<value>(?:[0-9a-f]{1,4}:){7}[0-9a-f]{1,4}|(?:[23][0-9a-f]{3}|f[cde][0-9a-f]{2})(?::[0-9a-f]{1,4}){0,5}::(?:[0-9a-f]{1,4}:){0,5}[0-9a-f]{1,4}|(?:[0-9a-f]{2}:){5}[0-9a-f]{2})(?:$|[^\w:])'}
