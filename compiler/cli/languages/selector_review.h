// The commands that read selectors for people, as functions for the selector's Language row.
#ifndef ANIMC_CLI_LANGUAGES_SELECTOR_REVIEW_H
#define ANIMC_CLI_LANGUAGES_SELECTOR_REVIEW_H

#include "cli/language.h"

#define SELECTOR_EXPLAIN_USAGE "[@SETTING...] REQUEST [FACT...]"

void selector_expand(Job job, const char *path, Buf *out);
void selector_diff(Job job, const void *old_asset, const void *new_asset, Changes *changes);
void selector_graph(Job job, const void *asset, Diagram *diagram);
void selector_explain(Job job, const void *asset, const char *const *words, size_t count, Buf *out);
void selector_explain_input(Job job, const void *asset, const Source *input, Buf *out);
void selector_report(Job job, const void *asset, const void *old_asset, const Source *input,
                     Page *page);

#endif
