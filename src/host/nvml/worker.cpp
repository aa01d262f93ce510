#include "host/nvml/worker.h"

#include <dlfcn.h>
#include <malloc.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <cmath>
#include <condition_variable>
#include <csignal>
#include <deque>
#include <mutex>
#include <thread>

#include "host/daemon.h"
#include "host/nvml/gpu_reader.h"

namespace gpuwhy::nvml {
namespace {

constexpr unsigned kMostGpus = 64;
constexpr double kLongestNap = 1.2;
constexpr double kShortNap = 0.25;  // While a call is under way.

/// There is a thread for each GPU, so that one that hangs holds no other back. While the driver is quick, one of them
/// does a whole round, which costs far less than waking all. The main thread makes no call: it keeps watch.
class Worker {
 public:
  explicit Worker(double deadline) : deadline_(deadline) {}

  void start(const std::vector<std::string>& libraries) {
    void* library = nullptr;
    std::string path;
    for (auto next = libraries.begin(); library == nullptr && next != libraries.end(); ++next)
      library = ::dlopen((path = *next).c_str(), RTLD_LAZY | RTLD_LOCAL);
    if (library == nullptr) return send(Record{"nvml"}.set("state", "missing").set("error", ::dlerror()));
    std::thread([this, library, path, &caller = starter_.emplace(library)] { open(library, path, caller); }).detach();
  }

  void ask(char request) {
    const std::lock_guard lock(mutex_);
    if (request == kFollowEvents) {
      follows_events_ = true;
      return;
    }
    ++round_;
    if (request == kReadHealth) health_round_ = round_;
    std::exchange(was_quick_, false) ? asked_.notify_one() : asked_.notify_all();
    asked_at_ = steady_seconds();
  }

  /// Reports the calls that are past the deadline. Returns whether any is under way.
  bool keep_watch() {
    const std::lock_guard lock(mutex_);
    const auto overdue = [&](const Caller& caller, Record record) {
      const char* call = caller.pending();
      // GPUs that are not in persistence mode start one after another, each in a few seconds.
      const double seconds = steady_seconds() - std::max(caller.since(), last_attached_);
      if (call != nullptr && seconds >= deadline_) send(record.set(Field::hung, std::ceil(seconds)).set("call", call));
      return call != nullptr;
    };
    bool busy = starter_ && overdue(*starter_, Record{"nvml"}.set("state", "hung"));
    for (const Gpu& gpu : gpus_) busy = overdue(gpu.caller, gpu.names) || busy;
    return busy;
  }

 private:
  struct Gpu {
    Gpu(void* library, unsigned index) : caller(library), reader(caller, index) { names.set("index", index); }
    Caller caller;
    GpuReader reader;
    Record names{"gpu"};
    Device device = nullptr;
    std::uint64_t round = 0;
    bool busy = false;
  };

  void send(Record record) {
    record.fields.emplace(record.fields.begin(), Record().set("time", epoch_seconds()).fields.front());
    const std::string line = to_line(record);
    const std::lock_guard lock(writing_);
    write_all(kWorkerSocket, line);
  }

  void open(void* library, const std::string& path, Caller& caller) {
    unsigned count = 0;
    int status = caller("nvmlInit_v2");
    if (status == kSuccess) status = caller("nvmlDeviceGetCount_v2", &count);
    Record record = Record{"nvml"}.set("library", path);
    if (status != kSuccess) {
      const char* state = status == kNoDriver ? "no_driver" : (status == kMismatch ? "mismatch" : "failed");
      return send(record.set("state", state).set("error", caller.words_for(status)));
    }
    std::array<char, 81> version{};
    caller("nvmlSystemGetDriverVersion", version.data(), static_cast<unsigned>(version.size() - 1));
    count = std::min(count, kMostGpus);
    send(record.set("state", "ready").set("driver", version.data()).set("count", count));
    const std::lock_guard lock(mutex_);
    for (unsigned index = 0; index < count; ++index) {
      gpus_.emplace_back(library, index);
      std::thread([this, library] { serve(library); }).detach();
    }
  }

  [[noreturn]] void serve(void* library) {
    constexpr double kQuick = 0.1;
    const auto is_due = [&](const Gpu& gpu) { return !gpu.busy && gpu.round < round_; };
    for (std::unique_lock lock(mutex_);;) {
      asked_.wait(lock, [&] { return std::ranges::any_of(gpus_, is_due); });
      Gpu& gpu = *std::ranges::find_if(gpus_, is_due);
      const bool health = health_round_ > std::exchange(gpu.round, round_) || gpu.device == nullptr;
      gpu.busy = true;
      lock.unlock();
      if (gpu.device != nullptr || attach(library, gpu)) {
        Record record = health ? gpu.names : Record{"gpu"}.set("index", gpu.names.text("index"));
        send(std::move(record.update(gpu.reader.read(health))));
      }
      lock.lock();
      gpu.busy = false;
      was_quick_ = steady_seconds() - asked_at_ < kQuick &&
                   std::ranges::all_of(gpus_, [&](const Gpu& other) { return !other.busy && other.round == round_; });
    }
  }

  bool attach(void* library, Gpu& gpu) {
    Record names = gpu.reader.attach();
    const std::lock_guard lock(mutex_);
    gpu.device = gpu.reader.device();
    if (gpu.device == nullptr) {
      send(names.set(Field::health, 1));
      return false;
    }
    gpu.names = std::move(names);
    last_attached_ = steady_seconds();
    if (follows_events_) std::thread([this, library, &gpu] { follow(library, gpu); }).detach();
    return true;
  }

  void follow(void* library, const Gpu& gpu) {
    constexpr unsigned kWaitMs = 60'000;
    Caller caller(library);
    std::uint64_t supported = 0;
    Handle set = nullptr;
    // One type that the GPU does not support would void the whole request.
    if (caller("nvmlDeviceGetSupportedEventTypes", gpu.device, &supported) != kSuccess ||
        caller("nvmlEventSetCreate", &set) != kSuccess ||
        caller("nvmlDeviceRegisterEvents", gpu.device, supported & (kXidEvent | kHealthEvents), set) != kSuccess)
      return;
    for (;;) {
      Event event{};
      int status = caller("nvmlEventSetWait_v2", set, &event, kWaitMs);
      if (status == kNoFunction) status = caller("nvmlEventSetWait", set, &event, kWaitMs);
      if (status != kSuccess) {
        sleep_for(1);  // The wait may return at once, as it does for a lost GPU.
      } else if (event.device == gpu.device) {
        Record record = Record{"nvml_event"}.update(gpu.names);
        send(event.type == kXidEvent ? record.set("xid", static_cast<double>(event.data)) : record);
      }
    }
  }

  const double deadline_;
  std::optional<Caller> starter_;
  std::mutex writing_;
  std::mutex mutex_;
  std::condition_variable asked_;
  std::deque<Gpu> gpus_;
  std::uint64_t round_ = 0;
  std::uint64_t health_round_ = 0;
  double last_attached_ = 0;
  double asked_at_ = 0;
  bool was_quick_ = false;
  bool follows_events_ = false;
};

}  // namespace

void work(const std::vector<std::string>& arguments) {
  ::prctl(PR_SET_NAME, kWorkerName);
  ::mallopt(M_ARENA_MAX, 1);
  for (const int signal : {SIGPIPE, SIGINT, SIGQUIT, SIGHUP, SIGUSR1, SIGUSR2}) std::signal(signal, SIG_IGN);
  close_descriptors_above(kWorkerSocket);
  if (arguments.size() < 2) ::_exit(2);
  Daemon::forget_start_up();
  Worker worker(leading_number(arguments.front()).value_or(0));
  worker.start({arguments.begin() + 1, arguments.end()});
  for (bool busy = false;;) {
    std::string requests;
    const bool ended =
        wait_to_read(kWorkerSocket, busy ? kShortNap : kLongestNap) && !read_some(kWorkerSocket, requests);
    busy = worker.keep_watch();
    // A kill that stays pending is how a later gpuwhy knows that this one is stuck.
    if (ended && busy) ::kill(::getpid(), SIGKILL);
    if (ended) ::_exit(0);
    for (const char request : requests) worker.ask(request);
  }
}

}  // namespace gpuwhy::nvml
