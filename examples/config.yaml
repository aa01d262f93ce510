# A site's config, for --config or GPUWHY_CONFIG. Every key but the version may be left out.
version: 1

# The zone of the clocks that print none, such as those of sacct and of most logs.
zone: '+00:00'

# The server that is asked when no PATH is given. Flags take precedence.
prometheus:
  url: https://prometheus.example.org:9090
  token_file: /etc/gpuwhy/prometheus.token  # Or user and password_file.
  ca_file: /etc/gpuwhy/ca.pem
  tenant: research
  tenant_header: X-Scope-OrgID
  timeout: 60  # Seconds for each query.

# For one GPU-hour. A model is matched by whole words of its name, and the longest match counts.
prices:
  currency: $
  default: 2.00
  models: {H100: 2.50, A100: 1.40, A100 SXM4 40GB: 1.10}

# Names that differ from the usual exporters'. docs/telemetry.md lists the roles and the fields.
labels:
  node: machine
  job: batch_id
metrics:
  - {field: utilisation, names: site_gpu_busy_ratio, scale: 100}
  - {field: memory_used, names: site_gpu_memory_bytes, where: {state: used}, unit: B}

# A number that the site's training code prints on its lines of progress.
log_measures:
  - {field: data_seconds, unit: ms, pattern: 'loader_ms=(?P<value>\d+)'}
