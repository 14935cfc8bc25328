# The chart's style sheet is embedded in the command.

$(BUILD)/generated/chart_style.h: src/commands/plot/embed.sh src/commands/plot/chart.css \
    src/commands/plot/crowd.css
	@mkdir -p $(@D)
	$(call quietly,embed $@)sh $< chart_css $(word 2,$^) >$@ && \
	    sh $< crowd_css $(word 3,$^) >>$@

$(call objects_of,src/commands/plot/chart.c) $(BUILD)/tidy/src/commands/plot/chart.c.ok: \
    $(BUILD)/generated/chart_style.h

.PHONY: charts

charts: $(INTEREST) ## draw the README's charts again
	$(INTEREST) plot scenarios/showcase.json -p stable -o golden/showcase.svg
	$(INTEREST) plot scenarios/showcase.json -p stable -p greedy -o golden/showcase.compare.svg
	$(INTEREST) plot scenarios/square.json --from 15 --to 35 -o golden/square.svg
