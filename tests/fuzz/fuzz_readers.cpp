// The entry points for libFuzzer. tests/fuzz/run builds and runs it.
#include "tests/fuzz/readers.h"

#include <cstdint>
#include <fstream>

/// Seeds the corpus, which is the first argument.
extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
    for (const std::string& input : *argc > 1 ? espalier::test::validInputs() : std::vector<std::string>()) {
        std::ofstream(std::string((*argv)[1]) + "/seed-" + input.front(), std::ios::binary) << input;
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    espalier::test::readAnything({reinterpret_cast<const char*>(data), size});
    return 0;
}
