#include "search/limits.hpp"

#include <algorithm>
#include <deque>

#include "base/require.hpp"

namespace storyseg {
namespace {

constexpr int64_t unreachable = int64_t{1} << 40;

// The least total of any partition, where each story costs `price`.
int64_t least_total(const AllowedStarts& allowed, int64_t price) {
  std::vector<int64_t> totals{0};
  std::deque<int64_t> starts;  // those that may yet be the best, which is the first
  for (int64_t last = 0, waiting = 0; last < static_cast<int64_t>(allowed.latest.size()); ++last) {
    for (; waiting <= allowed.latest[last]; starts.push_back(waiting++)) {
      while (!starts.empty() && totals[starts.back()] >= totals[waiting]) starts.pop_back();
    }
    while (!starts.empty() && starts.front() < allowed.earliest[last]) starts.pop_front();
    totals.push_back(starts.empty() ? unreachable : totals[starts.front()] + price);
  }
  return totals.back();
}

}  // namespace

std::pair<int64_t, int64_t> AllowedStarts::counts() const {
  return {least_total(*this, 1), -least_total(*this, -1)};
}

void AllowedStarts::meet(const AllowedStarts& other) {
  for (size_t block = 0; block < earliest.size(); ++block) {
    earliest[block] = std::max(earliest[block], other.earliest[block]);
    latest[block] = std::min(latest[block], other.latest[block]);
  }
}

AllowedStarts allowed_starts(const std::vector<double>& starts, const std::vector<double>& ends,
                             double shortest, double longest) {
  // Times are rounded to milliseconds, so their differences have a rounding error.
  constexpr double slack = 1e-6;
  const auto size = static_cast<int64_t>(starts.size());
  AllowedStarts allowed{std::vector<int64_t>(size), std::vector<int64_t>(size)};
  int64_t earliest = 0, latest = -1;
  for (int64_t last = 0; last < size; ++last) {
    while (earliest < last && ends[last] - starts[earliest] > longest + slack) ++earliest;
    while (latest < last && ends[last] - starts[latest + 1] >= shortest - slack) ++latest;
    allowed.earliest[last] = earliest;
    allowed.latest[last] = std::max<int64_t>(latest, last + 1 == size ? 0 : -1);
  }
  return allowed;
}

AllowedStarts allowed_starts(const std::vector<int64_t>& offsets, double shortest, double longest) {
  require(!offsets.empty(), "the offsets must include the total");
  return allowed_starts({offsets.begin(), offsets.end() - 1}, {offsets.begin() + 1, offsets.end()},
                        shortest, longest);
}

}  // namespace storyseg
