.PHONY: test-parallel

test-parallel: $(INTEREST) ## run the manual's recipes for sharded sweeps; needs GNU parallel
	@BUILD="$(abspath $(BUILD))" JOBS=1 sh tests/run.sh tests/parallel/recipes.sh
