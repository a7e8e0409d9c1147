#include "text/spelling.hpp"

#include <array>
#include <string>

#include "base/strings.hpp"

namespace storyseg {
namespace {

constexpr CharacterSet opening_marks = U"\"'“‘«„([¿¡";
constexpr CharacterSet stops = U".!?…।؟۔։።♪。！？";
constexpr CharacterSet commas = U",;:，；：、–—";
constexpr size_t longest_word = 30;

class WordList {
 public:
  explicit WordList(Text words) {
    for (Text word : split(words, ' ')) index_.add(word);
  }
  bool has(Text word) const { return index_.find(word) != StringIndex::absent; }

 private:
  StringIndex index_;
};

const WordList honorifics(
    "mr mrs ms dr prof st mt sen rep gov gen lt col sgt capt rev vs e.g i.e z.b bzw nr sr sra mme");
const WordList abbreviations("jr inc corp ltd etc jan feb aug sept oct nov dec");
const WordList sentence_openers(
    "A An And But For He Here I In It It's Meanwhile Next Now Our She So That That's The There "
    "They This We Well What You");
const WordList fillers("uh um uhm umm erm hm hmm mm mhm mmhmm uhhuh ah ahh eh ehm äh ähm öhm euh");
// In English, German, Spanish, French, Italian, Portuguese and Dutch.
const WordList qualifiers(
    "not no never nor neither none nobody without cannot hardly if unless whether false falsely "
    "fake "
    "alleged allegedly alleges allegation allegations reportedly supposedly supposed suspected "
    "purported purportedly apparent apparently possible possibly potential perhaps maybe accused "
    "deny denies denied denying claim claims claimed claiming attempted "
    "nicht kein keine keinen keiner keinem nie niemals ohne angeblich angebliche angeblichen "
    "mutmaßlich mutmaßliche mutmaßlichen mutmaßlicher offenbar falls "
    "nunca ni ningún ninguna sin presunto presunta presuntos presuntamente supuesto supuesta "
    "supuestamente ne pas jamais aucun aucune sans présumé présumée présumés "
    "non senza não sem niet geen nooit zonder");
const WordList obscenities(
    "ass asses asshole assholes arse arsehole bastard bastards bitch bitches bitching bollocks "
    "cock "
    "cocks cocksucker cunt cunts damn dickhead dicks fag faggot faggots goddamn goddamned jackass "
    "nigga niggas nigger niggers piss pissed pissing pussy retard retarded slut sluts tits twat "
    "wanker whore whores cabrón cabrones cojones coño gilipollas joder jodido jodida mierda puta "
    "putas puto arsch arschloch fotze scheiß scheiße scheisse wichser connard enculé merde putain "
    "salope cazzo merda stronzo caralho porra");
const WordList roles(
    "i'm i’m correspondent reporter editor host anchor presenter npr's npr’s bbc's");

// The number of letters in a form such as "U.S.", and 0 for any other.
size_t count_initials(Text form) {
  size_t count = 0;
  for (size_t at = 0; at < form.size(); ++count) {
    if (!is_letter(next_character(form, at)) || at == form.size() || form[at++] != '.') return 0;
  }
  return count;
}

// A false end of a sentence costs little, as it only adds a candidate; a lost one costs a boundary.
// So the rules lean towards cutting.
uint32_t sentence_traits(Text bare) {
  const char32_t last = last_character(bare);
  if (is_one_of(last, commas)) return trait::ends_clause;
  if (last != '.') return is_one_of(last, stops) ? uint32_t{trait::ends_sentence} : 0;
  const std::string word = to_lower(bare.substr(0, bare.size() - 1));
  if (honorifics.has(word)) return 0;
  return count_initials(bare) || abbreviations.has(word)
             ? trait::may_end_sentence | trait::ends_clause
             : trait::ends_sentence;
}

bool looks_like_address(Text form) {
  return contains(form, "://") || contains(form, "www.") ||
         form.find_first_of("@<>=\\|{}") != form.npos;
}

uint32_t punctuation_traits(Text form) {
  const Text unclosed = strip_right(form, closing_marks);
  const char32_t last = last_character(unclosed);
  uint32_t traits = sentence_traits(strip_left(unclosed, opening_marks));
  if (is_one_of(last, U"?？")) traits |= trait::question;
  if (is_one_of(last, U"!！")) traits |= trait::exclamation;
  if (is_one_of(last, U".。…")) traits |= trait::full_stop;
  if (is_one_of(last, U":：")) traits |= trait::colon;
  if (contains(form, "\"") || contains(form, "“") || contains(form, "”")) traits |= trait::quote;
  if (!is_alphanumeric(first_character(form))) traits |= trait::punctuation_before;
  if (!is_alphanumeric(last_character(form)) && count_initials(form) < 2)
    traits |= trait::punctuation_after;
  if (looks_like_address(form)) traits |= trait::address;
  return traits;
}

uint32_t case_traits(Text form, Text letters) {
  const bool is_capitals = is_all_upper(letters), is_acronym = count_characters(form) <= 4;
  uint32_t traits = 0;
  if (is_capitals && count_characters(letters) > 1) traits |= trait::capitals;
  if (is_upper(first_character(letters))) traits |= trait::capitalised;
  if (is_upper(first_character(form)) && (!is_capitals || is_acronym)) traits |= trait::name_like;
  return traits;
}

// True for an obscenity, also one that captions have masked as "f***" or "[bleep]".
bool is_obscene(Text lower, Text plain) {
  const bool is_starred = lower.size() > 2 && is_letter(lower[0]) && contains(lower, "**");
  return obscenities.has(plain) || contains(plain, "fuck") || starts_with(plain, "shit") ||
         ends_with(plain, "shit") || plain == "bleep" || is_starred;
}

uint32_t word_traits(Text form, Text plain) {
  const std::string lower = to_lower(form);
  const Text bare = strip_right(strip_left(strip_right(form, closing_marks), opening_marks), U",");
  const bool is_negated = contains(lower, "n't") || contains(lower, "n’t");
  uint32_t traits = 0;
  if (sentence_openers.has(bare)) traits |= trait::opens_sentence;
  if (fillers.has(plain)) traits |= trait::filler;
  if (qualifiers.has(plain) || is_negated) traits |= trait::qualifier;
  if (roles.has(strip_right(lower, U","))) traits |= trait::before_presenter;
  if (lower == "reports.") traits |= trait::after_presenter;
  if (is_obscene(lower, plain)) traits |= trait::obscene;
  return traits;
}

std::string letters_of(Text form) {
  std::string letters;
  for (size_t at = 0, begin = 0; at < form.size(); begin = at) {
    if (is_alphanumeric(next_character(form, at))) letters += form.substr(begin, at - begin);
  }
  return letters;
}

std::string with_numbers_as_zero(Text letters) {
  std::string plain;
  for (size_t at = 0, begin = 0; at < letters.size(); begin = at) {
    if (!is_digit(next_character(letters, at))) {
      plain += letters.substr(begin, at - begin);
    } else if (!ends_with(plain, "0")) {
      plain += '0';
    }
  }
  return plain;
}

}  // namespace

uint32_t crc32(Text text) {
  static constexpr auto table = [] {
    std::array<uint32_t, 256> remainders{};
    for (uint32_t byte = 0; byte < 256; ++byte) {
      uint32_t remainder = byte;
      for (int bit = 0; bit < 8; ++bit)
        remainder = remainder & 1 ? remainder >> 1 ^ 0xedb88320 : remainder >> 1;
      remainders[byte] = remainder;
    }
    return remainders;
  }();
  uint32_t crc = ~0u;
  for (unsigned char byte : text) crc = crc >> 8 ^ table[(crc ^ byte) & 0xff];
  return ~crc;
}

bool is_obscene(Text form) {
  return is_obscene(to_lower(form), with_numbers_as_zero(to_lower(letters_of(form))));
}

Spelling judge_spelling(Text form) {
  const std::string letters = letters_of(form);
  const std::string plain = with_numbers_as_zero(to_lower(letters));
  uint32_t traits = 0;
  if (contains(plain, "0")) traits |= trait::digit;
  if (is_unspaced(first_character(form))) {
    traits |= trait::unspaced;
  } else {
    traits |= case_traits(form, letters) | word_traits(form, plain);
    if (count_characters(form) > longest_word) traits |= trait::address;
  }
  if (letters.size() < form.size()) traits |= punctuation_traits(form);
  return {traits, crc32(plain)};
}

}  // namespace storyseg
