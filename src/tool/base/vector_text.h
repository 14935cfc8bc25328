/* Vectors as engines print them, and how to tell a rotation from one. */
#ifndef BASE_VECTOR_TEXT_H
#define BASE_VECTOR_TEXT_H

#include <interest/base.h>

enum { PART_X = 1, PART_Y = 2, PART_Z = 4, PART_W = 8 };

/* A vector's parts as they are found, in JSON or in text. Start from {0}. */
typedef struct vector_parts {
    double values[4];
    unsigned given; /* PART_X and so on */
    size_t unlabelled;
    bool malformed, has_mixed_commas, has_angle, is_named_rotation;
} vector_parts;

typedef enum vector_fault {
    VECTOR_FINE,
    VECTOR_MALFORMED,
    VECTOR_DECIMAL_COMMAS,
    VECTOR_ROTATION
} vector_fault;

#define ROTATION_ADVICE                                                                            \
    "a vector, not a rotation; for a facing, give the forward vector (Unity's transform.forward, " \
    "Unreal's GetActorForwardVector(), Godot's -basis.z)"

/* The label is NULL for an item of a list, and the number is NULL if the part is not one. */
void vector_add_part(vector_parts *parts, const char *label, const double *number);
/* Such as "(1, 2, 3)", "X=1 Y=2 Z=3", "Vector3(1, 2, 3)" or "<Vector (1, 2, 3)>". */
void vector_add_text(vector_parts *parts, const char *text);
/* With two parts, z is 0. Parts need not be finite. */
vector_fault vector_from(const vector_parts *parts, bool is_direction, ie_vector *vector);

#endif
