#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "base/dense.hpp"
#include "simd/span_sums.hpp"

namespace storyseg {

// The squared lengths of the sums of spans of rows, from left to right. It works a panel of rows
// ahead, and keeps only the starts that are still asked for. simd/span_sums.hpp has the method.
class SpanSums {
 public:
  explicit SpanSums(const Dense<double>& rows)
      : rows_(rows), total_(1, rows.columns()), squares_(rows.rows() + panel_rows) {}

  // The squared lengths of the spans that end at `end`, for each start from `first` on. Call it for
  // end = 1, 2, ... in turn, with a `first` that never falls. A panel's worth of spare values
  // follows them.
  const double* squares(int64_t first, int64_t end) {
    const int64_t row = end - 1, in_panel = row % panel_rows;
    if (in_panel == 0) make_tile(std::min(first, row) / panel_rows * panel_rows, row);
    return tile_.data() + in_panel * tile_width_ + (first - tile_start_);
  }

 private:
  static constexpr int64_t panel_rows = simd::panel_rows;
  using Values = std::vector<double, CacheAligned<double>>;

  void make_tile(int64_t first, int64_t row) {
    const int64_t stride = rows_.stride();
    tile_start_ = first;
    tile_width_ = row + panel_rows - first;
    make_room(row);
    simd::NewRows added{whole_panel_at(row), stride, {}, {}};
    simd::add_panel(added, total_.row(0), panel_of(row));
    simd::extend_spans(added, panel_of(first), tile_width_ / panel_rows, &squares_[first],
                       tile_.data());
  }

  // Drops the panels before the tile, when the buffer is full, so that the rest stay in cache.
  void make_room(int64_t row) {
    const int64_t stride = rows_.stride();
    if (row + panel_rows - panels_start_ <= capacity_) return;
    if (tile_start_ > panels_start_)
      std::copy(panel_of(tile_start_), panel_of(row), panels_.data());
    panels_start_ = tile_start_;
    capacity_ = std::max(capacity_, 2 * tile_width_);
    panels_.resize(capacity_ * stride);
    tile_.resize((capacity_ + 1) * panel_rows);
  }

  double* panel_of(int64_t start) {
    return panels_.data() + (start - panels_start_) * rows_.stride();
  }

  // The panel of rows that starts at `row`. The matrix's last panel is padded with rows of zeros.
  const double* whole_panel_at(int64_t row) {
    if (row + panel_rows <= rows_.rows()) return rows_.row(row);
    last_panel_ = Dense<double>(panel_rows, rows_.columns());
    std::copy(rows_.row(row), rows_.row(rows_.rows()), last_panel_.row(0));
    return last_panel_.row(0);
  }

  const Dense<double>& rows_;
  Dense<double> total_, last_panel_;
  Values squares_;  // by start
  Values panels_, tile_;
  int64_t panels_start_ = 0, capacity_ = 0;  // in starts
  int64_t tile_start_ = 0, tile_width_ = 0;
};

}  // namespace storyseg
