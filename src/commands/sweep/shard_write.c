#include "commands/sweep/shard.h"

#include <inttypes.h>

uint64_t shard_start(uint64_t rows, uint64_t place, uint64_t count)
{
    return rows / count * place + rows % count * place / count;
}

uint64_t shard_checksum(uint64_t so_far, const char *line)
{
    return ie_mix(so_far + ie_hash_text(line));
}

static void put_line(text *out, text *line, uint64_t *checksum)
{
    *checksum = shard_checksum(*checksum, text_string(line));
    text_add(out, line->bytes, line->size);
    text_put(out, "\n");
    line->size = 0;
}

static void put_words(text *out, const char *key, word_list words)
{
    text_print(out, ",\"%s\":[", key);
    for (size_t i = 0; i < words.count; i++) {
        text_put(out, i ? "," : "");
        put_json(out, words.items[i]);
    }
    text_put(out, "]");
}

static void put_measures(text *out, const measures *measures)
{
    for (size_t i = 0; i < MEASURE_COUNT; i++)
        text_print(out, "%s%" PRIu64, i ? "," : ",\"measures\":[", measures->of[i]);
    text_put(out, "]");
}

static void put_facts(text *out, const sweep_facts *facts)
{
    text_put(out, "{\"type\":\"sweep\"");
    put_words(out, "runs", facts->runs);
    put_words(out, "vary", facts->varied);
    text_print(out, ",\"fingerprint\":\"%" PRIu64 "\",\"expectations\":%" PRIu64 ",\"current\":[",
               facts->fingerprint, facts->expectation_count);
    for (size_t i = 0; i < facts->knobs.count; i++) {
        text_put(out, i ? "," : "");
        put_json_number(out, facts->knobs.items[i].current);
    }
    text_put(out, "]");
    put_measures(out, &facts->base);
    if (facts->has_room)
        text_print(out, ",\"low\":%s,\"high\":%s,\"below\":%d,\"above\":%d",
                   as_double(facts->room.low).text, as_double(facts->room.high).text,
                   facts->room.below, facts->room.above);
    text_put(out, "}");
}

void shard_begin(text *out, shard_label label, const sweep_facts *facts, uint64_t *checksum)
{
    text line = {0};
    text_print(&line,
               "{\"type\":\"shard\",\"version\":%d,\"shard\":%" PRIu64 ",\"of\":%" PRIu64
               ",\"format\":\"%s\",\"measure\":\"%s\"}",
               SHARD_VERSION, label.place + 1, label.count, label.format, label.measure);
    put_line(out, &line, checksum);
    put_facts(&line, facts);
    put_line(out, &line, checksum);
    text_free(&line);
}

void shard_spell(row *row)
{
    text *out = &row->spelled;
    text_print(out, "{\"type\":\"row\",\"row\":%" PRIu64 "%s", row->number,
               row->invalid ? ",\"invalid\":" : "");
    if (row->invalid)
        put_json(out, row->invalid);
    else
        put_measures(out, &row->measures);
    text_put(out, "}");
}

void shard_add(text *out, row *row, uint64_t *checksum)
{
    put_line(out, &row->spelled, checksum);
}

void shard_end(text *out, uint64_t checksum)
{
    text_print(out, "{\"type\":\"end\",\"checksum\":\"%" PRIu64 "\"}\n", checksum);
}
