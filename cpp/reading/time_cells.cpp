#include "reading/time_cells.hpp"

#include <algorithm>
#include <cmath>

#include "reading/cursor.hpp"
#include "reading/times.hpp"
#include "text/cues.hpp"

namespace storyseg::reading {
namespace {

constexpr double hour = 3600;

struct Grouping {
  Text mark;
  bool is_certain;  // no decimal would be written so
};

// The thousands separator of a number such as 1,250 or 1 250 000,5, if it could have one.
std::optional<Grouping> grouping_of(Text cell) {
  Cursor c(cell);
  if (!c.take_digits(1, 3)) return std::nullopt;
  const Cursor before_mark = c;
  if (!c.take_one(U",.'’ ")) return std::nullopt;
  const Text mark = c.since(before_mark);
  int groups = 0;
  do {
    if (!c.take_digits(3, 3)) return std::nullopt;
    ++groups;
  } while (c.take(mark));
  const bool has_fraction =
      c.attempt([](Cursor& t) { return t.take_one(U".,") && t.take_digits(); });
  if (!c.at_end()) return std::nullopt;
  return Grouping{mark, has_fraction || groups > 1 || (mark != "," && mark != ".")};
}

double read_number(Text cell, bool is_grouped) {
  if (const auto grouping = grouping_of(cell); grouping && (is_grouped || grouping->is_certain)) {
    std::string bare(cell);
    for (size_t at; (at = bare.find(grouping->mark)) != bare.npos;)
      bare.erase(at, grouping->mark.size());
    return parse_clock(bare);
  }
  if (starts_with(cell, "+")) cell.remove_prefix(1);
  if (cell.size() > 1 && (cell[0] == '.' || cell[0] == ','))
    return parse_clock("0" + std::string(cell));
  const size_t e = cell.find_first_of("eE");
  if (e == cell.npos) return parse_clock(cell);
  Cursor exponent(cell.substr(e + 1));
  const double sign = exponent.take("-") ? -1 : 1;
  exponent.take("+");
  return parse_clock(cell.substr(0, e)) * std::pow(10, sign * parse_clock(exponent.rest()));
}

// Reads a duration such as 1h2m3.5s, or ISO 8601's PT2M3S.
double read_with_units(Text cell) {
  Cursor c(cell);
  c.take("PT");
  double seconds = 0;
  for (const auto& [letters, unit] : {std::pair{U"hH", hour}, {U"mM", 60.0}, {U"sS", 1.0}}) {
    Cursor t = c;
    t.skip(U"0123456789.");
    const Text number = t.since(c);
    if (number.empty() || !t.take_one(CharacterSet(letters))) continue;
    seconds += unit * parse_clock(number);
    t.skip(U" ");
    c = t;
  }
  return c.at_end() ? seconds : no_time;
}

// The clock part of a date and time, without the date before it or the time zone after it.
Text without_date(Text cell) {
  Cursor c(cell);
  const auto take_part = [&] { return c.take_one(U"-/.") && c.take_digits(1, 4); };
  if (!(c.take_digits(1, 4) && take_part() && take_part() && c.take_run(U"T, "))) return cell;
  return c.rest().substr(0, c.rest().find_first_of("Z+-"));
}

double read_clock(Text cell) {
  cell = without_date(cell);
  const Text clock = strip_right(cell, U"aApPmM ");
  const std::string half = to_lower(strip(cell.substr(clock.size())));
  if (half.empty()) return parse_clock(clock);
  if (half != "am" && half != "pm") return no_time;
  const bool has_seconds = std::count(clock.begin(), clock.end(), ':') > 1;
  return std::fmod(parse_clock(clock) * (has_seconds ? 1 : 60), 12 * hour) +
         (half == "pm" ? 12 * hour : 0);
}

// How often a time is hundreds of times its neighbour, or twenty times the next.
int count_leaps(const std::vector<Text>& cells, bool is_grouped) {
  int leaps = 0;
  double before = no_time;
  for (Text cell : cells) {
    const double time = read_time_cell(cell, is_grouped).time;
    if (!(time > 0)) continue;
    if (time >= 200 * before || before > 20 * time) ++leaps;
    before = time;
  }
  return leaps;
}

}  // namespace

TimeCell read_time_cell(Text cell, bool is_grouped) {
  // Most cells are bare. The others must first lose their brackets, units or grouping marks.
  if (const double time = is_grouped ? no_time : parse_clock(cell); is_known(time))
    return {time, cell.find(':') != cell.npos || cell.find(';') != cell.npos};
  std::string narrow;  // East Asian keyboards type full-width digits and marks
  if (!std::all_of(cell.begin(), cell.end(), is_ascii)) cell = narrow = to_nfkc(cell);
  cell = strip(cell, U"[]()' \t");
  if (cell.find_first_of(":;") != cell.npos) return {read_clock(strip_right(cell, U"s")), true};
  const double number = read_number(strip_right(cell, U"s "), is_grouped);
  if (is_known(number) || cell.size() < 2) return {number};
  const double seconds = read_with_units(cell);
  return {seconds, is_known(seconds)};
}

std::optional<std::pair<Text, Text>> as_range(Text cell) {
  for (Text dash : {"-->", "-", "–"}) {
    const size_t at = cell.find(dash);
    if (at == cell.npos) continue;
    const Text start = strip(cell.substr(0, at)), end = strip(cell.substr(at + dash.size()));
    if (contains(start, ":") && contains(end, ":")) return std::pair(start, end);
  }
  return std::nullopt;
}

bool are_grouped(const std::vector<Text>& cells, bool are_milliseconds) {
  bool has_mark = false;
  for (Text cell : cells) {
    if (cell.find_first_of(",.") == cell.npos) continue;
    if (!grouping_of(strip(cell))) return false;
    has_mark = true;
  }
  // Read as decimals, grouped milliseconds give the right seconds, unless some lack a mark.
  return has_mark && (are_milliseconds || count_leaps(cells, true) < count_leaps(cells, false));
}

}  // namespace storyseg::reading
