// Which instruction set the inner loops use. Unless one is chosen, it is the fastest.
#pragma once

#include <string>
#include <vector>

namespace storyseg::simd {

// The instruction sets that this build has and this CPU can run, slowest first.
std::vector<std::string> available_sets();

std::string selected_set();

// Throws unless `name` is available.
void select_set(const std::string& name);

}  // namespace storyseg::simd
