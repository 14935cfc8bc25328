/* Paths and folders. What these return lives in the arena. */
#ifndef BASE_PATHS_H
#define BASE_PATHS_H

#include "tool/base/memory.h"
#include "tool/base/text.h"

const char *path_file_name(const char *path);
/* The path without the extension of its last part. */
char *path_stem(arena *arena, const char *path);
char *path_join(arena *arena, const char *folder, const char *name);
/* `path` as seen from the folder that holds `file`. */
char *path_beside(arena *arena, const char *file, const char *path);
/* The part of `path` below `folder`, once links are followed; NULL if it lies elsewhere. */
const char *path_below(arena *arena, const char *folder, const char *path);

bool make_folders_for(const char *file, text *problem);

typedef ARRAY(const char *) path_list;

/* Adds the files below a folder that have the extension, in byte order. Skips hidden ones. */
bool find_files(arena *arena, const char *folder, const char *extension, path_list *found,
                text *problem);

#endif
