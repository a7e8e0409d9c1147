#include "graph/eigenmaps.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include "base/require.hpp"
#include "graph/runs.hpp"

namespace storyseg {
namespace {

struct Component {
  std::vector<int32_t> nodes;  // ascending, which keeps a banded graph banded
  double volume = 0;           // the sum of their degrees
};

// The connected parts that have an edge, largest first.
std::vector<Component> components(const Sparse& graph, const std::vector<double>& degrees) {
  std::vector<Component> found;
  std::vector<uint8_t> seen(graph.rows());
  for (int32_t seed = 0; seed < graph.rows(); ++seed) {
    if (seen[seed] || degrees[seed] == 0) continue;
    Component part{{seed}};
    seen[seed] = true;
    for (size_t next = 0; next < part.nodes.size(); ++next) {
      const int32_t node = part.nodes[next];
      part.volume += degrees[node];
      for (int64_t at = graph.offsets[node]; at < graph.offsets[node + 1]; ++at) {
        if (!seen[graph.indices[at]] && graph.values[at] > 0) {
          seen[graph.indices[at]] = true;
          part.nodes.push_back(graph.indices[at]);
        }
      }
    }
    std::sort(part.nodes.begin(), part.nodes.end());
    found.push_back(std::move(part));
  }
  std::stable_sort(found.begin(), found.end(),
                   [](const Component& a, const Component& b) { return a.volume > b.volume; });
  return found;
}

// Summed from the lower triangle, which is all that the solvers read, so that L is exactly
// singular.
std::vector<double> node_degrees(const Sparse& graph) {
  std::vector<double> degrees(graph.rows());
  for (int64_t row = 0; row < graph.rows(); ++row) {
    double own = 0;
    for (int64_t at = graph.offsets[row]; at < graph.offsets[row + 1] && graph.indices[at] <= row;
         ++at) {
      own += graph.values[at];
      degrees[graph.indices[at]] += graph.values[at];
    }
    degrees[row] = own;  // a loop counts once
  }
  return degrees;
}

// I - C^-1/2 S C^-1/2 over one component: the same eigenvalues, from a symmetric matrix.
// `places` is scratch space, one entry for each node of the graph.
NormalisedLaplacian normalised_laplacian(const Sparse& graph, const std::vector<double>& degrees,
                                         const Component& part, std::vector<int32_t>& places) {
  const auto size = static_cast<int64_t>(part.nodes.size());
  int64_t band = 0;
  for (int32_t i = 0; i < size; ++i) places[part.nodes[i]] = i;
  for (int32_t i = 0; i < size; ++i) {
    int64_t furthest = graph.offsets[part.nodes[i]];
    while (graph.values[furthest] == 0) ++furthest;  // each node of a component has an edge
    band = std::max<int64_t>(band, i - places[graph.indices[furthest]]);
  }
  NormalisedLaplacian laplacian(size, band);
  std::vector<double> scales(size);
  for (int64_t i = 0; i < size; ++i) {
    scales[i] = 1 / std::sqrt(degrees[part.nodes[i]]);
    laplacian.null_vector[i] = std::sqrt(degrees[part.nodes[i]] / part.volume);
    laplacian.at(i, i) = 1;
    const int32_t node = part.nodes[i];
    for (int64_t at = graph.offsets[node];
         at < graph.offsets[node + 1] && graph.indices[at] <= node; ++at) {
      const int32_t j = places[graph.indices[at]];
      if (graph.values[at] > 0) laplacian.at(i, j) -= graph.values[at] * scales[i] * scales[j];
    }
  }
  return laplacian;
}

// Column q sets part q against all the smaller ones, so the columns are C-orthonormal.
void write_contrasts(const std::vector<Component>& parts, int64_t count, Embedding& embedding) {
  std::vector<double> volume_from(parts.size() + 1);
  for (size_t i = parts.size(); i-- > 0;) volume_from[i] = volume_from[i + 1] + parts[i].volume;
  for (int64_t q = 0; q < count; ++q) {
    const double ratio = volume_from[q + 1] / parts[q].volume;
    const double own = std::sqrt(ratio / volume_from[q]);
    for (size_t i = q; i < parts.size(); ++i) {
      const double value = static_cast<int64_t>(i) == q ? own : -own / ratio;
      for (int32_t node : parts[i].nodes) embedding.vectors.row(node)[q] = value;
    }
    embedding.values[q] = 0;
  }
}

// Up to `wanted` pairs of each part. A Krylov method can miss copies of a repeated eigenvalue, so
// each part is solved alone.
std::vector<Eigenpairs> solve_each(Sparse graph, const std::vector<double>& degrees,
                                   const std::vector<Component>& parts, int64_t wanted,
                                   const SolverOptions& options, const Poll& poll) {
  std::vector<Eigenpairs> solved;
  std::vector<int32_t> places(graph.rows());
  for (size_t i = 0; i < parts.size() && wanted > 0; ++i) {
    NormalisedLaplacian laplacian = normalised_laplacian(graph, degrees, parts[i], places);
    // The solver reuses the graph's memory. Fresh pages would take a tenth of the time.
    if (i + 1 == parts.size()) graph = Sparse();
    const int64_t count = std::min<int64_t>(wanted, parts[i].nodes.size() - 1);
    solved.push_back(smallest_nonzero_pairs(std::move(laplacian), count, options, poll));
  }
  return solved;
}

// The smallest values of all parts, from `column` on. Returns the columns that each part got.
std::vector<std::vector<int64_t>> write_values(const std::vector<Eigenpairs>& solved, size_t column,
                                               Embedding& embedding) {
  std::vector<std::pair<double, size_t>> order;  // each value, and its part
  for (size_t part = 0; part < solved.size(); ++part) {
    for (double value : solved[part].values) order.emplace_back(value, part);
  }
  std::sort(order.begin(), order.end());
  order.resize(std::min(order.size(), embedding.values.size() - column));
  std::vector<std::vector<int64_t>> columns(solved.size());
  for (const auto& [value, part] : order) {
    columns[part].push_back(column);
    embedding.values[column++] = std::max(value, 0.0);
  }
  return columns;
}

// The part's first pairs go into `columns`, as solutions of the generalized problem.
void write_vectors(const Component& part, const Eigenpairs& pairs,
                   const std::vector<int64_t>& columns, const std::vector<double>& degrees,
                   Embedding& embedding) {
  for (size_t i = 0; i < part.nodes.size(); ++i) {
    double* row = embedding.vectors.row(part.nodes[i]);
    const double scale = 1 / std::sqrt(degrees[part.nodes[i]]);
    for (size_t k = 0; k < columns.size(); ++k) row[columns[k]] = pairs.vectors.row(k)[i] * scale;
  }
}

}  // namespace

Embedding eigenmaps(Sparse graph, int64_t dimensions, const SolverOptions& options,
                    const Poll& poll) {
  require(dimensions >= 1 && dimensions <= 4096, "there must be from 1 to 4096 dimensions");
  graph.require_non_negative("the graph's weights must not be negative");
  require_symmetric(graph);
  const std::vector<double> degrees = node_degrees(graph);
  const std::vector<Component> parts = components(graph, degrees);
  const int64_t contrasts =
      std::clamp<int64_t>(static_cast<int64_t>(parts.size()) - 1, 0, dimensions);
  const std::vector<Eigenpairs> solved =
      solve_each(std::move(graph), degrees, parts, dimensions - contrasts, options, poll);

  Embedding embedding{std::vector<double>(dimensions, std::numeric_limits<double>::quiet_NaN()),
                      Dense<double>(degrees.size(), dimensions)};
  write_contrasts(parts, contrasts, embedding);
  const std::vector<std::vector<int64_t>> columns = write_values(solved, contrasts, embedding);
  for (size_t part = 0; part < solved.size(); ++part)
    write_vectors(parts[part], solved[part], columns[part], degrees, embedding);
  return embedding;
}

}  // namespace storyseg
