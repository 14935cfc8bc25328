/* Warnings of what a file may say, but probably does not mean. interest-scenario(5) lists them. */
#ifndef SCENARIO_WARNINGS_H
#define SCENARIO_WARNINGS_H

#include "tool/scenario/scenario.h"

/* If the command changes the profiles, what depends on them as written is left out. */
void warn_of_scenario(scenario *scenario, bool is_retuned, text *out);
/* For a profile file that has loaded as this profile. */
void warn_of_profile_file(const char *path, const profile *loaded, text *out);

/* The rest is for the files that look for each kind. */

typedef struct file_warnings {
    document *document;
    text *out;
    size_t count;
} file_warnings;

/* Does nothing without a node, that is, for a key that was not given. */
PRINTF_LIKE(3) void warn_of(file_warnings *warnings, const cJSON *node, const char *format, ...);

void warn_of_misspelt_names(file_warnings *warnings, const scenario *scenario);
void warn_of_unused_tuning(file_warnings *warnings, const scenario *scenario);

typedef ARRAY(const query_spec *) query_list;
/* The keys of a pick in each state, roamer and event. Free its items. */
query_list queries_of(const scenario *scenario);

#endif
