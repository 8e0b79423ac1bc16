// The requests that the page makes. Each is a JSON object, whose "do" says what it wants:
//
//     look                    nothing but the answer that every request gets
//     play     "ticks"        [{"event": "punch", "flags": ["airborne"]}, ...], from the cursor on
//     seek     "tick"         moves the cursor within the input so far
//     restart                 forgets the input
//     input                   answers with "input", as `run` and `explain` read it
//     select   "facts" "seed" answers with "answers", a list of requests for each side
//     form     (see edit.h)   answers with "fields"
//     edit, undo              change a file, and reload
//
// Every answer says where each side is. If the request's "generation" is not the session's, it also
// describes the sides again. A request that fails is answered with a "problem", and changes
// nothing.
#ifndef ANIMC_LIVE_PLAY_API_H
#define ANIMC_LIVE_PLAY_API_H

#include "live/play/session.h"

// False if the request was not even a JSON object.
bool play_answer(PlaySession *session, Str request, Buf *answer);

#endif
