/* The project's own trigonometry, since libm's bits differ between platforms. */
#ifndef RUN_ROTATION_H
#define RUN_ROTATION_H

#include "tool/scenario/scenario.h"

typedef struct turn {
    double cos, sin;
} turn;

/* Exact at whole right angles. Its bits are in golden files, so it must never change. */
turn turn_of(double degrees);

/* Positive turns x toward y when z is up, and z toward x when y is up. */
ie_vector turned(ie_vector vector, up_axis up, double degrees);

#endif
