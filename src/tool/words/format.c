#include "tool/words/words.h"

#include <string.h>

spelled as_score(float value)
{
    spelled made = as_float(value);
    if (strlen(made.text) < strlen("0.00"))
        snprintf(made.text, sizeof made.text, "%.2f", value);
    return made;
}

void say_vector(text *out, ie_vector vector, int decimals)
{
    text_print(out, "(%s, %s, %s)", as_rounded(vector.x, decimals).text,
               as_rounded(vector.y, decimals).text, as_rounded(vector.z, decimals).text);
}
