PYTHON ?= python3
BIN := .venv/bin
NODE_PACKAGES := vscode-extension/node_modules/.package-lock.json tests/vscode/node_modules/.package-lock.json

# With COMPILED=1, `test`, `race` and `benchmark` run a copy of the package that mypyc has compiled.
LEVEL ?= 2
ifeq ($(COMPILED),1)
test race benchmark: compiled
RUN := PYTHONPATH="$(CURDIR)/build/compiled"
endif

.PHONY: demo test expected lint compiled dist vsix conformance pipeline-trial race benchmark catalog icon tools

demo: $(BIN)/mlir-lens
	@echo "== Every mistake at once"
	@$(BIN)/mlir-lens check samples/mistakes.mlir; test $$? = 1
	@echo; echo "== A gpu.shuffle lowered in place to NVVM"
	@line=$$(grep -n -m1 '= gpu.shuffle' samples/warp-reduction.mlir | cut -d: -f1); \
	  $(BIN)/mlir-lens lower samples/warp-reduction.mlir --to nvvm --line $$line | \
	  diff -U2 samples/warp-reduction.mlir - | tail -n +3 | grep ''

test: lint
	$(BIN)/python -m compileall -q server
	$(RUN) $(BIN)/pytest -n auto --dist loadgroup
	npm --prefix vscode-extension test

# Writes anew the committed results that tests compare with. Needs MLIR 22, which judges them.
expected: .venv/dev-tools
	mlir-opt-22 --version
	rm -rf tests/expected/mlir-opt
	MLIR_LENS_REFRESH=1 $(BIN)/pytest -q -n auto -m expected

lint: .venv/dev-tools $(NODE_PACKAGES)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	npm --prefix vscode-extension run lint
	npm --prefix vscode-extension run typecheck

compiled: .venv/dev-tools
	$(BIN)/python tools/native.py build/compiled $(LEVEL)
	$(BIN)/python -m compileall -q build/compiled

# Compiled wheels and a .vsix for this platform: make dist PYTHONS='python3.12 python3.13'
dist: $(BIN)/mlir-lens vscode-extension/node_modules/.package-lock.json
	$(BIN)/python -m tools.dist $(PYTHONS)

vsix: $(BIN)/mlir-lens vscode-extension/node_modules/.package-lock.json
	npm --prefix vscode-extension run package

# The figures of docs/conformance.md: make conformance MLIR_LENS_CORPUS=../llvm-project ARGS='read --sample 200'
conformance: $(BIN)/mlir-lens
	$(BIN)/python -m tools.conformance $(ARGS)

# The figures of docs/explain.md.
pipeline-trial: $(BIN)/mlir-lens
	$(BIN)/python -m tools.pipeline_trial $(ARGS)

# These two give the figures of docs/performance.md.
race: $(BIN)/mlir-lens
	$(BIN)/python -m compileall -q server
	$(RUN) $(BIN)/python -m tools.race $(ARGS)

benchmark: .venv/dev-tools
	$(BIN)/python -m compileall -q server
	$(RUN) $(BIN)/python -m tests.benchmarks $(ARGS)

# One release of it: make catalog RELEASE=23 PREFIX=/usr/lib/llvm-23
RELEASE ?= 22
PREFIX ?= /usr/lib/llvm-$(RELEASE)
catalog: $(BIN)/mlir-lens
	$(BIN)/python -m mlir_lens.catalog.importer $(RELEASE) $(PREFIX)

# Needs librsvg.
icon:
	rsvg-convert vscode-extension/images/icon.svg -o vscode-extension/images/icon.png

# What the tests compare against and run in. Needs Debian or Ubuntu with MLIR 22, root, and micromamba.
tools:
	apt-get update
	apt-get install -y --no-install-recommends mlir-22-tools libmlir-22-dev llvm-22 llvm-22-dev llvm-22-tools lld-22 spirv-tools chromium \
	  mesa-vulkan-drivers libvulkan1
	test -x .tools/code-server/bin/code-server || micromamba create -y -q -p "$(CURDIR)/.tools/code-server" -c conda-forge code-server
	test -x .tools/nvim/bin/nvim || micromamba create -y -q -p "$(CURDIR)/.tools/nvim" -c conda-forge nvim
	for version in 3.12 3.13 3.14; do test -x .tools/python$$version/bin/python || \
	  micromamba create -y -q -p "$(CURDIR)/.tools/python$$version" -c conda-forge python=$$version || exit; done
	for version in 19.1.7 20.1.8 21.1.8; do test -x .tools/mlir-$${version%%.*}/bin/mlir-opt || \
	  micromamba create -y -q -p "$(CURDIR)/.tools/mlir-$${version%%.*}" -c conda-forge mlir=$$version || exit; done
	test -x .tools/iree/bin/iree-opt || \
	  { $(PYTHON) -m venv .tools/iree && .tools/iree/bin/pip install --quiet iree-base-compiler==3.14.0; }

$(BIN)/mlir-lens: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -e .
	touch $@

.venv/dev-tools: $(BIN)/mlir-lens
	$(BIN)/pip install --quiet -e '.[dev]'
	touch $@

%/node_modules/.package-lock.json: %/package-lock.json
	npm --prefix $* ci
