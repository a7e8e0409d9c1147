#include "titles/salience.hpp"

#include <algorithm>
#include <array>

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

StoryTerms::StoryTerms(const std::vector<Token>& tokens, const Terms& terms,
                       const SalienceModel& model)
    : tokens_(tokens),
      model_(model),
      totals_(terms.strings.size()),
      first_uses_(terms.strings.size()),
      indices_(terms.strings.size(), not_in_story),
      vector_rows_(terms.numbers_in(model.terms)) {
  for (auto at = static_cast<int32_t>(tokens.size()); at-- > 0;) {
    ++totals_[tokens[at].term];
    first_uses_[tokens[at].term] = at;
  }
  for (int32_t row : vector_rows_) hwy::Prefetch(model.vectors.row(std::max(row, 0)));
}

void StoryTerms::enter(int64_t first, int64_t end) {
  for (const StoryTerm& each : list_) indices_[each.term] = not_in_story;
  first_ = first;
  end_ = end;
  count_terms();
  const Dense<float> odds = model_.network.run(inputs());
  chances_.resize(list_.size());
  for (size_t i = 0; i < list_.size(); ++i)
    chances_[i] = tokens_[list_[i].first_token].is_address ? 0 : chance_from(*odds.row(i));
}

void StoryTerms::count_terms() {
  list_.resize(end_ - first_);
  const auto term_at = [&](int64_t at) { return tokens_[std::clamp(at, first_, end_ - 1)].term; };
  int32_t size = 0;
  for (auto at = static_cast<int32_t>(first_); at < end_; ++at) {
    const Token& token = tokens_[at];
    // Whether a term is new cannot be predicted, so the next entry is written in any case.
    list_[size] = {token.term, at, at, 0, 0, 0, false};
    int32_t& index = indices_[token.term];
    const bool is_new = index == not_in_story;
    index = is_new ? size : index;
    size += is_new;
    StoryTerm& term = list_[index];
    ++term.count;
    term.last_token = at;
    term.pairings += (term_at(at - 1) == term_at(term.first_token - 1)) |
                     (term_at(at + 1) == term_at(term.first_token + 1));
    term.earliness += 10.0f / (at - first_ + 10);
    term.is_name |= token.is_name;
  }
  list_.resize(size);
}

Dense<float> StoryTerms::inputs() const {
  Dense<float> rows(list_.size(), model_.network.inputs());
  int32_t most = 1;
  for (const StoryTerm& term : list_) most = std::max(most, term.count);
  const float length = log_of(end_ - first_),
              per_token = 1.0f / std::max<int64_t>(end_ - first_, 1);
  const float rest = std::min(log_of(tokens_.size()) - length, 4.0f);
  for (size_t i = 0; i < list_.size(); ++i) {
    const StoryTerm& term = list_[i];
    const Token& token = tokens_[term.first_token];
    const float count = log_of(term.count);
    const std::array<float, SalienceModel::features> features{
        count,
        length - 5,
        rest - 2,
        count - log_of(most),
        count - log_of(totals_[term.term]),
        log_of(term.first_token - first_ + 3) - 4,
        (term.first_token - first_) * per_token,
        (term.last_token - term.first_token) * per_token,
        term.earliness,
        log_of(term.pairings),
        static_cast<float>(term.count == 1),
        static_cast<float>(first_uses_[term.term] >= first_),
        static_cast<float>(term.is_name),
        static_cast<float>(token.is_unspaced),
        log_of(token.bytes.end - token.bytes.begin) - 2};
    float* vector = std::copy(features.begin(), features.end(), rows.row(i));
    // Branch-free for speed: a term without a vector gets the first vector times 0.
    const int32_t row = vector_rows_[term.term];
    write_scaled(model_.vectors, std::max(row, 0), (row != StringIndex::absent) * title_vector_step,
                 vector);
  }
  return rows;
}

}  // namespace storyseg
