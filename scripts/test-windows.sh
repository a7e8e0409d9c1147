#!/usr/bin/env bash
# Cross-builds with mingw-w64, and runs the tests in Windows' own Python under Wine.
set -euo pipefail
work=$PWD/build/windows
compiler=x86_64-w64-mingw32-g++-posix
packages=$work/python/Lib/site-packages
export WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml=;ucrtbase=n,b"

if [ ! -f "$work/ready" ]; then
  micromamba create --quiet --yes --prefix "$work/python" --platform win-64 --channel conda-forge python=3.11
  needed=$(python -c 'import tomllib; print(*tomllib.load(open("pyproject.toml", "rb"))["project"]["dependencies"])')
  # shellcheck disable=SC2086
  python -m pip install --quiet --target "$packages" --platform win_amd64 --python-version 3.11 --only-binary :all: \
    ${needed/ttconv>=1.2/} colorama tzdata pytest hypothesis pandas markdown-it-py webvtt-py duckdb pyarrow polars
  python -m pip install --quiet --target "$packages" --no-deps ttconv
  wine winecfg -v win10
  touch "$work/ready"
fi

# Wine 8 lacks this library, from which packages in Rust take their random numbers.
echo 'int SystemFunction036(void*, unsigned); int ProcessPrng(void* to, unsigned size) { return SystemFunction036(to, size) & 1; }' |
  x86_64-w64-mingw32-gcc-posix -x c - -shared -ladvapi32 -o "$work/python/bcryptprimitives.dll"

cmake -S . -B "$work/build" -G Ninja --log-level=ERROR -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_BUILD_TYPE=Release \
  -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc-posix -DCMAKE_CXX_COMPILER=$compiler -DSTORYSEG_MODULE=OFF
cmake --build "$work/build"
# CMake cannot ask a Python of another system about itself, so the module is linked by hand.
module=$work/build/_core.pyd
if [ -n "$(find cpp "$work/build/libkernels.a" -newer "$module" 2>&1)" ]; then
  printf '#include "%s"\n' cpp/bindings/*.cpp | $compiler -x c++ - -x none -std=c++17 -O1 -shared -static -Wa,-mbig-obj \
    -DMS_WIN64 -I. -Icpp -isystem cpp/third_party/highway -isystem "$work/python/include" \
    -isystem "$(python -c 'import pybind11; print(pybind11.get_include())')" \
    "$work/build/libkernels.a" "$work/build/libvendored.a" "$work/python/python311.dll" -o "$module"
fi
rm -rf "$packages/storyseg"
cp -r python/storyseg "$packages/storyseg"
cp "$module" "$packages/storyseg"

# Wine gives Python no usable console, so its input and output are pipes.
windows_python() { : | WINEPATH="Z:$work/python/Library/bin" wine "$work/python/python.exe" "$@" 2>&1 | cat; }
unset PYTHONPATH STORYSEG_DATA
windows_python -m storyseg segment examples/bulletin.vtt
[ $# -gt 0 ] || set -- tests/{archive,batching,cli,exporting,kernels,live,reading,released,text,topics,writing} tests/fusion/test_golden.py
windows_python -m pytest -q -p no:cacheprovider --tb=short --ignore=tests/batching/test_object_store.py \
  --ignore=tests/writing/test_review_page.py --ignore=tests/exporting/test_examples.py \
  -k "not (iiif_prezi3 or opentimelineio or taught_further or (fusion and not golden) or nn-hmm or lstm)" "$@"  # these need packages that are not installed here
