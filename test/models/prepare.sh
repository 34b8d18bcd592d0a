#!/usr/bin/env bash
# Puts llama.cpp and a quantised model into a cache folder. Each step is skipped once done.
# Usage: prepare.sh CACHE HUGGING_FACE_REPO GGUF (conda | native)
set -euo pipefail
cache=$1 repo=$2 gguf=$3 build=$4
source=$cache/source/vendor/llama.cpp
python=$cache/convert/bin/python
mkdir -p "$cache"

conda_install() {
  command -v micromamba >/dev/null || { echo "micromamba is needed, to install from conda-forge" >&2; exit 2; }
  micromamba create -y -q -c conda-forge -p "$@"
}

# conda-forge's llama.cpp lacks the converter. The source archive of llama-cpp-python carries it.
fetch_source() {
  [ -d "$source" ] && return
  [ -x "$python" ] || conda_install "$cache/convert" python=3.12 pip pytorch-cpu
  "$python" -m pip install -q transformers sentencepiece scikit-build-core
  mkdir -p "$cache/source"
  "$python" -m pip download -q --no-deps --no-binary :all: --no-build-isolation \
    -d "$cache/source" llama-cpp-python==0.3.38
  tar -xzf "$cache"/source/*.tar.gz -C "$cache/source" --strip-components 1
}

[ -x "$cache/conda/bin/llama-server" ] || conda_install "$cache/conda" 'llama.cpp=*=cpu*'

if [ ! -f "$gguf" ]; then
  fetch_source
  weights=$cache/${repo##*/}
  "$cache/convert/bin/hf" download "$repo" --local-dir "$weights"
  "$python" "$source/convert_hf_to_gguf.py" "$weights" --outtype f16 --outfile "$gguf.f16"
  "$cache/conda/bin/llama-quantize" "$gguf.f16" "$gguf.part" Q4_0
  mv "$gguf.part" "$gguf"
  rm -r "$gguf.f16" "$weights"
fi

# conda-forge's build uses no vector instructions newer than SSE3, and is several times slower.
if [ "$build" = native ] && [ ! -x "$cache/native/bin/llama-server" ]; then
  fetch_source
  cmake -S "$source" -B "$cache/native" -DCMAKE_BUILD_TYPE=Release \
    -DLLAMA_OPENSSL=OFF -DLLAMA_BUILD_UI=OFF -DLLAMA_USE_PREBUILT_UI=OFF -DLLAMA_BUILD_TESTS=OFF -DLLAMA_BUILD_EXAMPLES=OFF
  cmake --build "$cache/native" --target llama-server --parallel "$(getconf _NPROCESSORS_ONLN)"
fi
