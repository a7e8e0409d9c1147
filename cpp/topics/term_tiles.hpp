// The nonzeros of documents x terms, in the order that suits a pass by term.
#pragma once

#include <cstdint>
#include <vector>

#include "base/sparse.hpp"
#include "simd/topics.hpp"

namespace storyseg {

// A run of documents, few enough for their mixtures to stay in cache, transposed.
struct TermTile {
  std::vector<int32_t> terms;    // those that occur in the run, ascending
  std::vector<int64_t> offsets;  // of each term's entries
  std::vector<simd::Entry> entries;

  // The part of the tile that has the terms from `begin` up to `end`.
  simd::PickedRows slice(int64_t begin, int64_t end) const;
};

// Splits the documents into tiles. The split depends only on the matrix, so every sum over the
// tiles has a fixed order.
std::vector<TermTile> term_tiles(const Sparse& counts);

// The cumulative work of a pass by term: before each term, and then the total.
std::vector<int64_t> work_before_each_term(const Sparse& counts);

// Edges of at most `parts` ranges of terms that take about equal work.
std::vector<int64_t> balanced_term_ranges(const std::vector<int64_t>& work_before, int64_t parts);

}  // namespace storyseg
