// Many short strings, kept in one buffer.
#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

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

  explicit StringIndex(size_t expected = 0) {
    size_t slots = 16;
    while (slots < 2 * expected) slots *= 2;
    slots_.resize(slots);
  }

  int32_t size() const { return strings_.size(); }
  size_t bytes() const { return strings_.bytes(); }
  std::string_view operator[](int32_t number) const { return strings_[number]; }

  int32_t find(std::string_view text) const { return slots_[place_of(text)].number; }

  // Its number, which is size() - 1 if it is new.
  int32_t add(std::string_view text) {
    const int32_t known = find(text);
    return known == absent ? insert(text) : known;
  }

 private:
  // Most words are told by their slot alone, without a visit to the buffer.
  struct Slot {
    uint64_t digest = 0;
    uint32_t length = 0;
    int32_t number = absent;
  };
  static constexpr uint64_t golden_ratio = 0x9e3779b97f4a7c15;

  template <class Word>
  static uint64_t read(const char* bytes) {
    Word word;
    std::memcpy(&word, bytes, sizeof word);
    return word;
  }

  // With the length, this is all of a string of up to eight bytes. Of a longer one it is a hash.
  static uint64_t digest_of(std::string_view text) {
    const char* bytes = text.data();
    const size_t length = text.size();
    if (length == 0) return 0;
    if (length < 4) {
      return read<uint8_t>(bytes) | read<uint8_t>(bytes + length / 2) << 8 | read<uint8_t>(bytes + length - 1) << 16;
    }
    if (length <= 8) return read<uint32_t>(bytes) | read<uint32_t>(bytes + length - 4) << 32;
    uint64_t hash = read<uint64_t>(bytes + length - 8);
    for (size_t at = 0; at + 8 < length; at += 8) hash = (hash ^ hash >> 29) * golden_ratio + read<uint64_t>(bytes + at);
    return hash;
  }

  // Its slot, or else the empty one where it belongs.
  size_t place_of(std::string_view text) const {
    const uint64_t digest = digest_of(text), mask = slots_.size() - 1;
    for (size_t at = ((digest ^ digest >> 31) * golden_ratio >> 32) & mask;; at = (at + 1) & mask) {
      const Slot& slot = slots_[at];
      if (slot.number == absent) return at;
      if (slot.digest == digest && slot.length == text.size() && (text.size() <= 8 || strings_[slot.number] == text)) return at;
    }
  }

  void seat(int32_t number) {
    const std::string_view text = strings_[number];
    slots_[place_of(text)] = {digest_of(text), static_cast<uint32_t>(text.size()), number};
  }

  int32_t insert(std::string_view text) {
    if (2 * static_cast<size_t>(size()) >= slots_.size()) {
      slots_.assign(2 * slots_.size(), Slot{});
      for (int32_t number = 0; number < size(); ++number) seat(number);
    }
    strings_.push_back(text);
    seat(size() - 1);
    return size() - 1;
  }

  StringList strings_;
  std::vector<Slot> slots_;
};

}  // namespace storyseg
