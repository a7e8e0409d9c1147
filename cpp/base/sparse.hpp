#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "simd/layout.hpp"

namespace storyseg {

// Compressed sparse rows, with the columns of each row strictly ascending.
struct Sparse {
  std::vector<int64_t> offsets{0};
  std::vector<int32_t> indices;
  std::vector<float> values;
  int64_t columns = 0;

  int64_t rows() const { return static_cast<int64_t>(offsets.size()) - 1; }
  int64_t nonzeros() const { return static_cast<int64_t>(indices.size()); }
  simd::SparseRows slice(int64_t begin, int64_t end) const {
    return {offsets.data() + begin, indices.data(), values.data(), end - begin};
  }
  void append(int64_t column, float value) {
    indices.push_back(static_cast<int32_t>(column));
    values.push_back(value);
  }
  void end_row() { offsets.push_back(nonzeros()); }

  // Throws unless the structure is sound and every value is finite.
  void validate() const;
  void require_non_negative(const char* message) const;
  std::vector<float> row_sums() const;

  // Splits the rows into ranges of about equal work, and returns their edges. The split does not
  // depend on the number of CPU threads, so neither do the sums over it.
  std::vector<int64_t> balanced_ranges() const;
};

// What Sparse::validate would throw for these rows, or else null.
const char* fault_in(simd::SparseRows matrix, int64_t nonzeros, int64_t columns);

// Links each nonzero to the one above it in its column, so that the earlier rows which share a
// term with a row can be visited, nearest first, without touching the others.
struct ColumnChains {
  struct Link {
    int32_t above;  // index of the nonzero above, or -1
    int32_t row;
    float value;
  };
  std::vector<Link> links;

  explicit ColumnChains(const Sparse& matrix);

  // How many rows up the nonzero above this one is. If there is none, the result is larger than any
  // matrix. It is branch-free for speed, as it runs for every nonzero.
  int64_t distance_up(int64_t nonzero) const {
    const Link& link = links[nonzero];
    return link.row - links[std::max(link.above, 0)].row + (int64_t{link.above < 0} << 40);
  }

  // Calls visit(row, value) for the nonzeros above `nonzero`, up to and including `first_row`.
  template <class Visit>
  void walk_up(int64_t nonzero, int64_t first_row, const Visit& visit) const {
    for (int32_t at = links[nonzero].above; at >= 0 && links[at].row >= first_row;
         at = links[at].above) {
      visit(links[at].row, links[at].value);
    }
  }

  // Calls visit(row, earlier row, product) for each nonzero from `first` up to `end`, and each one
  // above it up to and including first_row_of(row). All the walks advance in step, and those that
  // end are dropped without a branch, since most are too short to be predicted.
  template <class FirstRow, class Visit>
  void for_each_pair(int64_t first, int64_t end, const FirstRow& first_row_of,
                     const Visit& visit) const {
    std::vector<Link> walks(links.begin() + first, links.begin() + end);
    for (size_t count = walks.size(); count > 0;) {
      size_t kept = 0;
      for (size_t i = 0; i < count; ++i) {
        const Link walk = walks[kept] = walks[i];
        kept += (walk.above >= 0) & (links[std::max(walk.above, 0)].row >= first_row_of(walk.row));
      }
      for (size_t i = 0; i < kept; ++i) {
        const Link& other = links[walks[i].above];
        visit(walks[i].row, other.row, walks[i].value * other.value);
        walks[i].above = other.above;
      }
      count = kept;
    }
  }
};

}  // namespace storyseg
