#include "text/analyzer.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace storyseg {
namespace {

// A word as the lists of function words spell it: in lower case, and only up to an apostrophe.
std::string as_listed(Text form) {
  const std::string lower = to_lower(strip(form, U".,!?\"“”"));
  return lower.substr(0, std::min(lower.find('\''), lower.find("’")));
}

}  // namespace

Analyzer::Analyzer(std::vector<std::shared_ptr<Language>> languages,
                   const std::vector<std::vector<std::string>>& function_words, double least_share)
    : languages_(std::move(languages)), least_share_(least_share) {
  require(languages_.size() == function_words.size() + 1 &&
              !std::count(languages_.begin(), languages_.end(), nullptr),
          "there must be a language for each list, and one more");
  for (const auto& list : function_words) {
    lists_.emplace_back();
    for (const std::string& word : list) lists_.back().push_back(function_words_.add(word));
  }
}

// Adds the uses of function word n to counts[n + 1], and those of all other words to counts[0].
void Analyzer::count_function_words(const Words& words, std::vector<int64_t>& counts) const {
  constexpr int32_t unseen = -1;
  FormTable& table = FormTable::of_this_thread();
  const std::vector<int32_t> forms = words.forms_in(table);
  std::vector<int32_t>& places = table.column(serial_, unseen);
  for (int32_t form : forms) {
    if (places[form] == unseen)
      places[form] = table.spelling(form).has(trait::unspaced)
                         ? 0
                         : function_words_.find(as_listed(table[form])) + 1;
    ++counts[places[form]];
  }
}

size_t Analyzer::language_of(const std::vector<const Words*>& texts) const {
  if (lists_.empty()) return 0;
  std::vector<int64_t> counts(function_words_.size() + 1);
  for (const Words* words : texts) count_function_words(*words, counts);
  size_t best = lists_.size();
  double most = least_share_ * std::accumulate(counts.begin(), counts.end(), int64_t{0});
  for (size_t language = 0; language < lists_.size(); ++language) {
    int64_t hits = 0;
    for (int32_t word : lists_[language]) hits += counts[word + 1];
    if (hits > most) {
      most = hits;
      best = language;
    }
  }
  return best;
}

}  // namespace storyseg
