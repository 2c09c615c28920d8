#!/bin/sh
# Fills a folder with what the tests against real Ollama and llama-server need: the programs, unless
# they are on PATH, and a tiny model. Does nothing for a part that is already there.
# Usage: install.sh [FOLDER]
set -eu

here=$(dirname "$0")
cache=${1:-${SKERRY_INTEROP:-$HOME/.cache/skerry-interop}}
mkdir -p "$cache"

# Usage: install_program PROGRAM PREFIX PACKAGE
install_program() {
    if command -v "$1" >/dev/null || [ -x "$2/bin/$1" ]; then
        return
    fi
    if ! command -v micromamba >/dev/null; then
        echo "Neither $1 nor micromamba is on PATH. Install one of them and run this again." >&2
        exit 1
    fi
    echo "Installing $1 into $2"
    micromamba create --yes --quiet --prefix "$2" --channel conda-forge "$3"
}

# Each has its own prefix: in a shared one, Ollama crashes on loading a model.
install_program ollama "$cache/ollama" 'ollama=*=cpu*'
install_program llama-server "$cache/llama" 'llama.cpp=*=cpu*'

if [ ! -f "$cache/tiny.gguf" ]; then
    echo "Downloading SmolLM2-135M-Instruct (270 MB) and converting it into $cache/tiny.gguf"
    python3 -m venv "$cache/venv"
    "$cache/venv/bin/pip" install --quiet gguf numpy huggingface_hub
    # Renamed last, so that an interrupted run leaves nothing that passes for a model.
    "$cache/venv/bin/python" "$here/tiny-gguf.py" "$cache/tiny.gguf.part"
    mv "$cache/tiny.gguf.part" "$cache/tiny.gguf"
fi
