#include "support/maps.h"

#include "lib/common/random.h"

#include <string.h>

static unsigned char *block;
static size_t block_size;

ie_map *fresh_map(uint32_t points, uint32_t visits, uint32_t claims, const ie_map_options *options)
{
    ie_map_counts capacity = {.points = points, .visits = visits, .claims = claims};
    block_size = ie_map_size(&capacity) + 1;
    free(block);
    block = malloc(block_size);
    if (!block)
        abort();
    memset(block, 0xa5, block_size);
    return ie_map_init(block + 1, block_size - 1, &capacity, options);
}

uint64_t fresh_map_digest(void)
{
    uint64_t digest = 0;
    for (size_t i = 0; i < block_size; i++)
        digest = ie_mix(digest + block[i]);
    return digest;
}
