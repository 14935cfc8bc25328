#include "commands/check/results.h"

#include <stdlib.h>

result *add_result(file_results *file, subject subject, const char *name_format, ...)
{
    result *added = &APPEND(file->results);
    added->subject = subject;
    va_list arguments;
    va_start(arguments, name_format);
    text_print_list(&added->name, name_format, arguments);
    va_end(arguments);
    return added;
}

outcome worst_outcome(const file_results *file)
{
    outcome worst = PASSED;
    EACH (const result, result, file->results)
        worst = result->outcome > worst ? result->outcome : worst;
    return worst;
}

result_counts count_results(const file_results *files, size_t count)
{
    result_counts counts = {0};
    for (size_t i = 0; i < count; i++) {
        bool is_scenario =
            files[i].results.count && files[i].results.items[0].subject == OF_SCENARIO;
        counts.scenarios += is_scenario;
        counts.failed_scenarios += is_scenario && worst_outcome(&files[i]) >= FAILED;
        EACH (const result, result, files[i].results) {
            counts.total++;
            counts.outcomes[result->outcome]++;
            counts.subjects[result->subject]++;
        }
    }
    return counts;
}

void check_results_free(check_results *all)
{
    EACH (file_results, file, *all) {
        EACH (result, result, file->results) {
            text_free(&result->name);
            text_free(&result->headline);
            text_free(&result->details);
            text_free(&result->parting);
        }
        free(file->results.items);
    }
    free(all->items);
}
