# Errors that no signature knows by their message. The kind of an exception may still say whose fault it is.
version: 1

shared:
  - &exception_anchors [Error, Exception]

# Those of the kind `exception` are also tried on the last line of any traceback, whatever anchors it holds.
defaults: {program: Python, role: symptom, tags: may_be_noise}
signatures:
  - id: exception_blames_gpu
    anchors: [xid, health check, unhealthy, hardware, ' ecc ', /dev/infiniband]
    pattern: '(?i)^[\w.]*(?:Error|Exception): .*(?:\bxid\b|/dev/infiniband|\becc\b|hardware (?:error|fault|failure)|(?:GPU|node|device).*(?:health check|unhealthy))'
    confidence: low
    tags: []
    means: The program blames the hardware. The node's own logs can tell whether it is right.
    match:
      - 'RuntimeError: GPU 3 failed pre-flight health check: XID errors detected on device'
      - "FileNotFoundError: [Errno 2] No such file or directory: '/dev/infiniband/uverbs0'"
      - 'RuntimeError: node n1 is unhealthy'
      - 'RuntimeError: hardware fault suspected on GPU 3'
      - 'RuntimeError: GPU 3 reports ECC errors'
  - id: gpu_denied
    anchors: [/dev/nvidia, CUDA is not available, CUDA not available]
    pattern: '^[\w.]*(?:Error|Exception): .*(?:/dev/nvidia|CUDA (?:is )?not available)'
    cause: gpu_not_visible
    confidence: low
    means: The job cannot open a GPU.
    match:
      - "PermissionError: [Errno 13] Permission denied: '/dev/nvidia0'"
      - 'AssertionError: CUDA is not available'
      - 'RuntimeError: CUDA not available'
  # These classes mean a mistake whatever words their message holds: KeyError: 'timeout'.
  - id: exception
    anchors: *exception_anchors
    pattern: '^(?:\[\w+\] *|E {2,})?(?:\w+\.)*(?:\w*(?:Key|Name|Attribute|Type|Index|Import|ModuleNotFound|Syntax|Indentation|Tab|ZeroDivision|NotImplemented|UnboundLocal|FileNotFound|FileExists|IsADirectory|NotADirectory|Recursion|Lookup|Overflow|Unicode\w*|Axis|Shape|Argument|Usage|Validation|Config\w*|Interpolation\w*|Pickling)Error|Misconfiguration\w*|Missing(?:Config|Mandatory)\w*|StopIteration)(?:: |\(["'']|:?$)'
    cause: script_error
    confidence: medium
    tags: [proved_by_traceback, may_be_noise]
    means: The program raised this exception.
    match:
      - "KeyError: 'segmentation'"
      - "TypeError: fit() got an unexpected keyword argument 'timeout'"
      - 'lightning_fabric.utilities.exceptions.MisconfigurationException: `train_dataloader` must be implemented'
    no_match: ['UserWarning: Error handling is on', 'Error: none']
  - id: request_refused
    kind: exception
    program: Requests, Hugging Face Hub and Boto, where a service answers that the request is wrong
    anchors: *exception_anchors
    pattern: '^[\w.]+: .*(?:\b40[0134] Client Error|HTTP Error 40[0134]|\((?:40[0134]|AccessDenied\w*|NoSuch\w+|Invalid\w+|ExpiredToken)\))|^[\w.]*(?:Repository|Entry|Revision)NotFoundError|^[\w.]*(?:GatedRepo|NoCredentials)Error'
    unless: '^(?:\w*Warning|WARNING|wandb|INFO):'
    cause: script_error
    confidence: medium
    means: A service refused the request for its name or its credentials.
    match:
      - 'requests.exceptions.HTTPError: 401 Client Error: Unauthorized for url: https://hub.example.org/m'
      - 'com.amazonaws.AmazonServiceException: An error occurred (AccessDenied) when calling the GetObject operation'
  - id: service_failed
    kind: exception
    program: Python's resolver, Requests, urllib, HTTPX, Boto, gRPC and the clients of object stores and databases
    anchors: [Error, Exception, gaierror, Could not resolve host, dial tcp]
    pattern: '^(?:curl: \(\d+\) |fatal: .*)Could not resolve host|^(?:Caused by: )?java\.net\.UnknownHostException|^Error: .*dial tcp.*(?:no such host|unreachable|i/o timeout|server misbehaving)|^[\w.]*(?:gaierror|NameResolutionError|ServiceUnavailable\w*|EndpointConnectionError|CommError|ProxyError|MaxRetryError|NewConnectionError|ChunkedEncodingError|IncompleteRead\w*|RemoteDisconnected|Throttling\w*|RateLimitError|APIConnectionError|APITimeoutError)\b|^(?:requests|urllib3?|httpx|httpcore|aiohttp|botocore)[\w.]*(?:Connect|Timeout|Protocol|SSL|Disconnected|URLError)\w*(?::|$)|^[\w.]+: .*(?:Name or service not known|Temporary failure in name resolution|Service Unavailable|Bad Gateway|Gateway Time-?out|Too Many Requests|\b50[0234] Server Error|HTTP Error (?:50[0234]|429)|\((?:50[0234]|429|SlowDown|InternalError)\)|HTTPS?ConnectionPool\(|StatusCode\.UNAVAILABLE|could not connect to server)'
    unless: '^(?:\w*Warning|WARNING|wandb|INFO):'
    extract: 'host=.(?P<server>[\w.-]+)|https?://(?P<server2>[\w.-]+)|resolve host: (?P<server3>[\w.-]+)'
    cause: service_unreachable
    confidence: medium
    means: 'A request[ to {server}] failed outside the job.'
    match:
      - 'botocore.exceptions.ClientError: An error occurred (503) when calling the GetObject operation: Service Unavailable'
      - 'botocore.exceptions.ThrottlingException: Rate exceeded'
      - 'socket.gaierror: [Errno -3] Temporary failure in name resolution'
      - "requests.exceptions.ConnectionError: HTTPSConnectionPool(host='hub.example.org', port=443): Max retries exceeded"
      - 'Error: pull model manifest: Get "https://hub.example.org/v2/m": dial tcp 10.0.0.9:443: i/o timeout'
      - 'curl: (6) Could not resolve host: data.example.org'
  - id: outside_failure
    kind: exception
    anchors: *exception_anchors
    pattern: '^(?:\[\w+\] *)?[\w.]*(?:Timeout|TimedOut|Connection|Network|Unavailable|DeadlineExceeded|Rpc|Internal)\w*(?:Error|Exception)?(?::|$)|^[\w.]*(?:Error|Exception): .*(?i:timed? ?out\b|deadline exceeded|\bconnect(?:ion)?\b|unreachable|unavailable|\bsocket\b|\bpeer\b|heartbeat|\bdied\b|\bkilled\b|\bsignal\b|\bhung\b|corrupt|checksum|(?:device|driver|link|gpu) (?:\w+ )?(?:lost|fail|error|reset|hang)|internal (?:error|assert)|\bINTERNAL:|\b(?:rdma|ibv|ucx|nvshmem|nixl|efa|infiniband)\b|Errno (?:5|11|12|16|24|110)\])'
    confidence: low
    means: 'This exception tells of a wait, a link or a device, which need not be the job''s fault[. It was raised at {raised_at}].'
    match:
      - 'RuntimeError: DeepEP error: timeout (dispatch CPU)'
      - 'TimeoutError'
      - 'Exception: the lease on the scratch volume timed out'
  - id: mistaken_use
    kind: exception
    program: Python, PyTorch, TensorFlow and JAX, on shapes, types, arguments and files
    anchors: *exception_anchors
    pattern: '^(?:\[\w+\] *|E {2,})?(?:\w+\.)*(?:\w*(?:Value|Assertion|Permission|JSONDecode|Parser|Scanner|LinAlg|NotFound|InvalidArgument|OutOfRange|AlreadyExists|Tracer\w*|Concretization\w*|Checkpoint)Error(?:: |\(["'']|:?$)|\w*(?:Error|Exception): .*(?i:\bexpect(?:s|ed)?\b|\b(?:must|should)\b|shapes?\b|\bsizes?\b|dtype|\bdim(?:s|ension\w*)?\b|\btensors?\b|scalar type|grad\b|gradient|backward|autograd|state_dict|argument|parameter|not (?:implemented|supported|allowed|installed|defined|a valid|a local|empty|found|set)|only support|unsupported|\brequires?\b|please (?:install|set|use|specify|pass|provide|check)|pip install|does(?: not|n.t) (?:exist|match|support|have|appear)|no such file|cannot be (?:opened|converted|cast)|c(?:ould not|an.?t|annot) find|\bno \w+ found|out of (?:range|bounds)|invalid (?:for|value|type|index|key|load key)|unknown (?:\w+ )?(?:name|type|option|model|key)|already (?:exists|been)|deterministic|deseriali[sz]|failed (?:reading zip|finding central)|\bversion\b|\bconfig))'
    unless: '^(?:requests|httpx|aiohttp)\.'  # What a service answered is no mistake of the job's.
    cause: script_error
    confidence: medium
    tags: [proved_by_traceback, may_be_noise]
    means: The program raised this exception.
    match:
      - 'AssertionError'
      - "RuntimeError: shape '[16, 64, 192]' is invalid for input of size 1228800"
      - "Exception: no checkpoint found at 'best.pt'"
  - id: python_exception
    kind: exception
    anchors: *exception_anchors
    pattern: '^(?:\[\w+\] *|E {2,})?(?:[a-zA-Z_]\w*\.)*(?:_?[A-Z]\w*(?:Error|Exception)(?:: |\(["'']|:?$)|Exception: )'
    confidence: low
    means: 'No rule knows this exception[, which was raised at {raised_at}].'
    match: ['RuntimeError: the ledger is closed', 'Exception: the ledger is closed']

  # The reader gives a line one of these by its level and by catalog/failure_words.yaml.
  - {id: fatal_line, kind: unknown_error, program: any, role: echo, tags: [], means: No rule knows this fatal error.}
  - {id: error_line, kind: unknown_error, program: any, role: echo, means: No rule knows this error.}
  - {id: suspicious_line, kind: unknown_error, program: any, format: '', role: echo, means: The log's last lines speak of a failure.}
  - {id: ordinary_work, kind: ordinary_work, program: any, format: '', role: context, keep: last, tags: []}
