#include "topics/plsa.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/require.hpp"
#include "simd/topics.hpp"

namespace storyseg {
namespace {

constexpr int64_t rows_per_chunk = 1024, rows_per_sum = 64;
constexpr int64_t most_work_per_poll = 4'000'000;  // nonzeros

Sparse checked_counts(Sparse counts, const Dense<float>& mixtures, const Dense<float>& words) {
  require(words.columns() > 0 && mixtures.columns() == words.columns(),
          "mixtures and words must have the same, positive number of topics");
  require(mixtures.rows() == counts.rows() && words.rows() == counts.columns,
          "counts must be documents x terms");
  return counts;
}

}  // namespace

Dense<float> topic_mask(int64_t topics) {
  Dense<float> mask(1, topics);
  std::fill_n(mask.row(0), topics, 1.0f);
  return mask;
}

void check_graph(const Sparse& graph, int64_t documents) {
  require(graph.rows() == documents && graph.columns == documents,
          "the graph must be documents x documents");
  graph.require_non_negative("the graph's weights must not be negative");
}

ExpectedCounts::ExpectedCounts(Sparse counts, int64_t topics)
    : documents_(std::move(counts)),
      tiles_(term_tiles(documents_)),
      document_ranges_(documents_.balanced_ranges()),
      term_work_(work_before_each_term(documents_)),
      ratios_(documents_.nonzeros()),
      by_document_(documents_.rows(), topics),
      by_term_(documents_.columns, topics),
      range_totals_(document_ranges_.size() - 1, topics),
      mask_(topic_mask(topics)) {
  documents_.require_non_negative("counts must not be negative");
}

double ExpectedCounts::count_by_document(const Dense<float>& mixtures, const Dense<float>& words,
                                         const Execution& execution) {
  const int64_t stride = words.stride();
  std::vector<double> likelihoods(range_totals_.rows());
  parallel_for(range_totals_.rows(), execution, [&](int64_t range) {
    const int64_t begin = document_ranges_[range], end = document_ranges_[range + 1];
    likelihoods[range] =
        simd::expected_counts(documents_.slice(begin, end), mixtures.row(begin), words.row(0),
                              stride, ratios_.data(), by_document_.row(begin));
    simd::sum_rows(by_document_.row(begin), end - begin, stride, range_totals_.row(range));
  });
  return std::accumulate(likelihoods.begin(), likelihoods.end(), 0.0);
}

// A topic's total over documents is also its total over terms, so one pass can normalise.
Dense<float> ExpectedCounts::topic_scales(const Dense<float>& words, float prior) const {
  const int64_t topics = words.columns();
  std::vector<double> totals(topics, simd::probability_floor + double{prior} * words.rows());
  for (int64_t range = 0; range < range_totals_.rows(); ++range) {
    for (int64_t k = 0; k < topics; ++k) totals[k] += range_totals_.row(range)[k];
  }
  Dense<float> scales(1, topics);
  for (int64_t k = 0; k < topics; ++k) scales.row(0)[k] = static_cast<float>(1 / totals[k]);
  return scales;
}

void ExpectedCounts::update_words(const Dense<float>& mixtures, Dense<float>& words, float prior,
                                  const Execution& execution) {
  const int64_t stride = words.stride();
  const Dense<float> scales = topic_scales(words, prior);
  // Wide ranges make the most of a tile that is in cache. No sum depends on where they end.
  const int64_t parts =
      std::max(int64_t{execution.threads} * 2, term_work_.back() / most_work_per_poll);
  const std::vector<int64_t> edges = balanced_term_ranges(term_work_, parts);
  parallel_for(edges.size() - 1, execution, [&](int64_t range) {
    const int64_t begin = edges[range], end = edges[range + 1];
    std::fill(by_term_.row(begin), by_term_.row(end), 0.0f);
    for (const TermTile& tile : tiles_) {
      simd::add_picked_product(tile.slice(begin, end), ratios_.data(), mixtures.row(0), stride,
                               by_term_.row(0));
    }
    simd::scale_columns(by_term_.row(begin), end - begin, stride, prior, scales.row(0),
                        mask_.row(0), words.row(begin));
  });
}

Plsa::Plsa(Sparse counts, Dense<float> mixtures, Dense<float> words, bool is_accelerated)
    : mixtures_(std::move(mixtures)),
      words_(std::move(words)),
      expected_(checked_counts(std::move(counts), mixtures_, words_), words_.columns()),
      is_accelerated_(is_accelerated) {}

double Plsa::step(const Execution& execution) {
  const bool has_guess = other_words_.rows() > 0;
  double likelihood =
      has_guess ? expected_.count_by_document(other_mixtures_, other_words_, execution) : 0;
  if (has_guess && likelihood >= last_likelihood_) {
    mixtures_ = other_mixtures_;
    words_ = other_words_;
  } else {
    likelihood = expected_.count_by_document(mixtures_, words_, execution);
    if (is_accelerated_) {
      other_mixtures_ = mixtures_;
      other_words_ = words_;
    }
  }
  last_likelihood_ = likelihood;
  expected_.update_words(mixtures_, words_, 0, execution);
  const double penalty = update_mixtures(expected_.by_document(), mixtures_, execution);
  if (is_accelerated_) over_relax();
  return likelihood - penalty;
}

void Plsa::over_relax() {
  const int64_t stride = words_.stride();
  const Dense<float> mask = topic_mask(words_.columns());
  Dense<float> totals(2, words_.columns());
  simd::repeat_step(mixtures_.row(0), mixtures_.rows(), stride, other_mixtures_.row(0),
                    totals.row(1));
  simd::normalise_rows(other_mixtures_.row(0), mixtures_.rows(), stride, mask.row(0),
                       other_mixtures_.row(0));
  // A long sum in single precision would drop the rare terms.
  std::vector<double> sums(stride, simd::probability_floor);
  for (int64_t first = 0; first < words_.rows(); first += rows_per_sum) {
    std::fill_n(totals.row(0), stride, 0.0f);
    simd::repeat_step(words_.row(first), std::min(rows_per_sum, words_.rows() - first), stride,
                      other_words_.row(first), totals.row(0));
    for (int64_t k = 0; k < stride; ++k) sums[k] += totals.row(0)[k];
  }
  for (int64_t k = 0; k < stride; ++k) totals.row(0)[k] = static_cast<float>(1 / sums[k]);
  simd::scale_in_place(other_words_.row(0), words_.rows(), stride, totals.row(0), mask.row(0));
}

double Plsa::update_mixtures(const Dense<float>& expected, Dense<float>& mixtures,
                             const Execution& execution) {
  const Dense<float> mask = topic_mask(mixtures.columns());
  parallel_chunks(mixtures.rows(), rows_per_chunk, execution,
                  [&](int64_t, int64_t begin, int64_t end) {
                    simd::normalise_rows(expected.row(begin), end - begin, mixtures.stride(),
                                         mask.row(0), mixtures.row(begin));
                  });
  return 0;
}

}  // namespace storyseg
