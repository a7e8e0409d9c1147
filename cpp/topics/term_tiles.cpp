#include "topics/term_tiles.hpp"

#include <algorithm>
#include <numeric>

#include "simd/topics.hpp"

namespace storyseg {
namespace {

TermTile transposed_run(const Sparse& counts, int64_t begin, int64_t end) {
  std::vector<int64_t> next(counts.columns);
  for (int64_t at = counts.offsets[begin]; at < counts.offsets[end]; ++at) {
    ++next[counts.indices[at]];
  }
  TermTile tile{{}, {0}, {}};
  for (int32_t term = 0; term < counts.columns; ++term) {
    if (next[term] == 0) continue;
    tile.terms.push_back(term);
    tile.offsets.push_back(tile.offsets.back() + next[term]);
    next[term] = tile.offsets.back() - next[term];
  }
  tile.entries.resize(tile.offsets.back());
  for (int64_t row = begin; row < end; ++row) {
    for (int64_t at = counts.offsets[row]; at < counts.offsets[row + 1]; ++at) {
      tile.entries[next[counts.indices[at]]++] = {static_cast<int32_t>(row),
                                                  static_cast<int32_t>(at)};
    }
  }
  return tile;
}

}  // namespace

simd::PickedRows TermTile::slice(int64_t begin, int64_t end) const {
  const int64_t first = std::lower_bound(terms.begin(), terms.end(), begin) - terms.begin();
  const int64_t last = std::lower_bound(terms.begin(), terms.end(), end) - terms.begin();
  return {terms.data() + first, offsets.data() + first, entries.data(), last - first};
}

std::vector<TermTile> term_tiles(const Sparse& counts) {
  // Each tile visits most of the terms' sums, and that pays only with several entries for each.
  const int64_t fewest_nonzeros = 6 * counts.columns;
  std::vector<TermTile> tiles;
  for (int64_t begin = 0, end = 1; end <= counts.rows(); ++end) {
    const bool is_full = counts.offsets[end] - counts.offsets[begin] > fewest_nonzeros;
    if (is_full || end == counts.rows()) {
      tiles.push_back(transposed_run(counts, begin, end));
      begin = end;
    }
  }
  return tiles;
}

std::vector<int64_t> work_before_each_term(const Sparse& counts) {
  constexpr int64_t work_per_term = 12;  // in nonzeros: fetching, scaling and storing its sums
  std::vector<int64_t> work(counts.columns + 1, work_per_term);
  work[0] = 0;
  for (int32_t term : counts.indices) ++work[term + 1];
  std::partial_sum(work.begin(), work.end(), work.begin());
  return work;
}

std::vector<int64_t> balanced_term_ranges(const std::vector<int64_t>& work_before, int64_t parts) {
  std::vector<int64_t> edges{0};
  for (int64_t part = 1; part <= parts; ++part) {
    const int64_t edge = std::lower_bound(work_before.begin(), work_before.end(),
                                          work_before.back() * part / parts) -
                         work_before.begin();
    if (edge > edges.back()) edges.push_back(edge);
  }
  return edges;
}

}  // namespace storyseg
