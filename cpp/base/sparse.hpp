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
  Sparse transposed() const;
  std::vector<float> row_sums() const;

  // Edges of row ranges of about equal work. They depend on the matrix alone, never on threads.
  std::vector<int64_t> balanced_ranges() const;
};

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

  // The rows from the nonzero above to this one; more than any matrix has if there is none.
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
};

}  // namespace storyseg
