// Parallel loops. Their CPU threads live for one call, so fork() and other thread pools are safe
// around them.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <exception>
#include <functional>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace storyseg {

// Long loops call this on the caller's thread. It throws to abandon the work.
using Poll = std::function<void()>;

struct Execution {
  int threads = 1;
  Poll poll = [] {};
};

inline int64_t chunk_count(int64_t items, int64_t chunk_size) {
  return (items + chunk_size - 1) / chunk_size;
}

// Runs task(0) ... task(count - 1). A task writes only to its own slot, and callers add the slots
// up in order, so the number of threads changes no result.
template <class Task>
void parallel_for(int64_t count, const Execution& execution, const Task& task) {
  std::atomic<int64_t> next{0};
  std::exception_ptr failure;
  std::mutex failure_lock;
  auto work = [&](bool on_caller) {
    try {
      for (int64_t index = next++; index < count; index = next++) {
        if (on_caller) execution.poll();
        task(index);
      }
    } catch (...) {
      next = count;
      std::lock_guard<std::mutex> guard(failure_lock);
      if (!failure) failure = std::current_exception();
    }
  };
  constexpr int64_t most_threads = 1024;
  const int64_t threads = std::min({int64_t{execution.threads}, count, most_threads});
  std::vector<std::thread> helpers;
  helpers.reserve(std::max<int64_t>(threads, 0));
  try {
    for (int64_t i = 1; i < threads; ++i) helpers.emplace_back(work, false);
  } catch (const std::system_error&) {
    // The system has no thread to spare; those that started share the work.
  }
  work(true);
  for (auto& helper : helpers) helper.join();
  if (failure) std::rethrow_exception(failure);
}

// Runs task(chunk, begin, end) over [0, items) in chunks of a fixed size.
template <class Task>
void parallel_chunks(int64_t items, int64_t chunk_size, const Execution& execution,
                     const Task& task) {
  parallel_for(chunk_count(items, chunk_size), execution, [&](int64_t chunk) {
    task(chunk, chunk * chunk_size, std::min(items, (chunk + 1) * chunk_size));
  });
}

}  // namespace storyseg
