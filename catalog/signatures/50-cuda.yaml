# Errors of CUDA and its libraries, in the words of any framework that passes them on.
version: 1

defaults:
  program: the CUDA runtime
  # The watchdog's "Rank" is global in the default process group, which is all that old versions name.
  extract: '\[(?:PG (?:ID )?0 [^\]]*)?Rank (?P<rank>\d+)\]'
signatures:
  - id: oom_of_garbage_size
    program: PyTorch
    anchors: more than 1EB
    role: echo
    means: The size is garbage, left by a collective that failed. Memory did not run out.
    match: CUDA out of memory. Tried to allocate more than 1EB memory.
  - id: torch_oom
    kind: gpu_oom
    program: PyTorch
    anchors: [CUDA out of memory, HIP out of memory]
    extract:
      - 'Tried to allocate (?P<wanted>[\d.]+ \w+)'
      - 'GPU (?P<device_index>\d+)(?: has a total capaci?ty of (?P<total>[\d.]+ \w+) of which (?P<free>[\d.]+ \w+)|; (?P<total2>[\d.]+ \w+) total capacity; (?P<allocated>[\d.]+ \w+) already allocated; (?P<free2>[\d.]+ \w+) free)'
      - '(?P<reserved>[\d.]+ \w+) reserved in total'
      - 'this process has (?P<own>[\d.]+ \w+)'
      - 'Process (?P<other_pid>\d+) has (?P<other_size>[\d.]+ \w+)'
      - '(?P<allocated>[\d.]+ \w+) is allocated by PyTorch'
      - '(?P<unused>[\d.]+ \w+) is reserved by PyTorch but unallocated'
    cause: cuda_oom
    means: 'An allocation[ of {wanted}] failed[ with {free} free of {total}].'
    match:
      - 'torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 6.14 GiB. GPU 0 has a total capacty of 44.42 GiB of which 6.03 GiB is free.'
      - 'torch.OutOfMemoryError: HIP out of memory. Tried to allocate 2.00 GiB.'
  - id: vllm_gpu_taken
    program: vLLM
    anchors: on startup is less than desired
    extract: '\((?P<free>[\d.]+)/(?P<total>[\d.]+) GiB\)'
    cause: cuda_oom
    tags: [other_process, serving_share]
    means: 'Before vLLM had loaded anything, only {free} of {total} GiB were free.'
    match: 'ValueError: Free memory on device (27.90/44.39 GiB) on startup is less than desired GPU memory utilization (0.92, 40.84 GiB).'
  - id: vllm_no_cache
    program: vLLM and SGLang
    anchors: [No available memory for the cache blocks, can be stored in KV cache, than the available KV cache memory, increase --mem-fraction-static]
    cause: cuda_oom
    tags: kv_cache
    means: The model leaves too little GPU memory for its KV cache.
    match:
      - 'ValueError: No available memory for the cache blocks. Try increasing `gpu_memory_utilization`'
      - "ValueError: The model's max seq len (32768) is larger than the maximum number of tokens that can be stored in KV cache (8192)."
      - 'ValueError: 16.00 GiB KV cache is needed, which is larger than the available KV cache memory (5.20 GiB).'
      - 'RuntimeError: Not enough memory. Please try to increase --mem-fraction-static.'
  - id: tensorflow_host_oom
    program: TensorFlow
    anchors: OOM when allocating
    pattern: 'device:CPU'
    cause: host_oom
    means: An allocation in host memory failed.
    match: 'OOM when allocating tensor with shape[9] and type float on /job:localhost/device:CPU:0 by allocator cpu'
  - id: gpu_oom
    program: CUDA, NCCL, XLA, TensorFlow, CuPy, Paddle, ONNX Runtime and others
    anchors: [out of memory, OUT_OF_MEMORY, OOM when allocating, ErrorMemoryAllocation, _ALLOC_FAILED, Failed to CUDA calloc, Failed to allocate request for, Failed to allocate memory for requested buffer, OutOfMemory]
    pattern: '(?i)(?:cuda|cudnn|cublas|nccl|triton|ggml)\b.{0,60}out of memory|out of memory.*(?:cuda|gpu|THC)|CUDA_ERROR_OUT_OF_MEMORY|OOM when allocating|cudaErrorMemoryAllocation|CU(?:BLAS|DNN)_STATUS_ALLOC_FAILED|Failed to CUDA calloc|RESOURCE.EXHAUSTED: (?:Out of memory|Failed to allocate)|Out of memory (?:while trying to allocate|allocating)|ran out of memory trying|Failed to allocate memory for requested buffer|(?:cuda|torch)\.OutOfMemory'
    cause: cuda_oom
    means: An allocation on the GPU failed.
    match:
      - "include/alloc.h:178 NCCL WARN Cuda failure 'out of memory'"
      - 'jaxlib.xla_extension.XlaRuntimeError: RESOURCE_EXHAUSTED: Out of memory while trying to allocate 8589934592 bytes.'
      - 'RuntimeError: CUDA error: out of memory'
      - 'failed to allocate 7.79G (8369733632 bytes) from device: CUDA_ERROR_OUT_OF_MEMORY'
      - 'OOM when allocating tensor with shape[64,512,512,64] and type float'
      - 'MemoryError: std::bad_alloc: CUDA error at: cuda_memory_resource.hpp:70: cudaErrorMemoryAllocation'
      - 'RuntimeError: CUDA error: CUBLAS_STATUS_ALLOC_FAILED when calling `cublasCreate(handle)`'
      - 'NCCL WARN Failed to CUDA calloc 10485760 bytes'
      - 'XlaRuntimeError: RESOURCE_EXHAUSTED: Failed to allocate request for 2.00GiB (2147483648B) on device ordinal 0'
      - 'Failed to allocate memory for requested buffer of size 1073741824'
      - 'cupy.cuda.memory.OutOfMemoryError: Out of memory allocating 8,000,000,000 bytes'
    no_match: 'Out of memory: Killed process 66120 (python)'

  - id: kernel_assertion
    anchors: Assertion `
    pattern: 'block: \[[\d,]+\], thread: \[[\d,]+\] Assertion `(?P<assertion>[^`]{1,100})'
    cause: device_assert
    cleared_by: nothing
    means: An assertion failed inside a GPU kernel.
    match: 'Indexing.cu:1146: indexSelectLargeIndex: block: [61,0,0], thread: [0,0,0] Assertion `srcIndex < srcSelectDimSize` failed.'
  - id: device_assert
    anchors: [device-side assert triggered, cudaErrorAssert, CUDA_ERROR_ASSERT]
    cause: device_assert
    tags: sticky
    means: A kernel asserted. The traceback shows where that was noticed, not where it happened.
    match:
      - 'RuntimeError: CUDA error: device-side assert triggered'
      - 'cupy_backends.cuda.api.runtime.CUDARuntimeError: cudaErrorAssert'
      - 'failed to synchronize the stop event: CUDA_ERROR_ASSERT'
  - id: sanitizer_access
    kind: sanitizer_error
    program: compute-sanitizer
    format: compute_sanitizer
    anchors: '========= '
    pattern: '^========= (?P<access>Invalid __\w+__ \w+ of size \d+|Out-of-range \w+|Illegal instruction|Misaligned \w+|Warp illegal \w+|Stack overflow)'
    cause: illegal_memory_access
    cleared_by: nothing
    means: 'compute-sanitizer caught the access: {access}.'
    match: '========= Invalid __global__ write of size 4 bytes'
  - id: sanitizer_place
    program: compute-sanitizer
    format: compute_sanitizer
    anchors: '========= '
    pattern: '^=========\s+at (?:0x\w+ in (?:(?P<place>\S+:\d+):)?(?P<kernel>.+)|(?P<kernel2>.+?)\+0x\w+(?: in (?P<place2>\S+:\d+))?$)'
    follows: sanitizer_error
    within: 2
    cause: illegal_memory_access
    confidence: high
    cleared_by: nothing
    tags: located
    means: 'The access is in {kernel}[, at {place}].'
    match: ['=========     at scatter(float *, int)+0x70 in /src/scatter.cu:14', '=========     at 0x70 in /src/scatter.cu:14:scatter(float *, int)']
  - id: sanitizer_race
    program: compute-sanitizer
    format: compute_sanitizer
    anchors: '========= '
    pattern: '^========= (?:(?:Error|ERROR): (?:Race reported|Potential \w+ hazard)|Uninitialized __global__|Barrier error)'
    cause: illegal_memory_access
    confidence: medium
    cleared_by: nothing
    means: compute-sanitizer found a race, or a read of memory that was never written.
    match: '========= Error: Race reported between Write access at sum()+0x250 in sum.cu:22'
  - id: sanitizer_target_died
    program: compute-sanitizer
    anchors: "process didn't terminate successfully"
    role: echo
    means: The program did not end normally under compute-sanitizer.
    match: "========= Error: process didn't terminate successfully"
  - id: sanitizer_clean
    program: compute-sanitizer
    format: compute_sanitizer
    role: context
    anchors: 'ERROR SUMMARY: 0 errors'
    match: '========= ERROR SUMMARY: 0 errors'
  - id: sanitizer_errors
    program: compute-sanitizer
    format: compute_sanitizer
    anchors: 'ERROR SUMMARY: '
    pattern: 'ERROR SUMMARY: [1-9]'
    role: echo
    cleared_by: nothing
    means: compute-sanitizer found errors.
    match: '========= ERROR SUMMARY: 2 errors'
  - id: illegal_access
    anchors: [illegal memory access, misaligned address, illegal instruction was, ILLEGAL_ADDRESS, ErrorIllegalAddress, ILLEGAL_INSTRUCTION, MISALIGNED_ADDRESS, invalid program counter, hardware stack error, not supported on global/shared address]
    cause: illegal_memory_access
    confidence: medium
    tags: sticky
    means: A kernel used a bad address or instruction. The traceback shows where that was noticed.
    match:
      - 'RuntimeError: CUDA error: an illegal memory access was encountered'
      - 'RuntimeError: CUDA error: misaligned address'
      - 'RuntimeError: CUDA error: an illegal instruction was encountered'
      - 'failed to synchronize the stop event: CUDA_ERROR_ILLEGAL_ADDRESS'
      - 'cupy_backends.cuda.api.runtime.CUDARuntimeError: cudaErrorIllegalAddress'
      - 'failed to synchronize the stop event: CUDA_ERROR_ILLEGAL_INSTRUCTION'
      - 'failed to synchronize the stop event: CUDA_ERROR_MISALIGNED_ADDRESS'
      - 'RuntimeError: CUDA error: invalid program counter'
      - 'RuntimeError: CUDA error: hardware stack error'
      - 'RuntimeError: CUDA error: operation not supported on global/shared address space'
  - id: ecc_in_job
    anchors: [uncorrectable ECC error, ECC_UNCORRECTABLE, ErrorECCUncorrectable]
    cause: ecc_uncorrectable
    tags: [outputs_suspect, sticky]
    means: CUDA reports an uncorrectable ECC error.
    match:
      - 'RuntimeError: CUDA error: uncorrectable ECC error encountered'
      - 'failed to synchronize the stop event: CUDA_ERROR_ECC_UNCORRECTABLE'
      - 'cupy_backends.cuda.api.runtime.CUDARuntimeError: cudaErrorECCUncorrectable'
  - id: nvlink_in_job
    anchors: [uncorrectable NVLink error, NVLINK_UNCORRECTABLE, ErrorNvlinkUncorrectable]
    cause: nvlink_fault
    tags: sticky
    means: CUDA reports an uncorrectable NVLink error.
    match:
      - 'RuntimeError: CUDA error: uncorrectable NVLink error detected during the execution'
      - 'failed to synchronize the stop event: CUDA_ERROR_NVLINK_UNCORRECTABLE'
      - 'cupy_backends.cuda.api.runtime.CUDARuntimeError: cudaErrorNvlinkUncorrectable'
  - id: peer_access_failed
    anchors: [peer GPU memory over nvlink, CUDA_ERROR_CONTAINED]
    role: symptom
    cause: nvlink_fault
    owner: unknown
    confidence: low
    severity: ticket
    tags: unsure
    means: 'An access to another GPU failed: a bad link, or a peer that died first.'
    match:
      - 'CUDA error: Invalid access of peer GPU memory over nvlink or a hardware error'
      - 'failed to synchronize the stop event: CUDA_ERROR_CONTAINED'

  - {id: libcuda_version, program: TensorFlow, role: context, anchors: 'libcuda reported version is', pattern: 'is: (?P<library>\d+\.\d+)', match: 'libcuda reported version is: 384.111.0'}
  - {id: module_version, program: TensorFlow, role: context, anchors: 'kernel reported version is', pattern: 'is: (?P<module>\d+\.\d+)', follows: libcuda_version, within: 8, match: 'kernel reported version is: 384.90.0'}
  - id: fabric_not_ready
    anchors: [system not yet initialized, SYSTEM_NOT_READY, ErrorSystemNotReady, 'error 802', 'Error 802', returned 802]
    cause: fabric_manager_down
    cleared_by: nothing
    means: CUDA's error 802 means that the NVSwitch fabric is not set up.
    match:
      - 'Unexpected error from cudaGetDeviceCount(). Error 802: system not yet initialized'
      - 'failed call to cuInit: CUDA_ERROR_SYSTEM_NOT_READY'
      - 'cupy_backends.cuda.api.runtime.CUDARuntimeError: cudaErrorSystemNotReady'
      - 'cuInit failed with error 802'
      - 'cudaGetDeviceCount returned 802'
  - id: cuda_driver_mismatch
    anchors: [cuda driver combination, forward compatibility was attempted, SYSTEM_DRIVER_MISMATCH, COMPAT_NOT_SUPPORTED, does not match DSO version]
    cause: driver_library_mismatch
    tags: compat
    cleared_by: nothing
    means: The libcuda that was loaded does not fit the kernel module.
    match:
      - 'Error 803: system has unsupported display driver / cuda driver combination'
      - 'Error 804: forward compatibility was attempted on non supported HW'
      - 'failed call to cuInit: CUDA_ERROR_SYSTEM_DRIVER_MISMATCH'
      - 'failed call to cuInit: CUDA_ERROR_COMPAT_NOT_SUPPORTED_ON_DEVICE'
      - 'kernel version 535.104.5 does not match DSO version 535.129.3 -- cannot find working devices in this configuration'
  - id: driver_too_old
    anchors: [driver on your system is too old, driver version is insufficient, INSUFFICIENT_DRIVER, ErrorInsufficientDriver, with an unsupported toolchain, UNSUPPORTED_PTX_VERSION, requires a newer CUDA driver, built for NVIDIA Driver Release]
    cause: driver_too_old
    cleared_by: nothing
    means: The job's CUDA needs a newer driver.
    match:
      - 'RuntimeError: The NVIDIA driver on your system is too old (found version 11040).'
      - 'CUDA driver version is insufficient for CUDA runtime version'
      - 'cuInit failed: CUDA_ERROR_INSUFFICIENT_DRIVER'
      - 'cupy_backends.cuda.api.runtime.CUDARuntimeError: cudaErrorInsufficientDriver'
      - 'RuntimeError: CUDA error: the provided PTX was compiled with an unsupported toolchain.'
      - 'Call to cuLinkAddData results in CUDA_ERROR_UNSUPPORTED_PTX_VERSION'
      - 'RuntimeError: CUDA error: API call requires a newer CUDA driver'
      - 'ERROR: This container was built for NVIDIA Driver Release 545.23 or later, but'
  - id: no_kernel_image
    program: CUDA, PyTorch, Triton, vLLM and FlashAttention
    anchors: [no kernel image is available, NO_BINARY_FOR_GPU, NoKernelImageForDevice, not compatible with the current PyTorch, Unsupported gpu architecture, only supports Ampere GPUs, GPUs with compute capability of at least, for option 'gpu-name', invalid device function, ARCH_MISMATCH, no longer supports this GPU, is not supported for the current GPU, too old to be supported by the triton, invalid value for --gpu-architecture, not supported in this architecture, requires .target sm_]
    extract: '\b(?P<arch>(?:sm|compute)_\d+a?)\b'
    cause: unsupported_gpu_arch
    means: The code was not built for this GPU.
    match:
      - 'RuntimeError: CUDA error: no kernel image is available for execution on the device'
      - 'NVIDIA GeForce RTX 5090 with CUDA capability sm_120 is not compatible with the current PyTorch installation.'
      - 'Failed to load in-memory CUBIN: CUDA_ERROR_NO_BINARY_FOR_GPU'
      - 'cupy_backends.cuda.api.runtime.CUDARuntimeError: cudaErrorNoKernelImageForDevice'
      - "nvcc fatal   : Unsupported gpu architecture 'compute_120'"
      - 'RuntimeError: FlashAttention only supports Ampere GPUs or newer.'
      - 'ValueError: Bfloat16 is only supported on GPUs with compute capability of at least 8.0.'
      - "ptxas fatal   : Value 'sm_120' is not defined for option 'gpu-name'"
      - 'RuntimeError: CUDA error: invalid device function'
      - 'RuntimeError: cuDNN error: CUDNN_STATUS_ARCH_MISMATCH'
      - 'PyTorch no longer supports this GPU because it is too old.'
      - 'ValueError: The quantization method awq is not supported for the current GPU. Minimum capability: 75.'
      - 'RuntimeError: Found Tesla P100 which is too old to be supported by the triton GPU compiler'
      - 'nvrtc: error: invalid value for --gpu-architecture (-arch)'
      - 'ValueError: type fp8e4nv not supported in this architecture.'
      - "ptxas /tmp/kernel.ptx, line 90; error   : Feature '.bf16' requires .target sm_80 or higher"
  - id: kernel_image_invalid
    anchors: [device kernel image is invalid, CUDA_ERROR_INVALID_IMAGE]
    cause: driver_too_old
    confidence: medium
    means: The driver refuses a compiled kernel, as it does one that a newer toolkit built.
    match:
      - 'RuntimeError: Triton Error [CUDA]: device kernel image is invalid'
      - 'cupy_backends.cuda.api.driver.CUDADriverError: CUDA_ERROR_INVALID_IMAGE'
  - id: no_driver_in_job
    program: PyTorch and TensorFlow
    anchors: [Found no NVIDIA driver, 'libcuda.so.1: cannot open', kernel driver does not appear to be running, CUDA driver is a stub library]
    role: symptom
    cause: gpu_not_visible
    confidence: low
    means: 'The job finds no NVIDIA driver: the host has none, or the container was not given it.'
    match:
      - 'RuntimeError: Found no NVIDIA driver on your system.'
      - 'ImportError: libcuda.so.1: cannot open shared object file: No such file or directory'
      - 'kernel driver does not appear to be running on this host (n1): /proc/driver/nvidia/version does not exist'
      - 'RuntimeError: CUDA error: CUDA driver is a stub library'
  - id: no_gpu_in_job
    anchors: [No CUDA GPUs are available, no CUDA-capable device, CUDA_ERROR_NO_DEVICE, cudaErrorNoDevice, no GPUs found, No supported gpu backend found, No visible GPU devices, torch.cuda.is_available() is False, Failed to infer device type, 'But your machine only has: []']
    role: symptom
    cause: gpu_not_visible
    confidence: medium
    means: CUDA finds no GPU.
    match:
      - 'RuntimeError: No CUDA GPUs are available'
      - 'failed call to cuInit: CUDA_ERROR_NO_DEVICE: no CUDA-capable device is detected'
      - 'cupy_backends.cuda.api.runtime.CUDARuntimeError: cudaErrorNoDevice'
      - 'ValueError: ProcessGroupNCCL is only supported with GPUs, no GPUs found!'
      - 'MisconfigurationException: No supported gpu backend found!'
      - "RuntimeError: Unable to initialize backend 'cuda': FAILED_PRECONDITION: No visible GPU devices."
      - 'RuntimeError: Attempting to deserialize object on a CUDA device but torch.cuda.is_available() is False.'
      - 'RuntimeError: Failed to infer device type'
      - 'But your machine only has: []'
  - id: nvml_warning
    program: PyTorch
    anchors: "Can't initialize NVML"
    role: symptom
    cause: gpu_not_visible
    confidence: low
    tags: may_be_noise
    means: PyTorch cannot reach the driver.
    match: "torch/cuda/__init__.py:546: UserWarning: Can't initialize NVML"
  - id: bad_device_ordinal
    anchors: [invalid device ordinal, CUDA_ERROR_INVALID_DEVICE, device >= 0 && device <, Invalid device id, But your machine only has]
    cause: launch_misconfigured
    means: A process asked for a GPU that it does not have.
    match:
      - 'RuntimeError: CUDA error: invalid device ordinal'
      - 'failed call to cuDeviceGet: CUDA_ERROR_INVALID_DEVICE'
      - 'RuntimeError: device >= 0 && device < num_gpus INTERNAL ASSERT FAILED'
      - 'AssertionError: Invalid device id'
      - 'But your machine only has: [0, 1]'
  - id: library_not_loaded
    program: the dynamic loader, for any framework
    anchors: [cannot open shared object, undefined symbol, Could not load library, Could not load dynamic library, not found (required by, not defined in file, Unable to load any of, not found in the system path, is not found or cannot be loaded]
    pattern: '(?P<library>lib(?:cu|nv|nccl|torch_cuda|c10_cuda)[\w.+-]*\.so[\d.]*\d|lib(?:cu|nv|nccl|torch_cuda|c10_cuda)\w*\.so|\w*(?:cuda|flash_attn|transformer_engine|vllm/_C)[\w.-]*\.so)'
    unless: 'NCCL INFO|libnccl-|libcufile|libcupti|Failed to load image Python'
    cause: cuda_library_error
    means: 'The library {library} is missing or does not fit the others.'
    match:
      - 'ImportError: libcudnn.so.9: cannot open shared object file: No such file or directory'
      - 'ImportError: /venv/lib/libcusparse.so.12: undefined symbol: __nvJitLinkAddData_12_1, version libnvJitLink.so.12'
      - 'Could not load library libcudnn_cnn_infer.so.8.'
      - "Could not load dynamic library 'libcudart.so.11.0'"
      - "ImportError: /lib/libc.so.6: version `GLIBC_2.32' not found (required by /venv/lib/flash_attn_2_cuda.so)"
      - 'OSError: /venv/lib/libcublas.so.11: symbol cublasLtGetStatusString version libcublasLt.so.11 not defined in file libcublasLt.so.11'
      - 'Unable to load any of {libcudnn_ops.so.9.1.0, libcudnn_ops.so.9, libcudnn_ops.so}'
      - 'ValueError: libcublas.so.*[0-9] not found in the system path'
      - 'RuntimeError: Library libcublas.so.12 is not found or cannot be loaded'
  - id: library_version
    program: PyTorch, TensorFlow, JAX and DeepSpeed
    anchors: [cuDNN version incompatibility, Loaded runtime CuDNN library, mismatches the version that was used to compile, does not match the version torch was compiled, compiled with different CUDA, SUBLIBRARY_, Outdated cu, Torch not compiled with CUDA, libdevice not found, CUDA Setup failed, CUDA_HOME does not exist, CUDA_HOME environment variable is not set, Mismatched NCCL version, Unable to load cu, Cannot dlopen some GPU libraries]
    cause: cuda_library_error
    means: The job's CUDA libraries are missing or do not fit each other.
    match:
      - 'RuntimeError: cuDNN version incompatibility: PyTorch was compiled against (8, 9, 2) but found runtime version (8, 5, 0).'
      - 'Loaded runtime CuDNN library: 8.1.0 but source was compiled with: 8.6.0.'
      - 'The detected CUDA version (11.8) mismatches the version that was used to compile PyTorch (12.1).'
      - 'Installed CUDA version 11.8 does not match the version torch was compiled with 12.1'
      - 'RuntimeError: Detected that PyTorch and torchvision were compiled with different CUDA major versions.'
      - 'RuntimeError: cuDNN error: CUDNN_STATUS_SUBLIBRARY_VERSION_MISMATCH'
      - 'Outdated cuDNN installation found.'
      - 'AssertionError: Torch not compiled with CUDA enabled'
      - 'libdevice not found at ./libdevice.10.bc'
      - 'CUDA Setup failed despite GPU being available.'
      - 'MissingCUDAException: CUDA_HOME does not exist, unable to compile CUDA op(s)'
      - 'OSError: CUDA_HOME environment variable is not set. Please set it to your CUDA install root.'
      - 'NCCL WARN Mismatched NCCL version detected : rank 1 version 22105 rank 0 version 22703'
      - 'RuntimeError: Unable to load cuSPARSE. Is it installed?'
      - 'Cannot dlopen some GPU libraries. Please make sure the missing libraries mentioned above are installed properly'
  - id: library_failed
    program: cuBLAS, cuDNN, cuFFT, cuSOLVER and cuSPARSE
    anchors: [CUBLAS_STATUS_, CUDNN_STATUS_, CUSOLVER_STATUS_, CUSPARSE_STATUS_, 'cuFFT error', unable to find an engine, Unable to find a valid cuDNN, DNN library initialization failed, Failed to get convolution algorithm, DNN library is not found]
    unless: 'Warning|_SUCCESS'
    role: symptom
    cause: cuda_library_error
    confidence: low
    tags: may_hide
    means: A CUDA library call failed. This often follows an earlier assert, or a full GPU.
    match:
      - 'RuntimeError: CUDA error: CUBLAS_STATUS_NOT_INITIALIZED when calling `cublasCreate(handle)`'
      - 'RuntimeError: cuDNN error: CUDNN_STATUS_EXECUTION_FAILED'
      - 'RuntimeError: cusolver error: CUSOLVER_STATUS_INTERNAL_ERROR, when calling `cusolverDnCreate(handle)`'
      - 'cupy_backends.cuda.libs.cusparse.CuSparseError: CUSPARSE_STATUS_INTERNAL_ERROR'
      - 'RuntimeError: cuFFT error: CUFFT_INTERNAL_ERROR'
      - 'RuntimeError: GET was unable to find an engine to execute this computation'
      - 'RuntimeError: Unable to find a valid cuDNN algorithm to run convolution'
      - 'XlaRuntimeError: FAILED_PRECONDITION: DNN library initialization failed. Look at the errors above for more details.'
      - 'Failed to get convolution algorithm. This is probably because cuDNN failed to initialize'
      - 'DNN library is not found.'
  - id: launch_failure
    anchors: [unspecified launch failure, LAUNCH_FAILED, ErrorLaunchFailure, launch timed out and was terminated]
    role: symptom
    confidence: low
    tags: sticky
    means: A GPU kernel died, in a way that either the job or the GPU can cause.
    match:
      - 'RuntimeError: CUDA error: unspecified launch failure'
      - 'failed to synchronize the stop event: CUDA_ERROR_LAUNCH_FAILED'
      - 'cupy_backends.cuda.api.runtime.CUDARuntimeError: cudaErrorLaunchFailure'
      - 'RuntimeError: CUDA error: the launch timed out and was terminated'
  - id: bad_launch
    anchors: [invalid configuration argument, too many resources requested for launch, Cannot re-initialize CUDA in forked, when stream is capturing]
    cause: script_error
    means: The program called CUDA wrongly.
    match:
      - 'RuntimeError: CUDA error: invalid configuration argument'
      - 'RuntimeError: CUDA error: too many resources requested for launch'
      - 'RuntimeError: Cannot re-initialize CUDA in forked subprocess.'
      - 'RuntimeError: CUDA error: operation not permitted when stream is capturing'
  - id: cuda_unavailable
    anchors: [busy or unavailable, CUDA_ERROR_DEVICE_UNAVAILABLE, cudaErrorDevicesUnavailable]
    role: symptom
    confidence: low
    tags: [may_be_noise, no_work]
    means: CUDA could not use the GPU, which another process may have had to itself.
    match:
      - 'RuntimeError: CUDA error: CUDA-capable device(s) is/are busy or unavailable'
      - 'failed call to cuDevicePrimaryCtxRetain: CUDA_ERROR_DEVICE_UNAVAILABLE'
      - 'cupy_backends.cuda.api.runtime.CUDARuntimeError: cudaErrorDevicesUnavailable'
  - id: p2p_refused
    program: NCCL and the CUDA runtime
    anchors: [P2P is disabled between NVLINK, peer access is not supported, failed to peer with device, peer mapping resources exhausted]
    unless: NCCL INFO
    cause: p2p_misconfigured
    confidence: medium
    means: Two GPUs cannot reach each other directly.
    match:
      - 'NCCL WARN P2P is disabled between NVLINK connected GPUs 1 and 0.'
      - "NCCL WARN Cuda failure 217 'peer access is not supported between these two devices'"
      - 'NCCL WARN failed to peer with device 1(=25000): 101 invalid device'
      - 'RuntimeError: CUDA error: peer mapping resources exhausted'
  - id: cuda_error
    anchors: [CUDA error, Cuda failure, CUDA failure, CUDA unknown error, CUDA_ERROR_, CUDA driver initialization failed, cuda runtime error, CUDA driver error, cudaGetDeviceCount(), CUDARuntimeError, cublas runtime error, 'Triton Error [CUDA]', Cuda error, cudaError]
    unless: 'cudaError_t|no error|cudaSuccess|NCCL INFO'
    role: symptom
    confidence: low
    tags: may_be_noise
    means: CUDA reports an error that does not say whose fault it is.
    match:
      - 'RuntimeError: CUDA error: unknown error'
      - "NCCL WARN Cuda failure 'invalid argument'"
      - 'CUDA failure 999: unknown error ; GPU=0 ; hostname=n1'
      - 'RuntimeError: CUDA unknown error - this may be due to an incorrectly set up environment'
      - 'failed call to cuInit: CUDA_ERROR_UNKNOWN: unknown error'
      - 'RuntimeError: CUDA driver initialization failed, you might not have a CUDA gpu.'
      - 'RuntimeError: cuda runtime error (999) : unknown error at THCGeneral.cpp:47'
      - 'RuntimeError: CUDA driver error: invalid argument'
      - 'RuntimeError: Unexpected error from cudaGetDeviceCount(). Did you run some cuda functions before calling NumCudaDevices()?'
      - 'cupy_backends.cuda.api.runtime.CUDARuntimeError: cudaErrorUnknown: unknown error'
      - 'RuntimeError: cublas runtime error : the GPU program failed to execute at THCBlas.cu:450'
      - 'RuntimeError: Triton Error [CUDA]: invalid argument'
      - "Failed: Cuda error custom_all_reduce.cuh:453 'invalid argument'"
