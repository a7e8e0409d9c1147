#include "titles/titles.hpp"

#include <algorithm>

#include "titles/presenters.hpp"
#include "titles/quoter.hpp"
#include "titles/wording.hpp"

namespace storyseg {
namespace {

constexpr size_t keyword_count = 5, titles_to_try = 8;

class Namer {
 public:
  Namer(const Blocks& blocks, const Terms& terms, const TitleModel& model)
      : blocks_(blocks),
        words_(*blocks.words),
        terms_(terms),
        model_(model),
        tokens_(tokens_of(blocks, terms)),
        presenters_(presenters_names(words_, model.casing)),
        story_(tokens_, terms, model.salience) {}

  Naming name(int64_t first_block, int64_t end_block) {
    story_.enter(terms_.token_offsets[first_block], terms_.token_offsets[end_block]);
    return {title(first_block, end_block), keywords()};
  }

 private:
  std::vector<std::string> keywords() const {
    std::vector<std::string> found;
    std::vector<uint32_t> places;
    std::vector<float> left = story_.chances();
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
      const std::string word = quote(words_, token, model_.casing), lower = to_lower(word);
      if (word.empty() || is_obscene(word)) continue;
      places.push_back(token.bytes.begin);
      if (std::none_of(found.begin(), found.end(), [&](const std::string& other) {
            return other.size() == word.size() && to_lower(other) == lower;
          }))
        found.push_back(word);
    }
    return found;
  }

  std::vector<uint8_t> barred(const std::vector<Piece>& pieces) const {
    std::vector<uint8_t> flags;
    for (const Piece& piece : pieces) {
      const Spelling own = piece.spelling;
      flags.push_back(own.has(trait::address | trait::obscene) ||
                      (own.has(trait::capitalised) &&
                       std::binary_search(presenters_.begin(), presenters_.end(), own.hash)));
    }
    return flags;
  }

  // The story's title: its best span that is not already the title of an earlier story.
  std::string title(int64_t first_block, int64_t end_block) {
    const int64_t first = blocks_.word_offsets[first_block], end = blocks_.word_offsets[end_block];
    const Passages passages = best_passages(blocks_, terms_, story_, first_block, end_block,
                                            words_to_search(end - first));
    std::vector<Candidate> left = rate_spans(passages, barred(passages.pieces), model_.spans);
    std::string first_choice;
    for (size_t tried = 0; tried < std::min(titles_to_try, left.size()); ++tried) {
      Candidate& best = *std::max_element(
          left.begin(), left.end(), [](const auto& a, const auto& b) { return a.score < b.score; });
      best.score = -1;
      const Candidate whole = with_its_sense(best, passages);
      const std::string title = capitalised(quote(words_, &passages.pieces[whole.first],
                                                  &passages.pieces[whole.last], model_.casing));
      if (!title.empty() && claim(title)) return title;
      if (first_choice.empty()) first_choice = title;
    }
    if (first_choice.empty())
      first_choice = capitalised(quote_opening(words_, first, end, model_.casing));
    return first_choice.empty() || claim(first_choice) ? first_choice : numbered(first_choice);
  }

  bool claim(const std::string& title) {
    const int32_t before = taken_.size();
    return taken_.add(to_lower(title)) == before;
  }

  std::string numbered(const std::string& title) {
    repeats_.resize(taken_.size(), 1);
    for (int32_t& number = repeats_[taken_.find(to_lower(title))];;) {
      std::string distinct = title + " (" + std::to_string(++number) + ")";
      if (claim(distinct)) return distinct;
    }
  }

  const Blocks& blocks_;
  const Words& words_;
  const Terms& terms_;
  const TitleModel& model_;
  const std::vector<Token> tokens_;
  const std::vector<uint32_t> presenters_;
  StoryTerms story_;
  StringIndex taken_;             // titles, in lower case
  std::vector<int32_t> repeats_;  // the last number that each of those was given
};

}  // namespace

void check(const TitleModel& model) {
  const auto& [salience, spans, casing] = model;
  const size_t slots = spans.keys.size();
  require(salience.vectors.rows() >= std::max(salience.terms.size(), 1) &&
              salience.network.inputs() == SalienceModel::features + salience.vectors.columns() &&
              slots > 0 && (slots & (slots - 1)) == 0 &&
              spans.vectors.rows() == static_cast<int64_t>(slots) &&
              spans.reader.inputs() == SpanModel::features + 2 * spans.vectors.columns() &&
              spans.reader.outputs() == 2 + 3 * spans.judge.inputs() && spans.judge.outputs() == 2,
          "the parts of the title model do not fit together");
}

std::vector<Naming> name_stories(const Blocks& blocks, const Terms& terms,
                                 const std::vector<int64_t>& edges, const TitleModel& model) {
  Namer namer(blocks, terms, model);
  std::vector<Naming> namings;
  for (size_t i = 0; i + 1 < edges.size(); ++i)
    namings.push_back(namer.name(edges[i], edges[i + 1]));
  return namings;
}

}  // namespace storyseg
