#pragma once

#include "CoreMinimal.h"

struct FDefaultModuleImpl {
};

#define IMPLEMENT_MODULE(Class, Name)                                \
    extern "C" __declspec(dllexport) Class *InitializeModule##Name() \
    {                                                                \
        return new Class;                                            \
    }
