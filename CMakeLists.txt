cmake_minimum_required(VERSION 3.18...4.0)
project(storyseg LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(STORYSEG_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
option(STORYSEG_MODULE "Build the Python module" ON)
option(STORYSEG_PROBE "Build tests/native/probe.cpp, which needs no Python" OFF)
find_package(Threads REQUIRED)

set(vendored cpp/third_party)
include_directories(cpp)
include_directories(SYSTEM ${vendored}/eigen ${vendored}/spectra ${vendored}/highway ${vendored}/utf8proc)
add_compile_options(-fno-math-errno)
if(STORYSEG_SANITIZE)
  add_compile_options(-fsanitize=${STORYSEG_SANITIZE} -fno-sanitize-recover=all -O1 -g0)
  add_link_options(-fsanitize=${STORYSEG_SANITIZE})
endif()
# Besides the baseline, Highway builds for AVX2, for AVX-512 with VNNI, and for NEON.
add_compile_definitions(EIGEN_MPL2_ONLY UTF8PROC_STATIC HWY_STATIC_DEFINE
  "HWY_DISABLED_TARGETS=(~(HWY_ENABLED_HERE))"
  "HWY_ENABLED_HERE=(HWY_BASELINE_TARGETS|HWY_AVX2|HWY_AVX3_DL|HWY_NEON)")

add_library(vendored STATIC ${vendored}/highway/hwy/abort.cc ${vendored}/highway/hwy/targets.cc
            ${vendored}/utf8proc/utf8proc.c)

add_compile_options(-Wall -Wextra $<$<CXX_COMPILER_ID:Clang,AppleClang>:-Wno-bitwise-instead-of-logical>)
file(GLOB sources CONFIGURE_DEPENDS cpp/*/*.cpp)
file(GLOB bindings CONFIGURE_DEPENDS cpp/bindings/*.cpp)
list(REMOVE_ITEM sources ${bindings})
file(GLOB inner_loops cpp/simd/*.cpp)
set_source_files_properties(${inner_loops} PROPERTIES COMPILE_OPTIONS "-include;simd/compiler.hpp")
add_library(kernels STATIC ${sources})
target_link_libraries(kernels PUBLIC vendored Threads::Threads)

if(STORYSEG_PROBE)
  add_executable(probe tests/native/probe.cpp)
  target_link_libraries(probe PRIVATE kernels)
endif()
if(STORYSEG_MODULE)
  find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
  set(CMAKE_INTERPROCEDURAL_OPTIMIZATION OFF)  # or pybind11 probes for it, which takes Zig minutes
  find_package(pybind11 CONFIG REQUIRED)
  # NO_EXTRAS: link-time optimisation would cost a minute, and the bindings have no hot loop.
  pybind11_add_module(_core NO_EXTRAS ${bindings})
  target_link_libraries(_core PRIVATE kernels)
  # Most of the time for each file goes on pybind11's own code, so they are compiled as one.
  set_target_properties(_core PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_compile_options(_core PRIVATE -O2)
  if(STORYSEG_SANITIZE)
    target_compile_options(_core PRIVATE -O0)
  endif()
  install(TARGETS _core LIBRARY DESTINATION storyseg)
endif()
