# What the state of a Slurm job or a pod means, by "state_" and its name; why a job waits, by "waits_" and Slurm's
# reason; and what the readers find by themselves.
version: 1

defaults: {format: '', cleared_by: nothing, program: Slurm or Kubernetes}
signatures:
  - {id: state_timeout, cause: time_limit, means: 'The scheduler says that it ended as {state}.'}
  - {id: state_deadline, cause: time_limit, means: 'The scheduler says that it ended as {state}.'}
  - {id: state_deadlineexceeded, cause: time_limit, means: 'The pod ended as {state}.'}
  - {id: state_preempted, cause: preempted, means: 'The scheduler says that it ended as {state}.'}
  - {id: state_node_fail, cause: node_lost, witness: true, means: 'The scheduler says that it ended as {state}.'}
  - {id: state_boot_fail, cause: node_lost, witness: true, means: 'The scheduler says that it ended as {state}.'}
  - {id: state_out_of_memory, cause: host_oom, means: 'The scheduler says that it ended as {state}, which is host memory.'}
  - {id: state_oomkilled, cause: host_oom, means: 'A container was killed at its limit of host memory.'}
  - {id: state_evicted, role: symptom, cause: preempted, confidence: medium, means: The pod was evicted.}
  - {id: state_failed, role: echo, witness: true, means: 'The scheduler says that it ended as {state}.'}
  - {id: state_exited, role: echo, witness: true, means: 'The command exited with {how|an error}.'}
  - {id: state_signalled, role: echo, witness: true, tags: crashed, means: 'The command was ended by {how|a signal}.'}
  - {id: state_cancelled, role: echo, witness: true, means: 'It was cancelled, by a user or an operator.'}
  - {id: state_error, role: echo, witness: true, means: 'A container of pod {pod} exited with an error.'}
  - {id: state_crashloopbackoff, role: echo, witness: true, means: 'A container of pod {pod} keeps exiting.'}
  - {id: state_starterror, role: echo, means: 'A container of pod {pod} cannot start.'}
  - {id: state_runcontainererror, role: echo, means: 'A container of pod {pod} cannot start.'}
  - {id: state_restarting, role: echo, means: 'Pod {pod} keeps restarting.'}
  - {id: state_containercannotrun, role: echo, means: 'A container of pod {pod} cannot start.'}
  - {id: state_createcontainererror, role: echo, means: 'A container of pod {pod} cannot start.'}
  - {id: state_createcontainerconfigerror, role: echo, means: 'A container of pod {pod} cannot start.'}
  - {id: state_containerstatusunknown, role: echo, means: 'The kubelet lost track of pod {pod}.'}
  - {id: state_unexpectedadmissionerror, role: echo, means: 'The kubelet refused pod {pod}.'}
  - {id: state_imagepullbackoff, cause: launch_misconfigured, tags: image, confidence: medium, means: 'The image of pod {pod} cannot be pulled.'}
  - {id: state_errimagepull, cause: launch_misconfigured, tags: image, confidence: medium, means: 'The image of pod {pod} cannot be pulled.'}

  - {id: waits_reqnodenotavail, cause: queue_starvation, confidence: medium, means: 'The nodes that it needs are down, drained or reserved.'}
  - {id: waits_nodes, cause: queue_starvation, confidence: medium, means: 'The nodes that it needs are down, drained or reserved.'}
  - {id: waits_badconstraints, cause: launch_misconfigured, tags: request, means: No node meets its constraints.}
  - {id: waits_partitionconfig, cause: launch_misconfigured, tags: request, means: It asks for more than its partition has.}
  - {id: waits_partitiontimelimit, cause: launch_misconfigured, tags: request, means: It asks for more time than its partition allows.}
  - {id: waits_qosmaxgresperuser, cause: queue_starvation, confidence: medium, means: 'A limit on GPUs holds it back ({reason}).'}
  - {id: waits_qosgrpgres, cause: queue_starvation, confidence: medium, means: 'A limit on GPUs holds it back ({reason}).'}
  - {id: waits_assocgrpgres, cause: queue_starvation, confidence: medium, means: 'A limit on GPUs holds it back ({reason}).'}

  - {id: gpus_withheld, about: node, format: kubernetes, role: echo, means: 'The node offers {allocatable} of its {capacity} GPUs.'}
  - {id: dcgm_test_failed, about: node, program: dcgmi, role: echo, means: "DCGM's check[ of {test}] did not pass."}
  - {id: traceback_cut_off, program: Python, format: job_log, role: echo, cleared_by: progress, means: 'A traceback begins here, and its last line is missing[. It ends at {raised_at}].'}
  - {id: nccl_test, role: context, about: node, program: nccl-tests, format: nccl_tests}
