#pragma once

#include "read/format.h"

// What the text and the JSON readers of Slurm and Kubernetes share.
namespace gpuwhy {

/// A job's state in full, from any of Slurm's spellings ("R", "OUT_OF_ME+", "CANCELLED by 5"); empty if it is none.
std::string slurm_state(std::string_view text);
bool is_job_id(std::string_view text);
/// The GPUs in a list of resources: "cpu=32,gres/gpu=4", "gpu:h100:8(S:0-1)".
std::optional<int> gpus_in(std::string_view resources);
/// Whether the text begins with one of the states of Slurm's nodes, in its long or short form.
bool is_node_state(std::string_view text);
/// Whether Slurm gives no job to a node in this state. One that is powered down to save energy is woken for a job.
bool is_out_of_service(std::string_view state);
/// Records that the nodes are out of service for the observation's time, if the state says so and that has a start.
void record_outage(Recorder& recorder, Observation where, std::string_view nodes, std::string_view state,
                   std::string_view reason, std::optional<int> gpus);
/// Adds a job or, for an id such as "12.batch", a step. False where the id or the state is not Slurm's.
bool record_slurm_job(Recorder& recorder, JobRecord job, std::string_view id, std::string_view state);
void record_pod(Recorder& recorder, Observation where, std::string_view name, std::string_view state);
/// Lets the signatures judge a node's state and the reason given for it, as "node state: STATE; reason: REASON".
void record_node_state(Classifier& classifier, Observation where, std::string_view nodes, std::string_view state,
                       std::string_view reason);
void record_gpu_offer(Recorder& recorder, const Observation& where, std::optional<int> capacity,
                      std::optional<int> allocatable);

}  // namespace gpuwhy
