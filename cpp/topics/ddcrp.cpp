#include "topics/ddcrp.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include "base/require.hpp"
#include "base/rising_logs.hpp"

namespace storyseg {
namespace {

// Term counts that can be cleared in time proportional to their number.
struct Bag {
  explicit Bag(int64_t vocabulary) : counts(vocabulary) {}
  void add(const Sparse& matrix, int64_t row) {
    for (int64_t at = matrix.offsets[row]; at < matrix.offsets[row + 1]; ++at) {
      const auto count = static_cast<int64_t>(matrix.values[at]);
      if (count > 0 && counts[matrix.indices[at]] == 0) terms.push_back(matrix.indices[at]);
      counts[matrix.indices[at]] += count;
      total += count;
    }
  }
  void clear() {
    for (int32_t term : terms) counts[term] = 0;
    terms.clear();
    total = 0;
  }
  std::vector<int64_t> counts;
  std::vector<int32_t> terms;
  int64_t total = 0;
};

// Links point backwards, so a cluster is a tree, and is named by its first block.
class Sampler {
 public:
  Sampler(const Sparse& counts, const DdcrpOptions& options)
      : counts_(counts),
        options_(options),
        links_(counts.rows()),
        clusters_(counts.rows()),
        moved_(counts.columns),
        joined_(counts.columns),
        numerators_(options.alpha),
        denominators_(options.mass),
        random_(options.seed) {
    std::iota(links_.begin(), links_.end(), 0);
    std::iota(clusters_.begin(), clusters_.end(), 0);
  }

  void resample(int64_t block) {
    detach(block);
    const int64_t first = std::max<int64_t>(0, block - options_.reach);
    weights_.assign(block - first + 1, std::log(options_.self_weight));
    for (int64_t target = first; target < block; ++target) {
      const auto known = std::find(&clusters_[first], &clusters_[target], clusters_[target]);
      weights_[target - first] = known < &clusters_[target] ? weights_[known - &clusters_[first]]
                                                            : gain_of_joining(clusters_[target]);
    }
    links_[block] = first + draw();
    for (int64_t member : members_) clusters_[member] = clusters_[links_[block]];
  }

  void count_gaps(std::vector<double>& totals) const {
    int64_t furthest_back = counts_.rows();
    for (int64_t block = counts_.rows() - 1; block >= 0; --block) {
      furthest_back = std::min(furthest_back, links_[block]);
      if (furthest_back >= block) ++totals[block];
    }
  }

 private:
  // Calls visit(block) for `root` and each later block for which belongs(block) holds.
  template <class Belongs, class Visit>
  void scan(int64_t root, const Belongs& belongs, const Visit& visit) const {
    visit(root);
    for (int64_t at = root + 1, last = root; at < counts_.rows() && at - last <= options_.reach;
         ++at) {
      if (belongs(at)) visit(last = at);
    }
  }

  // Makes `block`, with all that link to it, a cluster of its own.
  void detach(int64_t block) {
    members_.clear();
    moved_.clear();
    scan(
        block, [&](int64_t at) { return clusters_[links_[at]] == block; },
        [&](int64_t member) {
          clusters_[member] = block;
          members_.push_back(member);
          moved_.add(counts_, member);
        });
  }

  // The log-likelihood of the detached blocks and `cluster` together, less that of each alone.
  double gain_of_joining(int64_t cluster) {
    joined_.clear();
    scan(
        cluster, [&](int64_t at) { return clusters_[at] == cluster; },
        [&](int64_t member) { joined_.add(counts_, member); });
    numerators_.reach(moved_.total + joined_.total);
    denominators_.reach(moved_.total + joined_.total);
    const auto gain = [](const RisingLogs& logs, int64_t a, int64_t b) {
      return logs[a + b] - logs[a] - logs[b];
    };
    double total = -gain(denominators_, moved_.total, joined_.total);
    for (int32_t term : moved_.terms)
      total += gain(numerators_, moved_.counts[term], joined_.counts[term]);
    return total;
  }

  // An index drawn from the log weights. It is done by hand, since <random>'s distributions differ
  // between standard libraries.
  int64_t draw() {
    const double largest = *std::max_element(weights_.begin(), weights_.end());
    double total = 0;
    for (double& weight : weights_) weight = total += std::exp(weight - largest);
    const double point = total * std::ldexp(static_cast<double>(random_() >> 11), -53);
    return std::upper_bound(weights_.begin(), weights_.end() - 1, point) - weights_.begin();
  }

  const Sparse& counts_;
  DdcrpOptions options_;
  std::vector<int64_t> links_, clusters_, members_;
  std::vector<double> weights_;
  Bag moved_, joined_;
  RisingLogs numerators_, denominators_;
  std::mt19937_64 random_;
};

}  // namespace

std::vector<double> ddcrp_gaps(const Sparse& counts, const DdcrpOptions& options,
                               const Poll& poll) {
  require(options.reach >= 1 && options.sweeps >= 1, "the reach and the sweeps must be positive");
  require(options.self_weight > 0 && std::isfinite(options.self_weight),
          "the self weight must be positive");
  token_offsets(counts);
  Sampler sampler(counts, options);
  std::vector<double> shares(counts.rows());
  const int64_t burn_in = options.sweeps / 4;
  for (int64_t sweep = 0; sweep < options.sweeps; ++sweep) {
    for (int64_t block = 0; block < counts.rows(); ++block) {
      if (block % 256 == 0) poll();
      sampler.resample(block);
    }
    if (sweep >= burn_in) sampler.count_gaps(shares);
  }
  for (double& share : shares) share /= static_cast<double>(options.sweeps - burn_in);
  return shares;
}

}  // namespace storyseg
