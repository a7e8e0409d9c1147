// A cursor for parsing text from left to right. Each `take` moves it on only if it succeeds.
#pragma once

#include "text/unicode.hpp"

namespace storyseg::reading {

inline bool is_ascii_digit(char32_t c) { return c >= '0' && c <= '9'; }
inline bool is_space_or_tab(char32_t c) { return c == ' ' || c == '\t'; }

class Cursor {
 public:
  static constexpr size_t any_number = Text::npos;

  explicit Cursor(Text text) : rest_(text) {}

  Text rest() const { return rest_; }
  bool at_end() const { return rest_.empty(); }
  // The text that was taken since the cursor stood at `earlier`.
  Text since(const Cursor& earlier) const {
    return earlier.rest_.substr(0, earlier.rest_.size() - rest_.size());
  }

  bool take(Text literal) {
    if (!starts_with(rest_, literal)) return false;
    rest_.remove_prefix(literal.size());
    return true;
  }

  // Takes from `least` to `most` characters that match `wanted`, which is a set or a predicate.
  template <class Wanted>
  bool take_run(const Wanted& wanted, size_t least = 1, size_t most = any_number) {
    size_t end = 0, count = 0;
    for (size_t at = 0;
         count < most && at < rest_.size() && matches(next_character(rest_, at), wanted); ++count)
      end = at;
    if (count >= least) rest_.remove_prefix(end);
    return count >= least;
  }

  template <class Wanted>
  bool take_one(const Wanted& wanted) {
    return take_run(wanted, 1, 1);
  }
  template <class Wanted>
  bool skip(const Wanted& wanted) {
    return take_run(wanted, 0);
  }
  bool take_digits(size_t least = 1, size_t most = any_number) {
    return take_run(is_ascii_digit, least, most);
  }

  // Runs steps(*this), and moves the cursor back if that returns false.
  template <class Steps>
  bool attempt(const Steps& steps) {
    Cursor trial = *this;
    if (!steps(trial)) return false;
    *this = trial;
    return true;
  }

 private:
  Text rest_;
};

}  // namespace storyseg::reading
