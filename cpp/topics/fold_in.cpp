#include "topics/fold_in.hpp"

#include <algorithm>
#include <utility>

#include "base/require.hpp"
#include "simd/linear.hpp"
#include "simd/topics.hpp"
#include "topics/plsa.hpp"

namespace storyseg {
namespace {

constexpr int64_t rows_per_chunk = 256;

void smooth_once(const Sparse& graph, const std::vector<float>& degrees, float smoothing,
                 const Dense<float>& from, Dense<float>& to, const Execution& execution) {
  const int64_t stride = from.stride();
  parallel_chunks(from.rows(), rows_per_chunk, execution, [&](int64_t, int64_t begin, int64_t end) {
    simd::sparse_times_dense(graph.slice(begin, end), from.row(0), stride, to.row(begin));
    for (int64_t row = begin; row < end; ++row) {
      const bool linked = degrees[row] > simd::probability_floor;
      simd::blend(from.row(row), linked ? 1 - smoothing : 1, to.row(row),
                  linked ? smoothing / degrees[row] : 0, stride, to.row(row));
    }
  });
}

}  // namespace

Dense<float> fold_in(const Sparse& counts, const Dense<float>& words, const FoldInOptions& options,
                     const Execution& execution) {
  const int64_t documents = counts.rows(), topics = words.columns(), stride = words.stride();
  require(topics > 0 && words.rows() == counts.columns, "words must be terms x topics");
  require(options.smoothing >= 0 && options.smoothing <= 1, "smoothing must lie between 0 and 1");
  require(options.alpha >= 0 && options.alpha <= 1e3, "alpha must lie between 0 and 1000");
  counts.require_non_negative("counts must not be negative");
  if (options.graph) check_graph(*options.graph, documents);

  const Dense<float> mask_row = topic_mask(topics);
  const float* mask = mask_row.row(0);
  const std::vector<float> lengths = counts.row_sums();
  const std::vector<float> degrees =
      options.graph ? options.graph->row_sums() : std::vector<float>();
  Dense<float> mixtures(documents, topics), scratch(documents, topics);
  for (int64_t row = 0; row < documents; ++row)
    std::fill_n(mixtures.row(row), topics, 1.f / topics);

  const auto update = [&](int64_t row) {
    float *theta = mixtures.row(row), *expected = scratch.row(row);
    if (lengths[row] == 0) return;
    if (options.alpha > 0) {  // theta is gamma over its sum, and that sum never changes
      simd::blend(theta, lengths[row] + topics * options.alpha, mask, 0, stride, expected);
      simd::dirichlet_weights(expected, mask, stride, theta, nullptr);
    }
    simd::expected_counts(counts.slice(row, row + 1), theta, words.row(0), stride, nullptr,
                          expected);
    if (options.alpha > 0) simd::blend(expected, 1, mask, options.alpha, stride, expected);
    simd::normalise_rows(expected, 1, stride, mask, theta);
  };
  for (int64_t iteration = 0; iteration < options.iterations && documents > 0; ++iteration) {
    parallel_chunks(documents, rows_per_chunk, execution, [&](int64_t, int64_t begin, int64_t end) {
      for (int64_t row = begin; row < end; ++row) update(row);
    });
    if (options.graph) {
      smooth_once(*options.graph, degrees, options.smoothing, mixtures, scratch, execution);
      std::swap(mixtures, scratch);
    }
  }
  return mixtures;
}

}  // namespace storyseg
