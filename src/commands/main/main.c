#include "tool/options/options.h"

int main(int argc, char **argv)
{
    return interest_main(argc, argv);
}
