#include "titles/wording.hpp"

#include <algorithm>
#include <bitset>
#include <vector>

#include "base/strings.hpp"

namespace storyseg {
namespace {

// A list of phrases, kept as the hashes of their words, in which every number is "0". It uses the
// static word lists of text/spelling.cpp, so one must not be constructed before `main`.
class PhraseList {
 public:
  explicit PhraseList(Text phrases) {
    for (Text phrase : split(phrases, ',')) {
      std::vector<uint32_t>& hashes = phrases_.emplace_back();
      for (Text word : split_at_spaces(phrase)) hashes.push_back(judge_spelling(word).hash);
      openings_.set(hashes[0] % openings_.size());
    }
  }

  // The number of words in the longest listed phrase that starts at `at` and ends by `end`, or 0.
  template <class Hash>
  int64_t length_at(int64_t at, int64_t end, const Hash& hash_at) const {
    int64_t longest = 0;
    if (at >= end || !openings_[hash_at(at) % openings_.size()]) return 0;
    for (const std::vector<uint32_t>& phrase : phrases_) {
      const auto size = static_cast<int64_t>(phrase.size());
      int64_t same = 0;
      while (same < size && at + same < end && hash_at(at + same) == phrase[same]) ++same;
      if (same == size) longest = std::max(longest, size);
    }
    return longest;
  }

 private:
  std::vector<std::vector<uint32_t>> phrases_;
  std::bitset<4096> openings_;  // rules out nearly every word at once
};

}  // namespace

Candidate with_its_sense(Candidate span, const Passages& passages) {
  static const PhraseList before_numbers(
      "at least,at most,more than,less than,fewer than,up to,as many as,as much as,nearly,almost,"
      "over,under,half a,half of,al menos,más de,menos de,hasta,casi,au moins,plus de,moins de,"
      "près de,mindestens,mehr als,bis zu,fast,almeno,più di,pelo menos,mais de,minstens,meer dan");
  static const PhraseList before_nouns(
      "former,ex,anti,non,vice,deputy,so called,ehemalige,ehemaliger,frühere,ancien,ancienne");
  static const PhraseList numbers(
      "0,a,one,two,three,four,five,six,seven,eight,nine,ten,eleven,twelve,twenty,thirty,forty,"
      "fifty,"
      "half,dozen,hundred,thousand,million,un,una,dos,tres,cuatro,cinco,deux,trois,zwei,drei,vier");
  static const PhraseList after_numbers(
      "hundred,thousand,million,billion,trillion,percent,per cent,millones,por ciento,millions,"
      "milliards,pour cent,millionen,milliarden,prozent");
  const Passage& passage =
      *std::find_if(passages.list.begin(), passages.list.end(),
                    [&](const Passage& each) { return span.first < each.end; });
  const auto length = [&](const PhraseList& list, int64_t at) {
    return list.length_at(at, passage.end,
                          [&](int64_t i) { return passages.pieces[i].spelling.hash; });
  };
  const auto runs_on = [&](int64_t at) {
    return !passages.pieces[at].spelling.has(trait::ends_clause | trait::ends_sentence);
  };
  for (int32_t at = std::max(span.first - 3, passage.first); at < span.first; ++at) {
    const int64_t bound = length(before_numbers, at), prefix = length(before_nouns, at);
    const bool reaches = at + prefix >= span.first || at + bound > span.first ||
                         (at + bound == span.first && length(numbers, span.first));
    if (reaches && runs_on(span.first - 1)) span.first = at;
  }
  for (int64_t more; length(numbers, span.last) && runs_on(span.last) &&
                     (more = length(after_numbers, span.last + 1));)
    span.last += more;
  return span;
}

bool is_selling(const Words& words, int64_t first, int64_t end) {
  // Headlines and credits have none of these. "Visit" and "free" alone are news words too.
  static const PhraseList sales_talk(
      "brought to you by,sponsored by,our sponsor,our sponsors,today's sponsor,this message comes,"
      "support for this,promo code,use code,coupon,0 off,percent off,free trial,free shipping,"
      "for free,free quote,terms apply,restrictions apply,conditions apply,learn more at,dot com,"
      "ask your doctor,tell your doctor,talk to your doctor,side effects,call now,call today,"
      "order now,buy now,shop now,limited time,you could save,save up to,money back,get started,"
      "first order,0 apr,paid for by,advertisement,werbung,gutscheincode,rabattcode,patrocinado "
      "por,"
      "descuento,publicidad,sponsorisé par,code promo");
  const auto hash_at = [&](int64_t word) { return words.spellings[word].hash; };
  for (int64_t word = first; word < end; ++word) {
    if (sales_talk.length_at(word, end, hash_at)) return true;
  }
  return false;
}

}  // namespace storyseg
