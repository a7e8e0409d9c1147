// Compiler workarounds. CMakeLists.txt includes this first in every source file of this folder.
#pragma once

#include "hwy/detect_compiler_arch.h"

// Highway 1.3.0 asks Clang 18 and later for the feature evex512. Clang 22 has dropped it, and then
// ignores the whole request for AVX-512.
#if HWY_COMPILER_CLANG >= 2200
#undef HWY_COMPILER_CLANG
#define HWY_COMPILER_CLANG 1700
#endif
