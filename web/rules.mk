# The web page's targets, included by the Makefile.
WEB_MODULES := web/node_modules/.package-lock.json
WEB_WHEELS := build/web/wheels.installed
IN_WEB := cd web && $(WITH_NODE)

.PHONY: web test-web lint-web bench-web

web: $(WEB_MODULES) $(WEB_WHEELS)
	@$(WITH_NODE) $(BIN)/python scripts/build_web.py

test-web: web
	$(IN_WEB) node_modules/.bin/playwright test

lint-web: $(WEB_MODULES)
	$(IN_WEB) node_modules/.bin/biome check --error-on-warnings
	$(IN_WEB) node_modules/.bin/tsc

bench-web: web
	@$(IN_WEB) node benchmark.ts

$(WEB_MODULES): web/package-lock.json | $(DEV_TOOLS)
	$(IN_WEB) $(NPM) ci --ignore-scripts --no-audit --no-fund

# The platform and the Python version are those of the Pyodide in package.json.
$(WEB_WHEELS): web/requirements.txt requirements-dev.txt | $(DEV_TOOLS)
	rm -rf build/web/wheels
	$(BIN)/pip install -q --disable-pip-version-check --no-compile --target build/web/wheels \
	  --platform pyemscripten_2026_0_wasm32 --python-version 3.14 --only-binary=:all: \
	  -r web/requirements.txt -c requirements-dev.txt
	@touch $@
