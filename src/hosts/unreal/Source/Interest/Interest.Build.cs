using System.IO;
using UnrealBuildTool;

public class Interest : ModuleRules
{
    public Interest(ReadOnlyTargetRules Target) : base(Target)
    {
        // The library's results must not depend on the target. A module with floating-point
        // semantics of its own cannot use a shared precompiled header.
        FPSemantics = FPSemanticsMode.Precise;
        PCHUsage = PCHUsageMode.NoPCHs;
        CStandard = CStandardVersion.C11;

        PublicDependencyModuleNames.Add("Core");
        PublicIncludePaths.Add(Path.Combine(ModuleDirectory, "Library"));

        // INTEREST_API needs an engine header, which C cannot include. On other platforms the
        // library marks its own exports.
        if (Target.Platform == UnrealTargetPlatform.Win64 &&
            Target.LinkType != TargetLinkType.Monolithic)
        {
            PrivateDefinitions.Add("IE_API=__declspec(dllexport)");
        }
    }
}
