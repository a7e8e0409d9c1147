#include "text/terms.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "text/recurrence.hpp"

namespace storyseg {
namespace {

// With the combining marks that Arabic, Hebrew and the scripts of India need.
bool is_part_of_token(char32_t c) {
  return is_alphanumeric(c) || (c >= 0x0300 && c <= 0x036f) || (c >= 0x0591 && c <= 0x05c7) ||
         (c >= 0x064b && c <= 0x065f) || (c >= 0x0900 && c <= 0x0dff && c != U'।' && c != U'॥');
}

bool is_hangul(char32_t c) { return c >= 0xac00 && c <= 0xd7af; }

// From the table's numbers to the programme's own.
void renumber_by_first_use(FormTable::Terms& known, Terms& terms) {
  std::vector<int32_t>& own = known.scratch;
  own.resize(known.strings.size(), StringIndex::absent);
  std::vector<int32_t> used(terms.tokens.size());
  int32_t count = 0;
  for (int32_t& token : terms.tokens) {
    const bool is_new = own[token] == StringIndex::absent;
    used[count] = token;
    token = own[token] = is_new ? count : own[token];
    count += is_new;
  }
  for (int32_t term = 0; term < count; ++term) own[used[term]] = StringIndex::absent;
  for (int32_t term = 0; term < count; ++term) terms.strings.push_back(known.strings[used[term]]);
}

// Sorting all the tokens by term and dealing them out again leaves each row's columns in order,
// without the mispredicted branches of many small sorts.
Sparse counts_of(const Terms& terms) {
  const auto blocks = static_cast<int64_t>(terms.token_offsets.size()) - 1;
  std::vector<int32_t> next(terms.strings.size() + 1), blocks_by_term(terms.tokens.size());
  for (int32_t term : terms.tokens) ++next[term + 1];
  std::partial_sum(next.begin(), next.end(), next.begin());
  std::vector<int32_t> terms_in_order(terms.tokens.size()), token_blocks(terms.tokens.size() + 1);
  for (int64_t block = 1; block < blocks; ++block) ++token_blocks[terms.token_offsets[block]];
  std::partial_sum(token_blocks.begin(), token_blocks.end(), token_blocks.begin());
  for (size_t token = 0; token < terms.tokens.size(); ++token) {
    const int32_t place = next[terms.tokens[token]]++;
    blocks_by_term[place] = token_blocks[token];
    terms_in_order[place] = terms.tokens[token];
  }
  std::vector<int64_t> filled = terms.token_offsets;
  std::vector<int32_t> sorted(terms.tokens.size());
  for (size_t i = 0; i < sorted.size(); ++i) sorted[filled[blocks_by_term[i]]++] = terms_in_order[i];

  Sparse counts;
  counts.columns = terms.strings.size();
  counts.indices.reserve(sorted.size());
  counts.values.reserve(sorted.size());
  for (int64_t block = 0; block < blocks; ++block) {
    for (int64_t i = terms.token_offsets[block]; i < terms.token_offsets[block + 1]; ++i) {
      if (i > terms.token_offsets[block] && sorted[i] == sorted[i - 1]) {
        ++counts.values.back();
      } else {
        counts.append(sorted[i], 1);
      }
    }
    counts.end_row();
  }
  return counts;
}

}  // namespace

std::vector<int32_t> Terms::numbers_in(const StringIndex& vocabulary) const {
  std::vector<int32_t> numbers(strings.size());
  for (int32_t term = 0; term < strings.size(); ++term) numbers[term] = vocabulary.find(strings[term]);
  return numbers;
}

Sparse Terms::tf_idf(int64_t reach) const {
  const std::vector<int32_t> nearby = rows_nearby(counts, reach);
  std::vector<double> rarities{0};
  Sparse weighted = counts;
  for (size_t at = 0; at < nearby.size(); ++at) {
    while (rarities.size() <= static_cast<size_t>(nearby[at])) rarities.push_back(std::log((2.0 * reach + 2) / rarities.size()));
    weighted.values[at] = static_cast<float>(counts.values[at] * rarities[nearby[at]]);
  }
  return weighted;
}

Language::Language(const std::vector<std::string>& stop_list, size_t shortest, Stemmer stem)
    : stop_list_(stop_list.size()), shortest_(shortest), stem_(std::move(stem)) {
  for (const std::string& word : stop_list) stop_list_.add(word);
}

bool Language::is_content(Text token) const {
  if (stop_list_.size() > 0) return stop_list_.find(token) == StringIndex::absent;
  return count_characters(token) >= shortest_ || is_hangul(first_character(token));  // a syllable
}

std::vector<std::string> Language::unstemmed_terms(Text form) const {
  std::vector<std::string> terms;
  if (is_unspaced(first_character(form))) {  // each overlapping bigram
    terms.emplace_back(form.substr(0, 2 * unspaced_bytes));
    if (form.size() > 2 * unspaced_bytes) terms.emplace_back(form.substr(unspaced_bytes));
    return terms;
  }
  const std::string lower = to_lower(to_nfkc(form));
  for (Text token : runs_of(lower, is_part_of_token)) {
    if (is_content(token)) terms.emplace_back(token);
  }
  return terms;
}

void Language::learn(const std::vector<int32_t>& forms, const FormTable& table, FormTable::Terms& known) const {
  std::vector<int32_t> unseen;
  std::copy_if(forms.begin(), forms.end(), std::back_inserter(unseen), [&](int32_t form) { return known.of_form[form].count < 0; });
  std::sort(unseen.begin(), unseen.end());
  unseen.erase(std::unique(unseen.begin(), unseen.end()), unseen.end());

  std::vector<std::vector<std::string>> terms;
  std::vector<std::string> stems;
  for (int32_t form : unseen) {
    terms.push_back(unstemmed_terms(table[form]));
    if (stem_ && !table.spelling(form).has(trait::unspaced)) stems.insert(stems.end(), terms.back().begin(), terms.back().end());
  }
  if (!stems.empty()) stem_(stems);  // it may throw, so the table is changed only afterwards
  auto stem = stems.begin();
  for (size_t i = 0; i < unseen.size(); ++i) {
    const bool is_stemmed = stem_ && !table.spelling(unseen[i]).has(trait::unspaced);
    known.of_form[unseen[i]] = {static_cast<int32_t>(known.pool.size()), static_cast<int32_t>(terms[i].size())};
    for (const std::string& whole : terms[i]) {
      const Text term = is_stemmed ? *stem++ : whole;
      known.pool.push_back(known.strings.add(term.empty() ? whole : term));
    }
  }
}

Terms Language::count(const Blocks& blocks) const {
  const Words& words = *blocks.words;
  FormTable& table = FormTable::of_this_thread();
  const std::vector<int32_t> forms = words.forms_in(table);
  FormTable::Terms& known = table.terms(serial_);
  learn(forms, table, known);

  Terms terms;
  terms.tokens.reserve(words.size());
  terms.token_words.reserve(words.size());
  terms.token_offsets.push_back(0);
  for (int64_t block = 0; block < blocks.size(); ++block) {
    for (int64_t word = blocks.word_offsets[block]; word < blocks.word_offsets[block + 1]; ++word) {
      const auto [first, count] = known.of_form[forms[word]];
      for (int32_t at = first; at < first + count && !words.noise[word]; ++at) {
        terms.tokens.push_back(known.pool[at]);
        terms.token_words.push_back(static_cast<int32_t>(word));
      }
    }
    terms.token_offsets.push_back(terms.tokens.size());
  }
  renumber_by_first_use(known, terms);
  terms.counts = counts_of(terms);
  return terms;
}

}  // namespace storyseg
