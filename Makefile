PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test quick lint bench pictures browser other-browsers

run: .venv/run.done
	$(BIN)/python -m playground $(FLAGS)

test: .venv/dev.done browser other-browsers
	PRACTICE_SEEDS=200 $(BIN)/pytest -q -rfEs -n 2 --dist loadfile

quick: lint
	$(BIN)/pytest -q -n 2 --ignore tests/browser

lint: .venv/dev.done
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/dev.done browser
	$(BIN)/python -m benchmarks $(ONLY)

pictures: .venv/dev.done browser
	$(BIN)/python -m docs.take_pictures
	$(BIN)/python -m docs.take_animation

# Debian's packages, where we may install them.
APT := [ "$$(id -u)" = 0 ] && grep -qs ^ID=debian /etc/os-release \
	&& apt-get update -qq && apt-get install -y -qq

# The Chromium on PATH; failing that Debian's; failing that Playwright's.
browser: .venv/dev.done
	@command -v chromium >/dev/null \
	|| { $(APT) chromium fonts-noto-cjk; } \
	|| $(BIN)/playwright install --with-deps chromium

other-browsers:
	@{ command -v WebKitWebDriver && command -v Xvfb && command -v firefox-esr; } >/dev/null \
	|| { $(APT) webkit2gtk-driver xvfb firefox-esr; } \
	|| echo "WebKit and Firefox could not be installed, so their tests are skipped."

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 15) or sys.exit("$(PYTHON) is Python " + sys.version.split()[0] + ", and 3.15 or later is needed. Try: make run PYTHON=python3.15")'
	$(PYTHON) -m venv .venv

.venv/run.done: requirements.txt | $(BIN)/pip
	$(BIN)/pip install -q -r requirements.txt
	touch $@

.venv/dev.done: requirements.txt requirements-dev.txt | $(BIN)/pip
	$(BIN)/pip install -q -r requirements-dev.txt
	touch $@
