# The report's HTML, CSS and JavaScript are embedded in the command.

REPORT = src/commands/report/page
REPORT_SCRIPTS = $(filter-out %/main.js,$(sort $(wildcard $(REPORT)/*.js))) $(REPORT)/main.js

$(BUILD)/generated/report_assets.h: src/commands/plot/embed.sh $(wildcard $(REPORT)/*)
	@mkdir -p $(@D)
	$(call quietly,embed $(REPORT))sh $< report_css $(REPORT)/report.css >$@ && \
	    sh $< page_html $(REPORT)/page.html >>$@ && \
	    sh $< report_js $(REPORT_SCRIPTS) >>$@

$(call objects_of,src/commands/report/html.c) $(BUILD)/tidy/src/commands/report/html.c.ok: \
    $(BUILD)/generated/report_assets.h
