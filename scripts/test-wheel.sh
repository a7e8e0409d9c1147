#!/usr/bin/env bash
# Installs the wheel in a new environment outside the checkout, and uses it there.
set -euo pipefail
[ "$(cat dist/*.whl | wc -c)" -lt 60000000 ]
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
python -m venv "$scratch/venv"
# With no compiler on the path, nothing can be built by the way.
PATH=$scratch/venv/bin "$scratch/venv/bin/pip" install --quiet --only-binary :all: dist/*.whl
cp examples/bulletin.vtt "$scratch"
checkout=$PWD
cd "$scratch"
venv/bin/storyseg info
venv/bin/storyseg segment bulletin.vtt | tee stories.txt
grep -q '^bulletin: [56] stories' stories.txt

# The same stories on a CPU without AVX.
if [ "$(uname -m)" = x86_64 ]; then
  unset OPENBLAS_CORETYPE  # it would hold NumPy to the real CPU's instructions
  qemu-x86_64 -cpu Nehalem venv/bin/python -m storyseg info | grep -F '(available: baseline)'
  qemu-x86_64 -cpu Nehalem venv/bin/python -m storyseg segment bulletin.vtt | diff - stories.txt
fi

# With no peer installed, the benchmarks name those that they skip.
venv/bin/storyseg bench --scale 0.05 --seconds 0 | grep -F 'enstop is not installed'

# Without torch, a method that needs it says how to get it, and the others still train.
if venv/bin/storyseg train bulletin.vtt --method e2e-blstm --output never 2>message.txt; then exit 1; fi
grep -F 'pip install ".[torch]"' message.txt
if venv/bin/storyseg segment bulletin.vtt --model large 2>message.txt; then exit 1; fi
grep -F 'pip install ".[large]"' message.txt
venv/bin/storyseg train bulletin.vtt --method lapplsa-dp --set topics=4 --output topics.storyseg
venv/bin/storyseg segment bulletin.vtt --model topics.storyseg --stories 6

# The wheel has its own compiler's code, so its kernels are checked too.
venv/bin/pip install --quiet pytest hypothesis
venv/bin/pytest -q -p no:cacheprovider "$checkout/tests/kernels" "$checkout/tests/topics"
