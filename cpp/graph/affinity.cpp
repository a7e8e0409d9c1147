#include "graph/affinity.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>

#include "base/require.hpp"
#include "simd/linear.hpp"

namespace storyseg {
namespace {

constexpr int64_t rows_per_chunk = 512;

void scale_to_unit_length(float* values, int64_t size) {
  double squares = 0;
  for (int64_t i = 0; i < size; ++i) squares += double{values[i]} * values[i];
  if (squares == 0) return;
  const double scale = 1 / std::sqrt(squares);
  for (int64_t i = 0; i < size; ++i) values[i] = static_cast<float>(values[i] * scale);
}

// For each row, the first row that it may be joined to.
std::vector<int64_t> first_neighbours(int64_t rows, const AffinityOptions& options) {
  require(options.decay > 0 && options.decay <= 1, "decay must be above 0 and at most 1");
  require(std::isfinite(options.floor) && options.floor >= 0, "floor must not be negative");
  require(options.band >= 0, "band must not be negative");
  require(options.labels.empty() || static_cast<int64_t>(options.labels.size()) == rows,
          "there must be one label for each block");
  std::vector<int64_t> first(rows);
  std::unordered_map<int64_t, int64_t> story_start;
  int64_t pairs = 0;
  for (int64_t row = 0; row < rows; ++row) {
    const int64_t start = options.labels.empty()
                              ? 0
                              : story_start.try_emplace(options.labels[row], row).first->second;
    first[row] = std::max(start, row - options.band);
    pairs += row - first[row];
  }
  require(pairs <= 250'000'000, "the affinity would span over 250 million pairs: lower the decay");
  return first;
}

// Joins chunks of the lower triangle and adds their mirror image.
Sparse symmetric_from_lower(const std::vector<Sparse>& chunks, int64_t rows) {
  Sparse result;
  result.columns = rows;
  result.offsets.assign(rows + 1, 0);
  int64_t row = 0;
  for (const Sparse& chunk : chunks) {
    for (int64_t i = 0; i < chunk.rows(); ++i) {
      result.offsets[++row] += chunk.offsets[i + 1] - chunk.offsets[i];
    }
    for (int32_t column : chunk.indices) ++result.offsets[column + 1];
  }
  std::partial_sum(result.offsets.begin(), result.offsets.end(), result.offsets.begin());
  result.indices.resize(result.offsets.back());
  result.values.resize(result.offsets.back());
  std::vector<int64_t> next = result.offsets;
  const auto put = [&](int64_t in_row, int64_t column, float value) {
    result.indices[next[in_row]] = static_cast<int32_t>(column);
    result.values[next[in_row]++] = value;
  };
  row = 0;
  for (const Sparse& chunk : chunks) {
    for (int64_t i = 0; i < chunk.rows(); ++i, ++row) {
      for (int64_t at = chunk.offsets[i]; at < chunk.offsets[i + 1]; ++at) {
        put(row, chunk.indices[at], chunk.values[at]);
        put(chunk.indices[at], row, chunk.values[at]);
      }
    }
  }
  return result;
}

// cosines(row, first, out) writes the cosines of `row` with rows first ... row - 1.
template <class Cosines>
Sparse banded_affinity(int64_t rows, const AffinityOptions& options, const Execution& execution,
                       const Cosines& cosines) {
  const std::vector<int64_t> first = first_neighbours(rows, options);
  const int64_t band = std::min(options.band, rows);
  std::vector<float> decays(band);  // decays[band - distance], so that it runs with the columns
  for (int64_t i = 0; i < band; ++i) {
    decays[i] = static_cast<float>(std::pow(options.decay, static_cast<double>(band - i)));
  }
  std::vector<Sparse> chunks(chunk_count(rows, rows_per_chunk));
  parallel_chunks(rows, rows_per_chunk, execution, [&](int64_t chunk, int64_t begin, int64_t end) {
    const int64_t room = band + simd::row_multiple<float>;
    std::vector<float> alike(room), weights(room), own_decays(band);
    std::vector<int32_t> columns(room);
    Sparse& lower = chunks[chunk];
    for (int64_t row = begin; row < end; ++row) {
      const int64_t width = row - first[row];
      cosines(row, first[row], alike.data());
      const float* fading = decays.data() + band - width;
      if (!options.labels.empty()) {
        for (int64_t i = 0; i < width; ++i)
          own_decays[i] = fading[i] * (options.labels[first[row] + i] == options.labels[row]);
        fading = own_decays.data();
      }
      const int64_t kept = simd::keep_edges(alike.data(), fading, options.floor, first[row], width,
                                            weights.data(), columns.data());
      lower.indices.insert(lower.indices.end(), columns.begin(), columns.begin() + kept);
      lower.values.insert(lower.values.end(), weights.begin(), weights.begin() + kept);
      lower.end_row();
    }
  });
  return symmetric_from_lower(chunks, rows);
}

}  // namespace

Sparse affinity(Sparse vectors, const AffinityOptions& options, const Execution& execution) {
  for (int64_t row = 0; row < vectors.rows(); ++row) {
    scale_to_unit_length(vectors.values.data() + vectors.offsets[row],
                         vectors.offsets[row + 1] - vectors.offsets[row]);
  }
  const ColumnChains chains(vectors);
  return banded_affinity(
      vectors.rows(), options, execution, [&](int64_t row, int64_t first, float* out) {
        std::fill_n(out, row - first, 0.0f);
        for (int64_t at = vectors.offsets[row]; at < vectors.offsets[row + 1]; ++at) {
          const float own = vectors.values[at];
          chains.walk_up(at, first,
                         [&](int64_t other, float value) { out[other - first] += own * value; });
        }
      });
}

Sparse affinity(Dense<float> vectors, const AffinityOptions& options, const Execution& execution) {
  for (int64_t row = 0; row < vectors.rows(); ++row) {
    scale_to_unit_length(vectors.row(row), vectors.columns());
  }
  return banded_affinity(
      vectors.rows(), options, execution, [&](int64_t row, int64_t first, float* out) {
        simd::dot_rows(vectors.row(first), row - first, vectors.stride(), vectors.row(row), out);
      });
}

}  // namespace storyseg
