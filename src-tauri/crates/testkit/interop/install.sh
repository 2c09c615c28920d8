#!/bin/sh
# Fills a folder with what the tests against real Ollama need: the program, unless one is on PATH,
# and a tiny model. Does nothing for a part that is already there.
# Usage: install.sh [FOLDER]
set -eu

here=$(dirname "$0")
cache=${1:-${SKERRY_INTEROP:-$HOME/.cache/skerry-interop}}
mkdir -p "$cache"

if ! command -v ollama >/dev/null && [ ! -x "$cache/ollama/bin/ollama" ]; then
    if ! command -v micromamba >/dev/null; then
        echo "Neither ollama nor micromamba is on PATH. Install one of them and run this again." >&2
        exit 1
    fi
    echo "Installing Ollama into $cache/ollama"
    micromamba create --yes --quiet --prefix "$cache/ollama" --channel conda-forge 'ollama=*=cpu*'
fi

if [ ! -f "$cache/tiny.gguf" ]; then
    echo "Downloading SmolLM2-135M-Instruct (270 MB) and converting it into $cache/tiny.gguf"
    python3 -m venv "$cache/venv"
    "$cache/venv/bin/pip" install --quiet gguf numpy huggingface_hub
    # Renamed last, so that an interrupted run leaves nothing that passes for a model.
    "$cache/venv/bin/python" "$here/tiny-gguf.py" "$cache/tiny.gguf.part"
    mv "$cache/tiny.gguf.part" "$cache/tiny.gguf"
fi
