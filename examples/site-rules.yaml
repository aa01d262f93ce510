# A site's own rules: gpuwhy diagnose --rules examples/site-rules.yaml PATH...
version: 1

signatures:
  # A new signature. It takes precedence over the built-in ones.
  - id: scratch_lease_expired
    program: our storage client
    anchors: lease expired
    pattern: 'scratchfs: lease expired on (?P<server>\S+)'
    cause: storage_fault
    means: 'The lease on {server} expired.'
    match: 'scratchfs: lease expired on fs-03'
    no_match: 'dhclient: lease expired'

  # A change to a built-in signature gives only the keys that differ.
  - id: no_space
    owner: job

prefixes:
  # What our launcher puts before each line of a job. It takes precedence over the built-in prefixes.
  - id: launchpad
    program: our launcher
    form: '<<{host}/{rank} {level}>> '
    samples:
      - {line: '<<gpu-07/3 warn>> lease is short', host: gpu-07, rank: 3, level: warning, message: lease is short}

xids:
  # Policy: here, Xid 109 is the application's.
  - xid: 109
    class: xid_app_fault
