#include "tool/options/command.h"

int main(int argc, char **argv)
{
    return interest_main(argc, argv);
}
