PYTHON ?= python3
BIN := .venv/bin

.PHONY: run install install-train test test-install benchmark artifacts lock

run: install
	$(BIN)/whichnewer app $(ARGS)

install: .venv/.app
install-train: .venv/.train

test: .venv/.test node_modules/.installed
	npm test --silent
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	OMP_NUM_THREADS=1 $(BIN)/pytest -n 3 --dist loadfile --no-loadscope-reorder $(ARGS)

# Installs into new environments, so it needs a package index.
test-install: .venv/.test
	$(BIN)/pytest tests/install $(ARGS)

benchmark: .venv/.test
	$(BIN)/python -m benchmarks.site
	$(BIN)/python -m benchmarks.playing
	$(BIN)/python -m benchmarks.trying
	$(BIN)/python -m benchmarks.app
	$(BIN)/python -m benchmarks.room
	$(BIN)/python -m benchmarks.workbench
	$(BIN)/python -m benchmarks.documents
	$(BIN)/python -m benchmarks.making

artifacts: .venv/.train
	$(BIN)/python -m benchmarks.speeches artifacts/speeches
	$(BIN)/whichnewer train $(WHICHNEWER_CORPUS) $(if $(MORE),--more $(MORE)) \
		--out artifacts/arxiv --recipe best --baselines --about docs/data.md

# Needs uv. Versions that are pinned already stay; add ARGS=--upgrade to move them.
LOCK := uv pip compile -q pyproject.toml --universal --python-version 3.11 --no-header --no-annotate
lock:
	$(LOCK) $(ARGS) -o requirements.txt
	$(LOCK) $(ARGS) --all-extras -c requirements.txt -o constraints.txt

.venv/.app: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -q -r requirements.txt -e .
	touch $@

.venv/.train: .venv/.app constraints.txt
	$(BIN)/python -m pip install -q -c constraints.txt -e ".[train]"
	touch $@

.venv/.test: .venv/.train
	$(BIN)/python -m pip install -q -c constraints.txt -e ".[test]"
	touch $@

node_modules/.installed: package-lock.json
	npm ci --silent
	touch $@
