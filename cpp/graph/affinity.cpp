#include "graph/affinity.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>
#include <utility>

#include "base/require.hpp"
#include "simd/linear.hpp"

namespace storyseg {
namespace {

// The factor that scales a vector to unit length, or 0 for a vector of zeros.
double inverse_length(const float* values, int64_t size) {
  double squares = 0;
  for (int64_t i = 0; i < size; ++i) squares += double{values[i]} * values[i];
  return squares > 0 ? 1 / std::sqrt(squares) : 0;
}

void scale_to_unit_length(float* values, int64_t size) {
  const double scale = inverse_length(values, size);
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

void scale_to_unit_length(const Sparse& vectors, ColumnChains& chains) {
  std::vector<double> scales(vectors.rows());
  for (int64_t row = 0; row < vectors.rows(); ++row)
    scales[row] = inverse_length(vectors.values.data() + vectors.offsets[row],
                                 vectors.offsets[row + 1] - vectors.offsets[row]);
  for (ColumnChains::Link& link : chains.links)
    link.value = static_cast<float>(link.value * scales[link.row]);
}

// The edges of some rows to the rows before them.
struct LowerEdges {
  std::vector<int32_t> ends, columns;  // each row's edges end there
  std::vector<float> weights;
};

// Builds the symmetric matrix from its lower edges. A row gets its own edges first, and later ones
// come in order too.
Sparse symmetric_from_lower(const std::vector<LowerEdges>& chunks, int64_t rows) {
  Sparse result;
  result.columns = rows;
  result.offsets.assign(rows + 1, 0);
  int32_t row = 0;
  for (const LowerEdges& chunk : chunks) {
    int32_t begin = 0;
    for (int32_t end : chunk.ends) result.offsets[++row] += end - std::exchange(begin, end);
    for (int32_t column : chunk.columns) ++result.offsets[column + 1];
  }
  std::partial_sum(result.offsets.begin(), result.offsets.end(), result.offsets.begin());
  result.indices.resize(result.offsets.back());
  result.values.resize(result.offsets.back());
  std::vector<int64_t> next(rows);  // the place for each row's next edge to a later one
  row = 0;
  for (const auto& [ends, columns, weights] : chunks) {
    for (int32_t i = 0, at = 0; i < static_cast<int32_t>(ends.size()); ++i, ++row) {
      int64_t place = result.offsets[row];
      for (; at < ends[i]; ++at, ++place) {
        const int64_t mirror = next[columns[at]]++;
        result.indices[place] = columns[at];
        result.indices[mirror] = row;
        result.values[place] = result.values[mirror] = weights[at];
      }
      next[row] = place;
    }
  }
  return result;
}

// The band below the diagonal, a few rows at a time.
class Band {
 public:
  Band(int64_t rows, const AffinityOptions& options)
      : options_(options), first_(first_neighbours(rows, options)) {
    for (int64_t row = 0; row < rows; ++row) width_ = std::max(width_, row - first_[row]);
    for (int64_t distance = width_; distance > 0; --distance)
      decays_.push_back(static_cast<float>(std::pow(options.decay, static_cast<double>(distance))));
  }

  int64_t first(int64_t row) const { return first_[row]; }

  // cosines(begin, end, out) adds the cosine of each of those rows with each row j from first(row)
  // on to out.row(row - begin)[j - first(row)].
  template <class Cosines>
  Sparse affinity(const Execution& execution, const Cosines& cosines) const {
    const auto rows = static_cast<int64_t>(first_.size());
    const int64_t chunk_rows = std::max<int64_t>(floats_in_cache / (width_ + 1), 1);
    std::vector<LowerEdges> chunks(chunk_count(rows, chunk_rows));
    parallel_chunks(rows, chunk_rows, execution, [&](int64_t chunk, int64_t begin, int64_t end) {
      Dense<float> alike(end - begin, width_);
      cosines(begin, end, alike);
      chunks[chunk] = edges(begin, alike);
    });
    return symmetric_from_lower(chunks, rows);
  }

 private:
  static constexpr int64_t floats_in_cache = 8192;

  // The weights take the place of the cosines.
  LowerEdges edges(int64_t begin, Dense<float>& alike) const {
    std::vector<int32_t> columns(alike.rows() * alike.stride());
    std::vector<float> own_decays(options_.labels.empty() ? 0 : width_);
    LowerEdges found;
    found.ends.reserve(alike.rows());
    int64_t kept = 0;
    for (int64_t row = begin; row < begin + alike.rows(); ++row) {
      const int64_t width = row - first_[row];
      const float* decays = decays_.data() + width_ - width;
      if (!options_.labels.empty()) {
        for (int64_t i = 0; i < width; ++i)
          own_decays[i] = options_.labels[first_[row] + i] == options_.labels[row] ? decays[i] : 0;
        decays = own_decays.data();
      }
      kept += simd::keep_edges(alike.row(row - begin), decays, options_.floor, first_[row], width,
                               alike.row(0) + kept, columns.data() + kept);
      found.ends.push_back(static_cast<int32_t>(kept));
    }
    found.columns.assign(columns.begin(), columns.begin() + kept);
    found.weights.assign(alike.row(0), alike.row(0) + kept);
    return found;
  }

  const AffinityOptions& options_;
  std::vector<int64_t> first_;
  int64_t width_ = 0;
  std::vector<float> decays_;  // from the furthest to the nearest, as the columns run
};

}  // namespace

Sparse affinity(const Sparse& vectors, const AffinityOptions& options, const Execution& execution) {
  const Band band(vectors.rows(), options);
  ColumnChains chains(vectors);
  scale_to_unit_length(vectors, chains);
  return band.affinity(execution, [&](int64_t begin, int64_t end, Dense<float>& out) {
    chains.for_each_pair(
        vectors.offsets[begin], vectors.offsets[end], [&](int64_t row) { return band.first(row); },
        [&](int64_t row, int64_t other, float product) {
          out.row(row - begin)[other - band.first(row)] += product;
        });
  });
}

Sparse affinity(Dense<float> vectors, const AffinityOptions& options, const Execution& execution) {
  const Band band(vectors.rows(), options);
  for (int64_t row = 0; row < vectors.rows(); ++row)
    scale_to_unit_length(vectors.row(row), vectors.columns());
  return band.affinity(execution, [&](int64_t begin, int64_t end, Dense<float>& out) {
    for (int64_t row = begin; row < end; ++row) {
      simd::dot_rows(vectors.row(band.first(row)), row - band.first(row), vectors.stride(),
                     vectors.row(row), out.row(row - begin));
    }
  });
}

}  // namespace storyseg
