# The targets that need the emulated Pico 2, included by the Makefile.
PICO2_MODULES := tests/pico2/node_modules/.package-lock.json

.PHONY: test-pico2 test-releases

test-pico2: $(PICO2_MODULES) $(WEB_MODULES)
	$(IN_WEB) node_modules/.bin/biome check --error-on-warnings --config-path . ../tests/pico2/*.js
	HANOI_MICROPYTHON_PICO2=$${HANOI_MICROPYTHON_PICO2:-$$(scripts/build-micropython RPI_PICO2)} \
	  $(WITH_NODE) $(BIN)/pytest tests/pico2

# UF2S=FOLDER runs the chip tests on each MicroPython in it.
test-releases: $(PICO2_MODULES)
	@$(WITH_NODE) $(BIN)/python scripts/try_releases.py "$(UF2S)"

$(PICO2_MODULES): tests/pico2/package-lock.json | $(DEV_TOOLS)
	cd tests/pico2 && $(WITH_NODE) $(NPM) ci --ignore-scripts --no-audit --no-fund
