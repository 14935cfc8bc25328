/* A profile's part of a C header. */
#include "commands/export/c_header.h"

static void write_context(header_writer *header, const char *constant, const ie_context *context)
{
    text *out = header->out;
    text_print(out, "\n    context = &contexts[%s];\n    *context = ie_context_default();\n",
               constant);
    text_print(out, "    context->fallback_affinity = %s;\n",
               as_c_float(context->fallback_affinity).text);
    const tag_table *tags = header->tuning->home.tags;
    for (unsigned bit = 0; bit < tags->count; bit++) {
        const char *tag = constant_of(&header->tags, tags->names[bit]);
        if (context->affinity_tags >> bit & 1)
            text_print(out, "    ie_context_set_affinity(context, %s, %s);\n", tag,
                       as_c_float(context->affinity[bit]).text);
        if (context->required_tags >> bit & 1)
            text_print(out, "    context->required_tags |= UINT64_C(1) << %s;\n", tag);
        if (context->excluded_tags >> bit & 1)
            text_print(out, "    context->excluded_tags |= UINT64_C(1) << %s;\n", tag);
    }
}

static void write_naming(header_writer *header, const char *stem, const profile *profile,
                         const char *const *contexts)
{
    text *out = header->out;
    text_print(out, "\n/* For the recorder. */\n");
    text_print(out, "static inline ie_named_profile %s(const ie_profile *profile)\n{\n",
               identifier(header, false, stem, "", "named"));
    write_names(out, "    ", contexts, profile->prepared.profile.context_count);
    text_put(out, "    ie_named_profile named = {");
    put_c_string(out, profile->name);
    text_put(out, ", profile, names, {NULL, NULL, NULL}};\n    return named;\n}\n");
}

void write_c_profile(header_writer *header, const profile *profile)
{
    text *out = header->out;
    const ie_profile *fields = &profile->prepared.profile;
    numbering numbers = numbering_below(header, fields->context_count);
    const char **contexts = numbers.names, **constants = numbers.constants;
    const char *stem = identifier(header, false, header->prefix, "", profile->name);
    const char *count = identifier(header, true, stem, "context", "count");
    give_numbers(&numbers, 0, profile->context_names, fields->context_count);
    text_put(out, "\n/* For observer.context. */\nenum {\n");
    for (size_t i = 0; i < fields->context_count; i++) {
        constants[i] = identifier(header, true, stem, "context", contexts[i]);
        text_print(out, "    %s,\n", constants[i]);
    }
    text_print(out, "    %s\n};\n\n/* Fills in the contexts, which must outlive the profile. */\n",
               count);
    text_print(out, "static inline ie_profile %s(ie_context contexts[%s])\n{\n",
               identifier(header, false, stem, "", "profile"), count);
    text_put(out, "    ie_context *context;\n    ie_profile profile = ie_profile_default();\n");
    text_print(out, "    profile.contexts = contexts;\n    profile.context_count = %s;\n", count);
    write_fields(out, "    profile.", ie_fields, IE_FIELD_COUNT, fields);
    for (size_t i = 0; i < fields->context_count; i++)
        write_context(header, constants[i],
                      &fields->contexts[profile_find_context(profile, contexts[i])]);
    text_put(out, "    return profile;\n}\n");
    write_naming(header, stem, profile, contexts);
}
