/* This folder stands in for the little of Unreal that the plugin uses. */
#pragma once

#include <cstdint>

#define THIRD_PARTY_INCLUDES_START
#define THIRD_PARTY_INCLUDES_END

/* Names that the engine takes, and that the library must leave alone. */
#define check(condition) static_assert(false, "check is a macro in Unreal")
#define verify(condition) static_assert(false, "verify is a macro in Unreal")
#define ensure(condition) static_assert(false, "ensure is a macro in Unreal")
enum EInputEvent { IE_Pressed, IE_Released, IE_Repeat, IE_DoubleClick, IE_Axis, IE_MAX };

struct FVector {
    double X, Y, Z;

    FVector(double InX, double InY, double InZ) : X(InX), Y(InY), Z(InZ)
    {
    }
};
