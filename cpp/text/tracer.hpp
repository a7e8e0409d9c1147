// Finds a transcript's words again in the text that it was read from, which may also hold time
// stamps, marks and any spacing.
#pragma once

#include <array>
#include <cstdint>

#include "text/words.hpp"

namespace storyseg {

class Tracer {
 public:
  // If `written` is empty, offsets count in the cues' own text.
  Tracer(const Words& words, Text written) : words_(words), written_(written) {}

  // The character offsets at which the words first ... end - 1 begin and end. Each call must begin
  // where the last one ended.
  std::array<int64_t, 2> characters_of(int64_t first, int64_t end);

 private:
  Span find(Text word);
  size_t place_of_whole(Text word) const;
  uint32_t characters_before(size_t byte);

  const Words& words_;
  Text written_;
  size_t searched_ = 0, counted_ = 0;  // bytes
  uint32_t characters_ = 0;            // in those counted
};

}  // namespace storyseg
