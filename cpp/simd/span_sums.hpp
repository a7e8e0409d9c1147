// The inner loops that give the squared length of the sum of every span of rows.
//
// With P(s) for the sum of the rows before s, adding the row u at b to the span that starts at s
// raises its squared length by 2 (P(b) - P(s)) . u + u . u. The products P(s) . u are made a tile
// at a time: for a panel of starts, and as many new rows.
#pragma once

#include <cstdint>

namespace storyseg::simd {

constexpr int64_t panel_rows = 8;

// rows[i] = weights[i] * (rows[i] - origin), and squares[i] = weights[i] * |rows[i] - origin|^2.
void move_and_weigh(double* rows, int64_t stride, int64_t count, const double* weights,
                    const double* origin, double* squares);

// The next panel_rows rows, and what each adds to a span, apart from the term in P(s).
struct NewRows {
  const double* values;
  int64_t stride;
  double squares[panel_rows];  // u . u
  double gains[panel_rows];    // 2 P(b) . u + u . u
};

// Writes -2 P(b) for each of the new rows into `panel`, which is stride x panel_rows, and fills in
// their squares and gains. `total` is P(b) at the first of them, and is moved past the last.
void add_panel(NewRows& rows, double* total, double* panel);

// Extends by each new row the spans from the starts of `count` panels, whose last is the new rows'
// own. `squares` has each span's squared length so far, and is kept up to date. Row i of `tile`,
// which is panel_rows x (count * panel_rows), gets those after the new row i.
void extend_spans(const NewRows& rows, const double* panels, int64_t count, double* squares,
                  double* tile);

}  // namespace storyseg::simd
