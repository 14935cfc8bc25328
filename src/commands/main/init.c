/* `interest init`. */
#include "commands/check/check.h"
#include "commands/main/commands.h"

static const char starter_tuning[] =
    "{\n"
    "  \"$schema\": \"interest.tuning.schema.json\",\n"
    "  \"version\": 1,\n"
    "  \"description\": \"The tuning that all of the game's scenarios share.\",\n"
    "  \"contexts\": {\n"
    "    \"idle\": {\"affinity\": {\"music\": 0.8, \"animal\": 0.7}, \"fallback_affinity\": 0.3}\n"
    "  },\n"
    "  \"profiles\": {\n"
    "    \"calm\": {\"full_range\": 4, \"max_range\": 25, \"angle_floor\": 0.15,\n"
    "             \"novelty_beta\": 0.9},\n"
    "    \"jumpy\": {\"extends\": \"calm\", \"release\": 0.5, \"switch_margin\": 0.001}\n"
    "  }\n"
    "}\n";

static const char starter[] =
    "{\n"
    "  \"$schema\": \"../interest.schema.json\",\n"
    "  \"version\": 1,\n"
    "  \"name\": \"Market\",\n"
    "  \"description\": \"A guard watches a busker, until a dog runs by and a bell rings behind "
    "him.\",\n"
    "  \"tuning\": \"../interest.tuning.json\",\n"
    "  \"clock\": {\"hz\": 10, \"end\": 12},\n"
    "  \"observers\": [\n"
    "    {\"name\": \"Guard\", \"profile\": \"calm\", \"position\": [0, 0, 0], \"forward\": [1, 0, "
    "0]}\n"
    "  ],\n"
    "  \"candidates\": [\n"
    "    {\"name\": \"Busker\", \"tags\": [\"music\"], \"position\": [5, 1, 0]},\n"
    "    {\"name\": \"Dog\", \"tags\": [\"animal\"], \"attraction\": 0.7, \"salience\": 0.9,\n"
    "     \"position\": [{\"at\": 0, \"value\": [3, -12, 0]}, {\"at\": 8, \"value\": [3, 12, "
    "0]}]},\n"
    "    {\"name\": \"Bell\", \"bearing\": [-1, 0, 0]}\n"
    "  ],\n"
    "  \"events\": [{\"at\": 9, \"candidate\": \"Bell\", \"strength\": 1, \"directionality\": "
    "0}],\n"
    "  \"expect\": [\n"
    "    {\"at\": 1, \"target\": \"Busker\"},\n"
    "    {\"at\": 9, \"target\": \"Bell\", \"note\": \"A bell is noticed from behind.\"}\n"
    "  ]\n"
    "}\n";

static bool write_new(invocation *call, const char *path, const char *contents)
{
    if (!make_folders_for(path, call->problem) ||
        !write_file(path, contents, strlen(contents), call->problem))
        return false;
    text_print(call->out, "wrote %s\n", path);
    return true;
}

static bool write_missing_schema(invocation *call, const char *folder, const char *name,
                                 file_kind kind)
{
    const char *path = path_join(&call->arena, folder, name);
    text schema = {0};
    write_schema_of(&schema, kind);
    bool written =
        kind_of_path(path) != PATH_MISSING || write_new(call, path, text_string(&schema));
    text_free(&schema);
    return written;
}

static bool write_golden(invocation *call, const char *scenario_path, const char *path)
{
    source *source = open_source(call, scenario_path);
    if (!source ||
        !golden_write(source, &(golden_file){path, .window = WHOLE_RUN, .detail = IE_DETAIL_STEPS},
                      call->problem))
        return false;
    text_print(call->out, "wrote %s\n", path);
    return true;
}

static int init(invocation *call)
{
    const char *folder = call->operands.count ? call->operands.items[0] : "";
    const char *scenario = path_join(&call->arena, folder, "scenarios/starter.json");
    const char *golden = path_join(&call->arena, folder, "golden/starter.jsonl");
    const char *attributes = path_join(&call->arena, folder, "golden/.gitattributes");
    const char *tuning = path_join(&call->arena, folder, "interest.tuning.json");
    const char *const own[] = {scenario, golden, tuning};
    for (size_t i = 0; i < COUNT_OF(own); i++) {
        if (kind_of_path(own[i]) == PATH_MISSING)
            continue;
        complain(call->problem, "%s is there already, so nothing was written", own[i]);
        return EXIT_TROUBLE;
    }
    if (!write_missing_schema(call, folder, "interest.schema.json", FILE_SCENARIO) ||
        !write_missing_schema(call, folder, "interest.tuning.schema.json", FILE_TUNING) ||
        (kind_of_path(attributes) == PATH_MISSING &&
         !write_new(call, attributes, "*.jsonl -text\n")))
        return EXIT_TROUBLE;
    if (!write_new(call, tuning, starter_tuning) || !write_new(call, scenario, starter) ||
        !write_golden(call, scenario, golden)) {
        remove(tuning); /* so that init can be tried again */
        remove(scenario);
        return EXIT_TROUBLE;
    }
    text_put(call->out, "\nNext:\n");
    if (*folder) {
        text_put(call->out, "  cd ");
        put_shell(call->out, folder);
        text_put(call->out, "\n");
    }
    text_put(call->out, "  interest replay scenarios/starter.json\n  interest check\n");
    return EXIT_FINE;
}

const command init_command = {
    .name = "init",
    .operands = "[DIR]",
    .most_operands = 1,
    .summary = "Write a starter scenario, its tuning, golden file and schemas.",
    .example = "interest init my-game",
    .run = init,
};
