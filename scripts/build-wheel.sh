#!/usr/bin/env bash
# Builds an sdist and, from it, a manylinux wheel. Both go to dist/.
set -euo pipefail
rm -rf dist build/wheel
mkdir -p build/wheel
# The system's compiler ties a wheel to the system's glibc. Zig's can aim at an old one.
# It builds its C++ library once for each level of optimisation, so CMake's probes get ours too.
printf '#!/bin/sh\nexec "%s" -m ziglang c++ -target %s-linux-gnu.2.17 -O3 "$@"\n' \
  "$(command -v python)" "$(uname -m)" >build/wheel/zig-c++
chmod +x build/wheel/zig-c++
CXX=$PWD/build/wheel/zig-c++ CMAKE_ARGS=-DCMAKE_LINK_DEPENDS_USE_LINKER=OFF \
  python -m build --outdir build/wheel
auditwheel repair --plat "manylinux_2_17_$(uname -m)" --wheel-dir dist build/wheel/*.whl
cp build/wheel/*.tar.gz dist/
auditwheel show dist/*.whl
