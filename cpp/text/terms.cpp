#include "text/terms.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "text/recurrence.hpp"

namespace storyseg {
namespace {

// True for letters and digits, and for the combining marks that Arabic, Hebrew and the scripts of
// India need.
bool is_part_of_token(char32_t c) {
  return is_alphanumeric(c) || (c >= 0x0300 && c <= 0x036f) || (c >= 0x0591 && c <= 0x05c7) ||
         (c >= 0x064b && c <= 0x065f) || (c >= 0x0900 && c <= 0x0dff && c != U'।' && c != U'॥');
}

bool is_hangul(char32_t c) { return c >= 0xac00 && c <= 0xd7af; }

// Lists the blocks' tokens in order, with the terms still numbered as in the form table.
Terms tokens_of(const Blocks& blocks, const std::vector<int32_t>& forms,
                const FormTable::Terms& known) {
  size_t most = 1;
  for (int32_t form : forms) most += known.of_form[form].count;
  Terms terms;
  terms.tokens.resize(most);
  terms.token_words.resize(most);
  std::vector<int32_t> before(forms.size() + 1);
  int32_t size = 0;
  for (size_t word = 0; word < forms.size(); ++word) {
    const auto [first, count] = known.of_form[forms[word]];
    // Half of all words have no term, which no branch can predict. So one is written in any case.
    int32_t i = 0;
    do {
      terms.tokens[size + i] = known.pool[first + i];
      terms.token_words[size + i] = static_cast<int32_t>(word);
    } while (++i < count);
    size += count * !blocks.words->noise[word];  // branch-free for speed: noise adds no terms
    before[word + 1] = size;
  }
  terms.tokens.resize(size);
  terms.token_words.resize(size);
  for (int64_t offset : blocks.word_offsets) terms.token_offsets.push_back(before[offset]);
  return terms;
}

// Changes the terms' numbers from the form table's to the programme's own, in order of first use.
void renumber_by_first_use(FormTable::Terms& known, Terms& terms) {
  std::vector<int32_t>& own = known.scratch;
  own.resize(known.strings.size(), StringIndex::absent);
  std::vector<int32_t> used(terms.tokens.size());
  int32_t count = 0;
  for (int32_t& token : terms.tokens) {
    // Branch-free for speed: every token is written to `used`, and only a new one stays there.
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
  for (size_t i = 0; i < sorted.size(); ++i)
    sorted[filled[blocks_by_term[i]]++] = terms_in_order[i];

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
  return vocabulary.find_all(strings.size(), [&](size_t term) { return strings[term]; });
}

Sparse Terms::tf_idf(int64_t reach) const {
  const std::vector<int32_t> nearby = rows_nearby(counts, reach);
  std::vector<double> rarities{0};
  Sparse weighted = counts;
  for (size_t at = 0; at < nearby.size(); ++at) {
    while (rarities.size() <= static_cast<size_t>(nearby[at]))
      rarities.push_back(std::log((2.0 * reach + 2) / rarities.size()));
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

void Language::add_unstemmed_terms(Text form, std::vector<std::string>& terms) const {
  if (is_unspaced(first_character(form))) {  // each overlapping bigram
    terms.emplace_back(form.substr(0, 2 * unspaced_bytes));
    if (form.size() > 2 * unspaced_bytes) terms.emplace_back(form.substr(unspaced_bytes));
    return;
  }
  const std::string lower = to_lower(to_nfkc(form));
  for (Text token : runs_of(lower, is_part_of_token)) {
    if (is_content(token)) terms.emplace_back(token);
  }
}

void Language::stem(std::vector<std::string>& terms) const {
  const auto is_spaced = [](Text term) { return !is_unspaced(first_character(term)); };
  std::vector<std::string> stems;
  std::copy_if(terms.begin(), terms.end(), std::back_inserter(stems), is_spaced);
  if (stems.empty()) return;
  stem_(stems);
  auto stem = stems.begin();
  for (std::string& term : terms) {
    if (!is_spaced(term)) continue;
    if (!stem->empty()) term = std::move(*stem);
    ++stem;
  }
}

void Language::learn(const std::vector<int32_t>& forms, const FormTable& table,
                     FormTable::Terms& known) const {
  std::vector<std::string> terms;
  try {
    for (int32_t form : forms) {
      if (known.of_form[form].count >= 0) continue;
      const auto before = static_cast<int32_t>(terms.size());
      add_unstemmed_terms(table[form], terms);
      const auto count = static_cast<int32_t>(terms.size()) - before;
      known.of_form[form] = {count ? static_cast<int32_t>(known.pool.size()) + before : 0, count};
    }
    if (stem_) stem(terms);
    const std::vector<int32_t> numbers =
        known.strings.add_all(terms.size(), [&](size_t i) { return Text(terms[i]); });
    known.pool.insert(known.pool.end(), numbers.begin(), numbers.end());
  } catch (...) {  // such as Ctrl-C in the stemmer, which would leave ranges past the pool
    known = FormTable::Terms();
    throw;
  }
}

Terms Language::count(const Blocks& blocks) const {
  const Words& words = *blocks.words;
  FormTable& table = FormTable::of_this_thread();
  const std::vector<int32_t> forms = words.forms_in(table);
  FormTable::Terms& known = table.terms(serial_);
  learn(forms, table, known);

  Terms terms = tokens_of(blocks, forms, known);
  renumber_by_first_use(known, terms);
  terms.counts = counts_of(terms);
  return terms;
}

}  // namespace storyseg
