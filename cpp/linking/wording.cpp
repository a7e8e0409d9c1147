#include "linking/wording.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <set>
#include <string>

#include "text/word_scanner.hpp"

namespace storyseg {
namespace {

constexpr int64_t run_length = 3, passage_length = 50;  // words

// MurmurHash3's finaliser, after which every bit depends on every other.
uint64_t mixed(uint64_t hash) {
  hash = (hash ^ hash >> 33) * 0xff51afd7ed558ccd;
  hash = (hash ^ hash >> 33) * 0xc4ceb9fe1a85ec53;
  return hash ^ hash >> 33;
}

// A hash of a word's letters and digits in lower case, or 0 if it has none.
uint64_t hash_of(Text word) {
  uint64_t hash = 0;
  for (size_t at = 0; at < word.size();) {
    const char32_t character = to_lower(next_character(word, at));
    if (is_alphanumeric(character)) hash = (hash + character) * 0x100000001b3;
  }
  return hash;
}

double share_of(const uint8_t* first, int64_t count) {
  return std::accumulate(first, first + count, 0.0) / count;
}

}  // namespace

Wording::Wording(Text text) {
  WordScanner scanner(text);
  for (Word word; scanner.next(word);) {
    const Text spelling = text.substr(word.bytes.begin, word.bytes.end - word.bytes.begin);
    if (const uint64_t hash = hash_of(spelling)) words_.push_back(hash);
  }
}

// The hash of the run that starts at each word. A text that is too short for one is its own run.
std::vector<uint64_t> Wording::runs(int64_t words) const {
  const int64_t length = std::min(words, size());
  std::vector<uint64_t> hashes(words_.empty() ? 0 : size() - length + 1);
  for (size_t at = 0; at < hashes.size(); ++at) {
    for (int64_t k = 0; k < length; ++k) hashes[at] = mixed(hashes[at] + words_[at + k]);
  }
  return hashes;
}

bool Wording::is_beginning_of(const Wording& other) const {
  return size() <= other.size() && std::equal(words_.begin(), words_.end(), other.words_.begin());
}

Coverage Wording::coverage_in(const Wording& other) const {
  if (words_.empty()) return {0, 0};
  std::vector<uint64_t> theirs = other.runs(run_length);
  std::sort(theirs.begin(), theirs.end());
  const std::vector<uint64_t> ours = runs(run_length);
  std::vector<uint8_t> is_covered(size());
  for (size_t at = 0; at < ours.size(); ++at) {
    if (std::binary_search(theirs.begin(), theirs.end(), ours[at]))
      std::fill_n(&is_covered[at], std::min(run_length, size()), 1);
  }
  const int64_t passage = std::min(passage_length, size());
  double least = 1;
  for (int64_t at = 0; at + passage <= size(); ++at)
    least = std::min(least, share_of(&is_covered[at], passage));
  return {share_of(is_covered.data(), size()), least};
}

// Each run whose hash is among the three lowest so far: about 3 ln(n) of n runs.
std::vector<int64_t> Wording::anchors() const {
  std::array<uint64_t, 3> lowest;
  lowest.fill(UINT64_MAX);
  std::vector<int64_t> found;
  for (const uint64_t hash : runs(run_length)) {
    if (hash >= lowest.back() || std::count(lowest.begin(), lowest.end(), hash)) continue;
    lowest.back() = hash;
    std::sort(lowest.begin(), lowest.end());
    found.push_back(static_cast<int64_t>(hash >> 1));
  }
  return found;
}

// The lowest hashes of its runs of five words, which two stories seldom share by chance.
std::vector<int64_t> Wording::story_anchors() const {
  constexpr size_t count = 8;
  std::set<int64_t> lowest;
  for (const uint64_t hash : runs(5)) {
    const auto anchor = static_cast<int64_t>(hash >> 1);
    if (lowest.size() == count && anchor > *lowest.rbegin()) continue;
    lowest.insert(anchor);
    if (lowest.size() > count) lowest.erase(*lowest.rbegin());
  }
  return {lowest.begin(), lowest.end()};
}

}  // namespace storyseg
