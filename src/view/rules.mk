# The report's HTML, CSS and JavaScript are embedded in the command.

REPORT = src/view/report
REPORT_SCRIPTS = $(filter-out %/main.js,$(sort $(wildcard $(REPORT)/*.js))) $(REPORT)/main.js

$(BUILD)/generated/report_assets.h: src/view/embed.sh $(wildcard $(REPORT)/*)
	@mkdir -p $(@D)
	$(call quietly,embed $(REPORT))sh $< chart_css $(REPORT)/chart.css >$@ && \
	    sh $< report_css $(REPORT)/report.css >>$@ && \
	    sh $< page_html $(REPORT)/page.html >>$@ && \
	    sh $< report_js $(REPORT_SCRIPTS) >>$@

$(call objects_of,src/view/assets.c) $(BUILD)/tidy/src/view/assets.c.ok: \
    $(BUILD)/generated/report_assets.h

.PHONY: charts

charts: $(INTEREST) ## draw the README's two charts again
	$(INTEREST) plot scenarios/showcase.json -p stable -o golden/showcase.svg
	$(INTEREST) plot scenarios/showcase.json -p stable -p greedy -o golden/showcase.compare.svg
