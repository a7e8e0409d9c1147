#include "reading/times.hpp"

#include <algorithm>

#include "reading/cursor.hpp"
#include "text/cues.hpp"

namespace storyseg::reading {
namespace {

constexpr double frames_per_second = 30;  // files do not say; at 25 the error is under 0.2 s

double value_of(Text digits) {
  double value = 0;
  for (char digit : digits) value = 10 * value + (digit - '0');
  return value;
}

// Both parts of the quotient are exact, so 0.1 comes out as it would from its decimal spelling.
double with_fraction(double whole, Text digits) {
  double unit = 1;
  for (; !digits.empty() && whole < 9e14; digits.remove_prefix(1)) {
    whole = 10 * whole + (digits[0] - '0');
    unit *= 10;
  }
  return whole / unit;
}

}  // namespace

double parse_clock(Text stamp) {
  Cursor cursor(stamp);
  const bool is_drop_frame = std::count(stamp.begin(), stamp.end(), ';') == 3;  // 00;01;02;03
  double whole = 0;
  for (int field = 1;; ++field) {
    Cursor before = cursor;
    if (!cursor.take_digits(1, 10)) return no_time;
    const Text digits = cursor.since(before);
    if (field == 3 && digits.size() == 3 && cursor.at_end())  // MM:SS:mmm
      return with_fraction(whole, digits);
    whole = 60 * whole + value_of(digits);
    if (field < 3 && digits.size() <= 6 && cursor.take_one(is_drop_frame ? U":;" : U":")) continue;
    if (cursor.at_end()) return whole;

    // A short fraction is a decimal: ",5" is half a second.
    const bool is_decimal = cursor.take_one(U".,");
    if (!is_decimal && !(field == 3 && cursor.take_one(U":;"))) return no_time;
    const Text part = cursor.rest();
    if (!cursor.take_digits(is_decimal ? 0 : 2, is_decimal ? 20 : 3) || !cursor.at_end())
      return no_time;
    // Some tools put a colon before the milliseconds; two digits there are frames.
    if (is_decimal || part.size() == 3) return with_fraction(whole, part);
    return whole + value_of(part) / std::max(frames_per_second, value_of(part) + 1);
  }
}

bool may_hold_a_time(Text line) {
  const auto is_figure = [](char c) { return c >= '0' && c <= '9'; };
  for (auto at = line.begin(); (at = std::find_if(at, line.end(), is_figure)) != line.end();) {
    Cursor after(line.substr(++at - line.begin()));
    if (after.take_one(U"0123456789:;.hms") || (after.take(" ") && after.take_one(U"hms")))
      return true;
  }
  return false;
}

}  // namespace storyseg::reading
