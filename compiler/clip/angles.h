// Rotations as the three angles that curved keys ease: degrees about X, Y and Z, where Z is
// applied first, then X, then Y.
#ifndef ANIMC_CLIP_ANGLES_H
#define ANIMC_CLIP_ANGLES_H

// Of all the angles that give `rotation`, the ones nearest to `previous`.
void angles_of_rotation(const float rotation[4], const double previous[3], double angles[3]);

void angles_to_rotation(const double angles[3], float rotation[4]);

#endif
