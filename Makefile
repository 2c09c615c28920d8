# Each target first installs what it needs, and says so. See .ci/setup.

TARGET := $(or $(CARGO_TARGET_DIR),target)
NODE_MODULES := ui/node_modules/.package-lock.json
CLIENTS := src-tauri/crates/cli/tests/clients
PAGES := ui/dist/chat.html
# Folders are listed too, so that deleting a file rebuilds the pages.
PAGE_SOURCES := $(shell find ui/src) $(wildcard ui/*.html ui/*.ts ui/*.json icons/*)
# A macro declares these modules, and `cargo fmt` does not look into macros.
RUSTFMT_TOOLS := rustfmt --edition 2024 src-tauri/crates/assistant/src/tools/*/*.rs
RELEASE := cargo build --locked --release -p skerry-desktop -p skerry-cli --bins

.PHONY: help run build package smoke test dev lint fmt types interop soak bench
.NOTPARALLEL:

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "make %-8s %s\n", $$1, $$2 }' Makefile

run: build ## Build the app and open it
	"$(TARGET)/release/skerry-desktop"

build: setup-build $(PAGES) ## Build the app and the `skerry` command
	$(RELEASE)
	@echo "The command line is $(TARGET)/release/skerry"

package: build setup-package ## Build a Debian package
	src-tauri/package/build "$(TARGET)/release"
	@echo "Install it with: sudo apt install $(abspath $(TARGET))/release/skerry.deb"

smoke: package setup-smoke ## Install the package, and the last commit with cargo, and try both
	.ci/smoke "$(TARGET)/release/skerry.deb"
	.ci/smoke git

test: setup-test $(PAGES) $(CLIENTS)/node_modules/.package-lock.json ## Run every test, those of the real windows included
	npm --prefix ui test
	cargo test --locked --workspace --no-fail-fast

dev: setup-dev $(NODE_MODULES) ## Open the app with hot reload, against a simulated node
	cargo build --workspace --bins --no-default-features
	.ci/dev "$(TARGET)/debug"

lint: setup-lint $(PAGES) ## Run rustfmt, ESLint, vue-tsc and clippy
	cargo fmt --all --check
	$(RUSTFMT_TOOLS) --check
	npm --prefix ui run lint
	npm --prefix ui run typecheck
	cargo clippy --locked --workspace --all-targets -- -D warnings
	cargo clippy --locked --workspace --test interop --test soak -- -D warnings

fmt: setup-lint $(NODE_MODULES) ## Format the code
	cargo fmt --all
	$(RUSTFMT_TOOLS)
	npm --prefix ui run format

types: setup-build ## Write ui/src/protocol.ts and docs/tools.md from the Rust source
	cargo build -p skerry-protocol -p skerry-assistant --example typescript --example reference
	"$(TARGET)/debug/examples/typescript" > ui/src/protocol.ts
	"$(TARGET)/debug/examples/reference" > docs/tools.md

interop: setup-interop ## Test against real Ollama and llama-server, which it installs with a tiny model
	src-tauri/crates/testkit/interop/install.sh
	cargo test --locked -p skerry-core --test interop

soak: setup-test $(PAGES) ## Kill, starve and fuzz the real programs, for longer than `make test` may
	cargo build --locked --workspace --bins --test soak
	cargo test --locked --workspace --test soak
	SKERRY_FUZZ_TIMES=10 cargo test --locked --workspace --no-fail-fast fuzz
	SKERRY_TOUR=1 cargo test --locked --workspace --test desktop tour_

bench: setup-bench setup-interop $(PAGES) ## Measure every speed target against its baseline
	src-tauri/crates/testkit/interop/install.sh
	cargo build --locked -p skerry-testmint --bin skerry-bazaar
	$(RELEASE) --example bench --example empty-window
	"$(TARGET)/release/examples/bench"

setup-%:
	@.ci/setup $*

$(NODE_MODULES): ui/package.json ui/package-lock.json
	@echo "Installing the UI's npm packages into ui/node_modules."
	npm --prefix ui ci --no-audit --no-fund

$(CLIENTS)/node_modules/.package-lock.json: $(CLIENTS)/package.json $(CLIENTS)/package-lock.json
	@echo "Installing the MCP SDK and an OpenAPI validator into $(CLIENTS)/node_modules."
	npm --prefix $(CLIENTS) ci --no-audit --no-fund

$(PAGES): $(NODE_MODULES) $(PAGE_SOURCES)
	npm --prefix ui run build
