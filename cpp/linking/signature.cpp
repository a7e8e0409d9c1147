#include "linking/signature.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>

#include "base/require.hpp"
#include "titles/tokens.hpp"

namespace storyseg {
namespace {

constexpr size_t most_terms = 96;
constexpr int32_t last_rank = 65535;
// A report says what it is about in its lead. Names count for less, since one person or place is in
// many events.
constexpr float lead_terms = 20, lead_gain = 6, damping = 0.8f, name_share = 0.7f;
constexpr float weight_unit = 1.0f / 64;

struct Use {
  int32_t term;
  float weight, worth;
  bool is_name;
};

class Signer {
 public:
  Signer(const Blocks& blocks, const Terms& terms, const StringIndex& vocabulary,
         const ByteTable& vectors)
      : terms_(terms),
        vectors_(vectors),
        tokens_(tokens_of(blocks, terms)),
        rows_(terms.numbers_in(vocabulary)),
        places_(terms.strings.size(), -1) {}

  Signature sign(int64_t block) {
    std::vector<Use> uses = uses_in(block);
    const size_t kept = std::min(uses.size(), most_terms);
    std::partial_sort(uses.begin(), uses.begin() + kept, uses.end(),
                      [](const Use& a, const Use& b) {
                        return a.worth > b.worth || (a.worth == b.worth && a.term < b.term);
                      });
    uses.resize(kept);
    Signature signature;
    for (const Use& use : uses) {
      const float weight = std::min(use.weight / weight_unit, 65535.0f);
      signature.terms.push_back({crc32(terms_.strings[use.term]), static_cast<uint16_t>(weight),
                                 static_cast<uint16_t>(rank_of(use.term))});
    }
    add_meaning(uses, signature);
    return signature;
  }

 private:
  int32_t rank_of(int32_t term) const {
    return rows_[term] < 0 ? last_rank : std::min(rows_[term], last_rank);
  }

  std::vector<Use> uses_in(int64_t block) {
    std::vector<Use> uses;
    for (int64_t at = 0; at < terms_.tokens_in(block); ++at) {
      const Token& token = tokens_[terms_.token_offsets[block] + at];
      int32_t& place = places_[token.term];
      if (place < 0) {
        place = static_cast<int32_t>(uses.size());
        uses.push_back({token.term, 0, 0, false});
      }
      uses[place].weight += 1 + lead_gain * lead_terms / (lead_terms + at);
      uses[place].is_name |= token.is_name;
    }
    for (Use& use : uses) {
      places_[use.term] = -1;
      use.weight = std::pow(use.weight, damping) * (use.is_name ? name_share : 1);
      use.worth = use.weight * -std::log(usual_share(rank_of(use.term)));
    }
    return uses;
  }

  void add_meaning(const std::vector<Use>& uses, Signature& signature) const {
    std::array<float, sizeof signature.meaning> sum{};
    for (const Use& use : uses) {
      if (rows_[use.term] < 0) continue;
      const int8_t* vector = vectors_.row(rows_[use.term]);
      for (size_t k = 0; k < sum.size(); ++k) sum[k] += use.worth * vector[k];
    }
    const float length = std::sqrt(std::inner_product(sum.begin(), sum.end(), sum.begin(), 1e-9f));
    for (size_t k = 0; k < sum.size(); ++k)
      signature.meaning[k] = static_cast<int8_t>(std::rint(127 * sum[k] / length));
  }

  const Terms& terms_;
  const ByteTable& vectors_;
  const std::vector<Token> tokens_;
  const std::vector<int32_t> rows_;
  std::vector<int32_t> places_;  // of each term among the current story's uses
};

}  // namespace

std::string Signature::bytes() const {
  static_assert(HWY_IS_LITTLE_ENDIAN && sizeof(Term) == 8);
  std::string all(meaning.begin(), meaning.end());
  return all.append(reinterpret_cast<const char*>(terms.data()), terms.size() * sizeof(Term));
}

Signature Signature::from_bytes(Text bytes) {
  Signature signature;
  constexpr size_t head = sizeof signature.meaning;
  if (bytes.size() < head || (bytes.size() - head) % sizeof(Term) != 0 ||
      bytes.size() > head + most_terms * sizeof(Term))
    throw InputError("a story's signature in the index is damaged");
  std::memcpy(signature.meaning.data(), bytes.data(), head);
  signature.terms.resize((bytes.size() - head) / sizeof(Term));
  std::copy(bytes.begin() + head, bytes.end(), reinterpret_cast<char*>(signature.terms.data()));
  return signature;
}

std::vector<Signature> signatures(const Blocks& blocks, const Terms& terms,
                                  const StringIndex& vocabulary, const ByteTable& vectors) {
  require(terms.counts.rows() == blocks.size() && vectors.rows() >= vocabulary.size() &&
              vectors.columns() == sizeof(Signature::meaning),
          "the terms must be those of these blocks, and the vectors those of the vocabulary");
  Signer signer(blocks, terms, vocabulary, vectors);
  std::vector<Signature> all;
  for (int64_t block = 0; block < blocks.size(); ++block) all.push_back(signer.sign(block));
  return all;
}

}  // namespace storyseg
