#include "titles/spans.hpp"

#include <algorithm>
#include <array>

#include "hwy/cache_control.h"

namespace storyseg {
namespace {

enum { opens, closes, first_vector };   // the reader's outputs
enum { as_phrase, as_clause };          // the judge's
constexpr float least_gate = -2.5f;     // log odds; below it a piece is not tried as an edge
constexpr int32_t qualifier_reach = 3;  // pieces

// A longer title, and a clause above all, tells more than its share of terms would suggest.
constexpr float unsaid_terms = 10, clause_gain = 1.15f, grammar_weight = 0.3f;
constexpr float fullness_by_words[] = {0.15f, 0.15f, 0.45f, 0.9f, 1};

struct Proposal {
  int32_t first, last;
  float worth;         // about the F1 of its terms with those of a title that a person would write
  bool may_be_clause;  // it leaves out nothing that could change the sense of one
};

// "Not" in "not a danger to the public" bears on what follows, unless a comma comes between.
bool follows_qualifier(const std::vector<Piece>& pieces, const Passage& passage, int32_t first) {
  for (int32_t at = first - 1; at >= std::max(passage.first, first - qualifier_reach); --at) {
    if (pieces[at].spelling.has(trait::ends_clause)) return false;
    if (pieces[at].spelling.has(trait::qualifier)) return true;
  }
  return false;
}

void propose_from(int32_t first, const Passage& passage, const std::vector<Piece>& pieces,
                  const std::vector<uint8_t>& barred, const Dense<float>& read, float gate,
                  std::vector<Proposal>& proposals) {
  constexpr int64_t per_word = SpanModel::most_characters, per_character = SpanModel::most_words,
                    longest = per_word * per_character;
  int64_t length = 0, qualifiers = 0;
  float said = 0, terms = 0;
  for (int32_t last = first; last < passage.end && !barred[last]; ++last) {
    const Piece& piece = pieces[last];
    length += piece.spelling.has(trait::unspaced) ? per_character : per_word;
    if (length > longest) return;
    // These three sums are branch-free for speed, as they run for every piece of every span.
    qualifiers += piece.spelling.has(trait::qualifier);
    said += piece.chance * !piece.is_repeated;
    terms += piece.is_term * (piece.spelling.has(trait::unspaced) ? 0.5f : 1);
    const float fullness = fullness_by_words[std::min<int64_t>(length / per_word, 4)];
    // "They have not won" may go on "since 1987".
    const bool is_whole = qualifiers >= passage.qualifiers &&
                          (qualifiers == 0 || (last + 1 == passage.end && !passage.is_cut_after));
    if (said > 0 && read.row(last)[closes] > gate)
      proposals.push_back({first, last, fullness * said / (terms + unsaid_terms), is_whole});
  }
}

std::vector<Proposal> propose(const Passages& passages, const std::vector<uint8_t>& barred,
                              const Dense<float>& read, float gate) {
  std::vector<Proposal> proposals;
  proposals.reserve(2 * passages.pieces.size());
  for (const Passage& passage : passages.list) {
    for (int32_t first = passage.first; first < passage.end; ++first) {
      if (read.row(first)[opens] > gate && !follows_qualifier(passages.pieces, passage, first))
        propose_from(first, passage, passages.pieces, barred, read, gate, proposals);
    }
  }
  return proposals;
}

Dense<float> span_vectors(const std::vector<Proposal>& proposals, const Dense<float>& read,
                          int64_t size) {
  Dense<float> before(read.rows() + 1, size), spans(proposals.size(), size);
  for (int64_t at = 0; at < read.rows(); ++at) {
    const float* as_any = read.row(at) + first_vector + 2 * size;
    for (int64_t k = 0; k < size; ++k) before.row(at + 1)[k] = before.row(at)[k] + as_any[k];
  }
  for (size_t i = 0; i < proposals.size(); ++i) {
    const float *as_first = read.row(proposals[i].first) + first_vector,
                *as_last = read.row(proposals[i].last) + first_vector + size,
                *from = before.row(proposals[i].first), *to = before.row(proposals[i].last + 1);
    float* span = spans.row(i);
    for (int64_t k = 0; k < size; ++k)
      span[k] = std::max(as_first[k] + as_last[k] + (to[k] - from[k]), 0.0f);
  }
  return spans;
}

}  // namespace

Dense<float> SpanModel::inputs(const Passages& passages) const {
  for (const Piece& piece : passages.pieces) {
    for (uint32_t hash : {piece.spelling.hash, piece.ending}) {
      hwy::Prefetch(&keys[hash & (keys.size() - 1)]);
      hwy::Prefetch(vectors.row(hash & (keys.size() - 1)));
    }
  }
  Dense<float> rows(passages.pieces.size(), reader.inputs());
  for (const Passage& passage : passages.list) {
    for (int32_t at = passage.first; at < passage.end; ++at) {
      const Piece& piece = passages.pieces[at];
      const auto has = [&](uint32_t traits) { return piece.spelling.has(traits); };
      const bool is_first = at == passage.first, is_last = at + 1 == passage.end;
      // Case comes first and then punctuation, so that training can hide either.
      const std::array<bool, features> flags{
          has(trait::capitals),
          has(trait::capitalised),
          has(trait::ends_clause),
          has(trait::ends_sentence | trait::may_end_sentence),
          has(trait::question),
          has(trait::punctuation_before),
          has(trait::punctuation_after),
          has(trait::digit),
          has(trait::unspaced),
          piece.is_term,
          piece.is_repeated,
          is_first,
          is_last,
          (is_first && passage.is_cut_before) || (is_last && passage.is_cut_after)};
      float* row = std::copy(flags.begin(), flags.end(), rows.row(at));
      for (uint32_t hash : {piece.spelling.hash, piece.ending}) {
        const size_t slot = hash & (keys.size() - 1);
        // Branch-free for speed: a slot that belongs to another hash is written times 0.
        const float step = (keys[slot] == hash) * title_vector_step;
        row = write_scaled(vectors, slot, step, row);
      }
    }
  }
  return rows;
}

std::vector<Candidate> rate_spans(const Passages& passages, const std::vector<uint8_t>& barred,
                                  const SpanModel& model) {
  const Dense<float> read = model.reader.run(model.inputs(passages));
  std::vector<Proposal> proposals = propose(passages, barred, read, least_gate);
  if (proposals.size() < 3) proposals = propose(passages, barred, read, -INFINITY);
  const Dense<float> verdicts =
      model.judge.run(span_vectors(proposals, read, model.judge.inputs()));
  std::vector<Candidate> candidates;
  candidates.reserve(proposals.size());
  for (size_t i = 0; i < proposals.size(); ++i) {
    const Proposal& span = proposals[i];
    const float* verdict = verdicts.row(i);
    const float phrase = verdict[as_phrase],
                clause = span.may_be_clause ? verdict[as_clause] : -INFINITY;
    const float well_formed = chance_from(std::max(phrase, clause));
    candidates.push_back(
        {span.first, span.last,
         span.worth * std::pow(well_formed, grammar_weight) * (clause > phrase ? clause_gain : 1)});
  }
  return candidates;
}

}  // namespace storyseg
