// What OpenCL C forbids or makes optional, and PoCL's compiler lets pass.

#include <filesystem>
#include <fstream>
#include <regex>
#include <string>

#include <gtest/gtest.h>

namespace clferry {
namespace {

TEST(KernelText, HasNoReservedTypeNameAndNo64BitLiteral) {
  const std::regex barred(
      R"(\b(quad\d*|bool\d+|complex|imaginary|u?long long|long double|(float|double)\d+x\d+|\d+[uU]?[lL])\b)");
  int lines = 0;
  for (const auto& entry : std::filesystem::directory_iterator(CLFERRY_KERNELS)) {
    if (entry.path().extension() != ".cl" && entry.path().extension() != ".h") continue;
    std::ifstream file(entry.path());
    for (std::string line; std::getline(file, line); ++lines) {
      EXPECT_FALSE(std::regex_search(line.substr(0, line.find("//")), barred))
          << entry.path() << ": " << line;
    }
  }
  EXPECT_GT(lines, 0);
}

}  // namespace
}  // namespace clferry
