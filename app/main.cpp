#include "app/Commands.h"
#include "lessons/exercises/ShaderValidationRun.h"
#include "renderer/import/ModelImport.h"

int main(int argc, char** argv)
{
    for (const auto worker : {shadowlab::runImportWorker, shadowlab::runValidationWorker})
        if (const std::optional<int> status = worker(argc, argv))
            return *status;
    return int(shadowlab::runCommandLine(argc, argv, SHADOWLAB_VERSION));
}
