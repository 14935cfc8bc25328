# What was written for release 1.0 must work with today's build. 1.0 comes from git history.

RELEASE_COMMIT = 952569514fb0ba553b7368bb5feed9935d9e55f2
RELEASE = $(BUILD)/compat/1.0
# Those of 1.0's own tests that are about the command, not about its source. The slowest come first.
RELEASE_TESTS = $(patsubst %,$(abspath $(BUILD))/compat/1.0-%.sh,docs replay sweep tune check export \
    limits dialects diff audit pictures explain stream map_commands map_scenarios changes cuts \
    export_c loop)
COMPAT_TESTS = $(call chosen,$(addprefix tests/compat/,library.sh command.sh files.sh) $(RELEASE_TESTS))

.PHONY: compat compat-deps

compat: $(filter compat-deps,$(MAKECMDGOALS)) ## test that what worked with 1.0 still works
	@$(MAKE) $(PARALLEL) $(RELEASE)/built $(INTEREST) $(LIBRARY) $(SHARED) $(RELEASE_TESTS)
	@BUILD="$(abspath $(BUILD))" RELEASE="$(abspath $(RELEASE))" SHARED="$(abspath $(SHARED))" \
	    CC="$(CC)" CXX="$(CXX)" CFLAGS="$(CFLAGS)" JOBS=$(JOBS) LOGS=$(BUILD)/compat/logs \
	    sh tests/run.sh $(COMPAT_TESTS)

compat-deps: ## install what `make compat` needs, on Debian 12
	@sh tests/packages.sh apt git g++ jq abigail-tools pkg-config libcjson-dev libcmocka-dev

$(RELEASE)/Makefile:
	@git cat-file -e $(RELEASE_COMMIT) 2>/dev/null || { \
	    echo "make compat needs commit $(RELEASE_COMMIT), release 1.0.0."; \
	    echo "In a shallow clone, run \"git fetch --unshallow\". A tarball has no history: use a clone."; \
	    exit 1; } >&2
	@rm -rf $(@D) && mkdir -p $(@D)
	$(call quietly,git $(@D))git archive $(RELEASE_COMMIT) | tar -xf - -C $(@D)

# Unoptimized, since it runs for less time than it takes to compile.
$(RELEASE)/built: $(RELEASE)/Makefile
	@$(MAKE) -s -C $(@D) BUILD=build CFLAGS=-g all build/libinterest.so.1.0.0
	@touch $@

$(RELEASE_TESTS): $(abspath $(BUILD))/compat/1.0-%: tests/compat/amendments.sed $(RELEASE)/Makefile
	@{ echo 'cd "$$RELEASE" || exit' && sed -f $< $(RELEASE)/tests/cli/$*; } >$@
