#include "titles/titles.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

#include "titles/quoter.hpp"

namespace storyseg {
namespace {

constexpr size_t keyword_count = 5, most_words = 8;
constexpr int64_t phrase_terms = 4, unspaced_phrase_terms = 9;
// A term must have about this chance, next to its story's best at 1, to be quoted.
constexpr float term_price = 0.28f;
constexpr float link_price = 0.03f, weak_end_price = 0.3f, run_on_gain = 0.1f, address_price = 9;
constexpr float second_phrase_worth = 0.1f;

struct Phrase {
  int64_t first, last;  // tokens
};

class Namer {
 public:
  Namer(const Blocks& blocks, const Terms& terms, const TitleTable& table)
      : blocks_(blocks),
        terms_(terms),
        table_(table),
        tokens_(tokens_of(blocks, terms)),
        story_(tokens_, terms.strings.size()),
        bias_numbers_(terms.numbers_in(table.terms)) {}

  Naming name(int64_t first_block, int64_t end_block) {
    first_ = terms_.token_offsets[first_block], end_ = terms_.token_offsets[end_block];
    story_.enter(first_, end_);
    weigh_terms();
    Naming naming{"", keywords()};
    std::string title = phrased_title();
    if (title.empty())
      title = quote_opening(*blocks_.words, blocks_.word_offsets[first_block],
                            blocks_.word_offsets[end_block], table_.casing);
    if (!title.empty()) naming.title = distinct(capitalised(title), naming.keywords);
    return naming;
  }

 private:
  // Each term's chance of being in the title, as a share of the best one's.
  void weigh_terms() {
    worths_.clear();
    float best = 1e-9f;
    for (const StoryTerm& term : story_.list()) {
      const TermFeatures features = story_.features(term);
      const int32_t number = bias_numbers_[term.term];
      const float odds =
          std::inner_product(features.begin(), features.end(), table_.weights.begin(),
                             number < 0 ? 0 : table_.biases[number]);
      worths_.push_back(tokens_[term.first_token].is_address ? 0 : 1 / (1 + std::exp(-odds)));
      best = std::max(best, worths_.back());
    }
    for (float& worth : worths_) worth /= best;
  }

  std::string quoted(Phrase phrase) const {
    return quote(*blocks_.words, tokens_[phrase.first], tokens_[phrase.last], table_.casing);
  }

  std::vector<std::string> keywords() const {
    std::vector<std::string> found;
    std::vector<uint32_t> places;
    std::vector<float> left = worths_;
    for (size_t tried = 0;
         tried < std::min(3 * keyword_count, left.size()) && found.size() < keyword_count;
         ++tried) {
      const auto best = std::max_element(left.begin(), left.end());
      *best = -1;
      const int64_t at = story_.list()[best - left.begin()].first_token;
      const Token& token = tokens_[at];
      // Overlapping bigrams would say the same thing twice.
      const auto overlaps = [&](uint32_t place) {
        return place + unspaced_bytes == token.bytes.begin ||
               place == token.bytes.begin + unspaced_bytes;
      };
      if (token.is_address ||
          (token.is_unspaced && std::any_of(places.begin(), places.end(), overlaps)))
        continue;
      const std::string word = quoted({at, at}), lower = to_lower(word);
      if (word.empty()) continue;
      places.push_back(token.bytes.begin);
      if (std::none_of(found.begin(), found.end(), [&](const std::string& other) {
            return other.size() == word.size() && to_lower(other) == lower;
          }))
        found.push_back(word);
    }
    return found;
  }

  float gain(const Token& token) const {
    return token.is_address ? -address_price : worths_[story_.index_of(token.term)] - term_price;
  }

  // The best run of tokens, if it scores over `least`. Its terms are then worth no more.
  std::optional<Phrase> take_phrase(float least) {
    std::optional<Phrase> best;
    for (int64_t first = first_; first < end_; ++first) {
      float score = gain(tokens_[first]);
      // A run that begins with a loss is no better than the rest of it.
      if (score + run_on_gain <= 0 && score <= least) continue;
      for (int64_t last = first; last < std::min(end_, first + unspaced_phrase_terms); ++last) {
        const Token& token = tokens_[last];
        if (last > first) {
          if (token.step == Token::no_step || token.term == tokens_[first].term) break;
          score += run_on_gain - link_price * token.step * token.step + gain(token);
        }
        const float total = score - weak_end_price * token.is_weak;
        if (total > least && (last - first < phrase_terms || token.is_unspaced))
          least = total, best = {first, last};
      }
    }
    for (int64_t at = best ? best->first : 0; best && at <= best->last; ++at)
      worths_[story_.index_of(tokens_[at].term)] = -1;
    return best;
  }

  // The best phrase, and the best of what that leaves unsaid.
  std::string phrased_title() {
    const std::optional<Phrase> main = take_phrase(-INFINITY),
                                extra = take_phrase(second_phrase_worth);
    if (!main) return "";
    std::string first = quoted(*main), second = extra ? quoted(*extra) : "";
    if (split_at_spaces(first).size() + split_at_spaces(second).size() > most_words) return first;
    if (extra && extra->first < main->first) std::swap(first, second);
    if (contains(first, second)) return first;
    if (contains(second, first)) return second;
    return first + (tokens_[main->first].is_unspaced ? "，" : ", ") + second;
  }

  bool claim(const std::string& title) {
    const int32_t before = taken_.size();
    return taken_.add(to_lower(title)) == before;
  }

  std::string distinct(const std::string& title, const std::vector<std::string>& keywords) {
    if (claim(title)) return title;
    for (const std::string& word : keywords) {
      const bool fits =
          split_at_spaces(title).size() < most_words && !contains(to_lower(title), to_lower(word));
      if (fits && claim(title + ", " + word)) return title + ", " + word;
    }
    repeats_.resize(taken_.size(), 1);
    for (int32_t& number = repeats_[taken_.find(to_lower(title))];;) {
      std::string numbered = title + " (" + std::to_string(++number) + ")";
      if (claim(numbered)) return numbered;
    }
  }

  const Blocks& blocks_;
  const Terms& terms_;
  const TitleTable& table_;
  const std::vector<Token> tokens_;
  StoryTerms story_;
  const std::vector<int32_t> bias_numbers_;
  int64_t first_ = 0, end_ = 0;   // the story's tokens
  std::vector<float> worths_;     // of its terms
  StringIndex taken_;             // titles, in lower case
  std::vector<int32_t> repeats_;  // the last number that each of those was given
};

}  // namespace

std::vector<Naming> name_stories(const Blocks& blocks, const Terms& terms,
                                 const std::vector<int64_t>& edges, const TitleTable& table) {
  Namer namer(blocks, terms, table);
  std::vector<Naming> namings;
  for (size_t i = 0; i + 1 < edges.size(); ++i)
    namings.push_back(namer.name(edges[i], edges[i + 1]));
  return namings;
}

}  // namespace storyseg
