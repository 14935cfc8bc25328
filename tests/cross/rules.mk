# The same bytes on every platform, and under every flag that a game might use.

CROSS = $(BUILD)/cross
# The slowest come first, so that the last to finish is a quick one.
PLATFORMS ?= s390x aarch64 flags gcc-O3 clang-O3 gcc-native clang-native windows wasm i686 musl \
    gcc-O0 clang-O0
# A folder named cjson that holds cJSON.c and cJSON.h, since Debian has no cross-built cJSON.
CJSON_SOURCE ?= $(CROSS)/cjson
# Each platform is a make of its own, which takes none of this one's variables or jobs.
CROSS_RUN = MAKEFLAGS= MAKE="$(MAKE)" CROSS="$(CROSS)" CJSON_SOURCE="$(CJSON_SOURCE)" sh tests/cross
BUILD_PLATFORM = GNUMAKEFLAGS=-j$(JOBS) $(CROSS_RUN)/platform.sh build

.PHONY: cross cross-deps windows strict

cross: $(CJSON_SOURCE)/cJSON.c ## check the golden files and one hash on 12 platforms, and hosts' flags
	@rm -f $(CROSS)/*.result
	@$(MAKE) $(PARALLEL) $(PLATFORMS:%=$(CROSS)/%.result)
	@! grep -L '^ok' $(PLATFORMS:%=$(CROSS)/%.result) | grep . >/dev/null

cross-deps: ## install what `make cross` needs, on Debian 12
	@sh tests/cross/deps.sh install

windows: $(CJSON_SOURCE)/cJSON.c ## build a static interest.exe with mingw-w64
	@mkdir -p $(CROSS)
	@$(BUILD_PLATFORM) windows
	@cp $(CROSS)/windows/interest.exe $(BUILD)/ && echo $(BUILD)/interest.exe

strict: ## compile with gcc and clang, warnings as errors
	@$(BUILD_PLATFORM) gcc-O3
	@$(BUILD_PLATFORM) clang-O3

$(CROSS)/cjson/cJSON.c: | $(filter cross-deps,$(MAKECMDGOALS))
	@sh tests/cross/deps.sh cjson $(@D)

$(CROSS)/%.result:
	@mkdir -p $(@D)
	@if $(CROSS_RUN)/$(if $(filter flags,$*),flags.sh,platform.sh check $*) >$(CROSS)/$*.log 2>&1; \
	then printf 'ok   %-13s %s\n' $* "$$(tail -n 1 $(CROSS)/$*.log)"; \
	else echo "FAIL $*: see $(CROSS)/$*.log"; tail -n 20 $(CROSS)/$*.log; fi >$@
	@cat $@

# What each platform builds for itself.
HASH_OBJECTS = $(call objects_of,tests/cross/hash.c tests/support/awkward.c)
$(call objects_of,tests/cross/hash.c): OWN_FLAGS = -Itests

$(BUILD)/hash$(EXE): $(HASH_OBJECTS) $(LIBRARY)
	$(call quietly,ld $@)$(LINK) -o $@ $^ -lm

$(BUILD)/cJSON.o: $(CJSON_SOURCE)/cJSON.c
	@mkdir -p $(@D)
	$(call quietly,cc $<)$(CC) $(CFLAGS) -DCJSON_HIDE_SYMBOLS -w -c -o $@ $<
