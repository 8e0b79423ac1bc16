// The one door to files of art. A table has a row for each format, which says what the format can
// supply and who reads it, so no other code needs to know one format from another.
#ifndef ANIMC_FORMATS_FORMATS_H
#define ANIMC_FORMATS_FORMATS_H

#include "clip/file.h"
#include "model/set.h"
#include "sprite/sheet.h"

enum { SUPPLIES_MESHES = 1, SUPPLIES_SKELETON = 2, SUPPLIES_CLIPS = 4, SUPPLIES_SPRITES = 8 };

// Those of the formats that have meshes or a skeleton. NULL ends the list.
extern const char *const model_extensions[];
// Those of the formats that have sprites.
extern const char *const sheet_extensions[];

// What the format of a file can supply, going by its extension; 0 for an unknown one.
unsigned format_supplies(const char *path);
// ".qua, .x and .bvh": the formats that supply any of `supplies`, for messages.
const char *formats_supplying(Arena *arena, unsigned supplies);

// False for another program's file that has one of our extensions, such as a package.json.
bool format_is_meant(const char *path, Str bytes);

// Unless `needs_pixels`, an image that the sheet names may be missing. Returns NULL after an error.
const SpriteSheet *formats_read_sheet(Context *context, const char *path, Span named_at,
                                      bool needs_pixels);

// A model with its meshes, bones and clips, those of `settings->clip_files` included. Nothing is
// packed yet: model_finish does that. Returns NULL after an error.
Model *formats_read_model(Context *context, ModelFile file, const ModelSettings *settings);
// formats_read_model and then model_finish.
const Model *formats_load_model(Context *context, ModelFile file, const ModelSettings *settings);

// The models that a script names. Their files are found from `folder` as Windows would, and each
// gives its first clip, as in HGIMG3. Returns NULL after an error.
const ModelSet *formats_load_model_set(Context *context, const char *folder,
                                       const ModelRequest *requests, size_t count,
                                       ModelSettings settings);

// The clips of any file that has some, on the file's own bones. `source` comes from
// source_load_binary. Returns NULL after an error; a file without clips is one.
const ClipFile *format_read_clips(Context *context, const Source *source);
// The length and loop of the clip that a motion takes from a file (see clip_file_choose). Its
// tracks may be missing, since some formats say this much in their header. False after an error.
bool format_read_length(Context *context, const Source *source, const char *motion, Clip *clip);

#endif
