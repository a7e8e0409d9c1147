// Many short strings, kept in one buffer.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "hwy/cache_control.h"

namespace storyseg {

class StringList {
 public:
  int32_t size() const { return static_cast<int32_t>(offsets_.size()) - 1; }
  size_t bytes() const { return buffer_.size(); }
  std::string_view operator[](int32_t index) const {
    return {buffer_.data() + offsets_[index], size_t{offsets_[index + 1] - offsets_[index]}};
  }
  void push_back(std::string_view text) {
    offsets_.push_back(static_cast<uint32_t>(buffer_.append(text).size()));
  }

 private:
  std::string buffer_;
  std::vector<uint32_t> offsets_{0};
};

// Numbers distinct strings in order of first sight. An open-addressing table, since
// std::unordered_map takes several cache misses for each look-up.
class StringIndex {
 public:
  static constexpr int32_t absent = -1;

  StringIndex() : StringIndex(0) {}
  explicit StringIndex(size_t expected) {
    size_t slots = 16;
    while (slots < 2 * expected) slots *= 2;
    slots_.resize(slots);
  }

  int32_t size() const { return strings_.size(); }
  size_t bytes() const { return strings_.bytes(); }
  std::string_view operator[](int32_t number) const { return strings_[number]; }

  int32_t find(std::string_view text) const {
    return slots_[place_of(text, digest_of(text))].number;
  }

  // Adds the string if it is new, and returns its number. A new one gets the next number.
  int32_t add(std::string_view text) {
    const int32_t known = find(text);
    return known == absent ? insert(text) : known;
  }

  // find(text_at(i)) for each i. The slots of a batch are fetched together, since in a large table
  // each look-up would otherwise wait for memory in turn.
  template <class TextAt>
  std::vector<int32_t> find_all(size_t count, const TextAt& text_at) const {
    std::vector<int32_t> numbers(count);
    std::array<uint64_t, 32> digests;
    for (size_t first = 0; first < count; first += digests.size()) {
      const size_t batch = std::min(digests.size(), count - first);
      for (size_t i = 0; i < batch; ++i)
        hwy::Prefetch(&slots_[home(digests[i] = digest_of(text_at(first + i)))]);
      for (size_t i = 0; i < batch; ++i)
        numbers[first + i] = slots_[place_of(text_at(first + i), digests[i])].number;
    }
    return numbers;
  }

  template <class TextAt>
  std::vector<int32_t> add_all(size_t count, const TextAt& text_at) {
    std::vector<int32_t> numbers = find_all(count, text_at);
    for (size_t i = 0; i < count; ++i) {
      if (numbers[i] == absent) numbers[i] = add(text_at(i));
    }
    return numbers;
  }

 private:
  // A slot holds all of a short string, so most look-ups never read the buffer of strings.
  struct Slot {
    uint64_t digest = 0;
    uint32_t tag = 0;
    int32_t number = absent;
  };
  static constexpr size_t longest_in_slot = 11;
  static constexpr uint64_t golden_ratio = 0x9e3779b97f4a7c15;

  template <class Word>
  static uint64_t read(const char* bytes) {
    Word word;
    std::memcpy(&word, bytes, sizeof word);
    return word;
  }

  // The bytes of a string of up to eight, which with its length identify it; or a hash of a longer
  // one.
  static uint64_t digest_of(std::string_view text) {
    const char* bytes = text.data();
    const size_t length = text.size();
    if (length - 1 < 8) {
      // Words are as often under four bytes as over, so both readings are made, without a branch.
      static constexpr char zeros[4] = {};
      const size_t is_long = -static_cast<size_t>(length >= 4);
      const char* four = std::array<const char*, 2>{zeros, bytes}[is_long & 1];
      const uint64_t ends = read<uint32_t>(four) | read<uint32_t>(four + ((length - 4) & is_long))
                                                       << 32;
      const uint64_t three = read<uint8_t>(bytes) | read<uint8_t>(bytes + length / 2) << 8 |
                             read<uint8_t>(bytes + length - 1) << 16;
      return ends | (three & ~uint64_t{is_long});
    }
    if (length == 0) return 0;
    uint64_t hash = read<uint32_t>(bytes + length - 4) >> 8;
    for (size_t at = 0; at + 3 < length; at += 8)
      hash = (hash ^ hash >> 29) * golden_ratio + read<uint64_t>(bytes + std::min(at, length - 8));
    return hash;
  }

  // The length, and the last three bytes of a string of over eight. The tag and the digest together
  // identify any string of up to longest_in_slot bytes.
  static uint32_t tag_of(std::string_view text) {
    const auto length = static_cast<uint32_t>(std::min<size_t>(text.size(), 255));
    return length <= 8 ? length : length | (read<uint32_t>(text.data() + text.size() - 4) & ~0xffu);
  }

  // The slot at which probing starts. It uses the hash's top bits, so that growing fills the new
  // table in order.
  size_t home(uint64_t digest) const {
    return ((digest ^ digest >> 31) * golden_ratio >> 32) * slots_.size() >> 32;
  }

  // The slot that holds the string, or else the empty one where it belongs.
  size_t place_of(std::string_view text, uint64_t digest) const {
    for (size_t at = home(digest);; at = (at + 1) & (slots_.size() - 1)) {
      const Slot& slot = slots_[at];
      if (slot.number == absent) return at;
      if (slot.digest == digest && slot.tag == tag_of(text) &&
          (text.size() <= longest_in_slot || strings_[slot.number] == text))
        return at;
    }
  }

  void seat(const Slot& slot) {
    size_t at = home(slot.digest);
    while (slots_[at].number != absent) at = (at + 1) & (slots_.size() - 1);
    slots_[at] = slot;
  }

  int32_t insert(std::string_view text) {
    if (2 * static_cast<size_t>(size()) >= slots_.size()) {
      for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
        if (slot.number != absent) seat(slot);
      }
    }
    strings_.push_back(text);
    seat({digest_of(text), tag_of(text), size() - 1});
    return size() - 1;
  }

  StringList strings_;
  std::vector<Slot> slots_;
};

}  // namespace storyseg
