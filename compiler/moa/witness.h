// Finds, for an edit, a short input on which the two graphs' traces differ because of it.
#ifndef ANIMC_MOA_WITNESS_H
#define ANIMC_MOA_WITNESS_H

#include "moa/lockstep.h"

typedef struct MoaWitnesses {
    Arena *arena;
    const MoaEdits *edits;
    MoaPlayers players; // with a budget of their own
    MoaLockstep together;
    MoaLockstep alone[MOA_SIDES]; // searched when first needed
} MoaWitnesses;

MoaWitnesses moa_witnesses(Arena *arena, const MoaEdits *edits);

// Empty if there is none, or if the budget is spent.
MoaInput moa_witness(MoaWitnesses *witnesses, const MoaEdit *edit);
bool moa_witnesses_exhausted(const MoaWitnesses *witnesses);

#endif
