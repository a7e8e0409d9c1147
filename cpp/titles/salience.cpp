#include "titles/salience.hpp"

#include <cmath>

namespace storyseg {
namespace {

constexpr int32_t not_in_story = -1;

float log_of(int64_t count) {
  static const auto small = [] {
    std::array<float, 2048> logs{};
    for (size_t i = 1; i < logs.size(); ++i) logs[i] = std::log(static_cast<float>(i));
    return logs;
  }();
  return static_cast<size_t>(count) < small.size() ? small[count]
                                                   : std::log(static_cast<float>(count));
}

}  // namespace

StoryTerms::StoryTerms(const std::vector<Token>& tokens, int32_t terms)
    : tokens_(tokens), totals_(terms), indices_(terms, not_in_story) {
  for (const Token& token : tokens) ++totals_[token.term];
}

void StoryTerms::enter(int64_t first, int64_t end) {
  for (const StoryTerm& each : list_) indices_[each.term] = not_in_story;
  list_.resize(end - first);
  first_ = first, end_ = end;
  int32_t size = 0;
  for (int64_t at = first; at < end; ++at) {
    const Token& token = tokens_[at];
    // Whether a term is new cannot be predicted, so the next entry is written in any case.
    list_[size] = {token.term, static_cast<int32_t>(at), 0, false};
    int32_t& index = indices_[token.term];
    const bool is_new = index == not_in_story;
    index = is_new ? size : index;
    size += is_new;
    ++list_[index].count;
    list_[index].is_name |= token.is_name;
  }
  list_.resize(size);
}

TermFeatures StoryTerms::features(const StoryTerm& term) const {
  const int32_t total = totals_[term.term];
  return {1,
          log_of(term.count),
          log_of(end_ - first_),
          log_of(term.first_token - first_ + 5),
          static_cast<float>(term.count == 1),
          log_of(term.count) - log_of(total),
          static_cast<float>(term.count == total),
          static_cast<float>(term.is_name)};
}

}  // namespace storyseg
