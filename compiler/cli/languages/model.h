// What the language of models shares with those that have a model as a part.
#ifndef ANIMC_CLI_LANGUAGES_MODEL_H
#define ANIMC_CLI_LANGUAGES_MODEL_H

#include "cli/language.h"
#include "model/model.h"

ModelSettings model_settings(Job job);

#endif
