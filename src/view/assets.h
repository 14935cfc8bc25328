/* The files of src/view/report/, which src/view/rules.mk embeds. */
#ifndef VIEW_ASSETS_H
#define VIEW_ASSETS_H

extern const char *const chart_style;
extern const char *const report_style;
extern const char *const report_script;
/* With a slot such as {{style}} wherever something goes in. */
extern const char *const report_page;

#endif
