#include "simd/dispatch.hpp"

#include <algorithm>
#include <atomic>
#include <stdexcept>

#include "hwy/targets.h"

namespace storyseg::simd {
namespace {

// Fastest first, as Highway lists them.
const std::vector<int64_t>& targets() {
  static const std::vector<int64_t> runnable = hwy::SupportedAndGeneratedTargets();
  return runnable;
}

std::string name_of(int64_t target) {
  if (target == HWY_AVX3_DL) return "avx512";
  if (target == HWY_AVX2) return "avx2";
  return target == HWY_NEON ? "neon" : "baseline";
}

std::atomic<int64_t> chosen{0};

}  // namespace

std::vector<std::string> available_sets() {
  std::vector<std::string> names(targets().size());
  std::transform(targets().rbegin(), targets().rend(), names.begin(), name_of);
  return names;
}

std::string selected_set() { return name_of(chosen ? chosen.load() : targets().front()); }

void select_set(const std::string& name) {
  for (int64_t target : targets()) {
    if (name == name_of(target)) return hwy::GetChosenTarget().Update(chosen = target);
  }
  std::string choices;
  for (const std::string& each : available_sets()) choices += (choices.empty() ? "" : ", ") + each;
  throw std::invalid_argument("'" + name + "' is not an instruction set of this CPU (" + choices +
                              ")");
}

}  // namespace storyseg::simd
