#include "view/assets.h"

/* As bytes, since a compiler need not take a string of more than 4,095 characters. */
#include "report_assets.h"

const char *const chart_style = (const char *)chart_css;
const char *const report_style = (const char *)report_css;
const char *const report_script = (const char *)report_js;
const char *const report_page = (const char *)page_html;
