#!/usr/bin/env bash
# Runs the tests of the kernels, the readers and the pipeline on a build with AddressSanitizer and UBSan.
set -euo pipefail
site=$PWD/build/sanitized/site
pip install --quiet --no-build-isolation --no-deps --upgrade --target "$site" \
  -Cbuild-dir=build/sanitized/cmake -Cinstall.strip=false \
  -Ccmake.define.STORYSEG_SANITIZE=address,undefined .

# Python itself is not instrumented, so the runtimes must be loaded first. -S keeps the editable
# install's import hook out of the way.
packages=$(python -c 'import sysconfig; print(sysconfig.get_path("purelib"))')
LD_PRELOAD="$(c++ -print-file-name=libasan.so) $(c++ -print-file-name=libstdc++.so)" \
  ASAN_OPTIONS=detect_leaks=0 PYTHONPATH="$site:$packages" \
  python -S -m pytest -q --capture=sys tests/kernels tests/topics tests/text tests/reading \
  tests/fusion/test_{golden,evidence,counts}.py tests/methods/test_search.py -k 'not TestLimits and not stories_partition'
