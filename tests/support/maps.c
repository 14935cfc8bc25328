#include "support/maps.h"

#include "lib/common/random.h"

#include <string.h>

static unsigned char *block;
static size_t block_size;

static ie_map *map_of(ie_map_counts capacity, const ie_map_options *options)
{
    block_size = ie_map_size(&capacity) + 1;
    free(block);
    block = malloc(block_size);
    if (!block)
        abort();
    memset(block, 0xa5, block_size);
    return ie_map_init(block + 1, block_size - 1, &capacity, options);
}

ie_map *fresh_map(uint32_t points, uint32_t visits, uint32_t claims, const ie_map_options *options)
{
    return map_of((ie_map_counts){.points = points, .visits = visits, .claims = claims}, options);
}

ie_map *fresh_linked_map(uint32_t points, uint32_t links)
{
    ie_map_options options = ie_map_options_default();
    options.decay = 0;
    options.follow_links = true;
    return map_of((ie_map_counts){.points = points, 16, 4, links}, &options);
}

ie_way_finder *test_finder(void)
{
    enum { POINTS = 200 };
    static char bytes[POINTS * 64];
    static ie_way_finder *finder;
    return finder ? finder : (finder = ie_way_finder_init(bytes, sizeof bytes, POINTS));
}

uint64_t fresh_map_digest(void)
{
    uint64_t digest = 0;
    for (size_t i = 0; i < block_size; i++)
        digest = ie_mix(digest + block[i]);
    return digest;
}
