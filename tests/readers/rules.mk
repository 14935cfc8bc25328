.PHONY: readers-test

readers-test: $(INTEREST) ## have xmllint and a JSON Schema validator read what we write
	@BUILD="$(abspath $(BUILD))" JOBS=1 sh tests/run.sh tests/readers/readers.sh
