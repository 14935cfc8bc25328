#include "kernel/workspace.h"

static ie_workspace *lay_out_workspace(ie_layout *layout, size_t capacity)
{
    ie_workspace *place = ie_layout_take(layout, 1, sizeof *place);
    ie_workspace workspace = {.capacity = capacity, .ids = ie_ids_lay_out(layout, capacity)};
    workspace.keys = ie_layout_take(layout, capacity + IE_BLOCK, sizeof(float));
    workspace.folded_ids = ie_layout_take(layout, capacity + IE_BLOCK, sizeof(uint32_t));
    if (place) {
        *place = workspace;
        ie_workspace_use_vectors(place, true);
    }
    return place;
}

size_t ie_workspace_size(size_t max_candidates)
{
    if (max_candidates > IE_MOST_CANDIDATES)
        return 0;
    ie_layout dry_run = ie_layout_in(NULL);
    lay_out_workspace(&dry_run, max_candidates);
    return dry_run.used;
}

ie_workspace *ie_workspace_init(void *bytes, size_t size, size_t max_candidates)
{
    size_t needed = ie_workspace_size(max_candidates);
    ie_layout layout = ie_layout_in(bytes);
    return needed == 0 || size < needed ? NULL : lay_out_workspace(&layout, max_candidates);
}

const char *ie_workspace_use_vectors(ie_workspace *workspace, bool allowed)
{
    workspace->filter = ie_filter_choose(allowed);
    return workspace->filter->name;
}
