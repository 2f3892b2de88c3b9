// clferry-reader FORMAT SLICES PATH
//
// Standard output gets a line of JSON, which is a StoredImage, and then the pixels. A refusal goes
// to standard error, with the status 2. What the libraries print goes nowhere, since it may quote a
// patient's name.

#include <cmath>
#include <csignal>
#include <cstdio>
#include <map>

#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include "core/base/json_line.hpp"
#include "core/base/json_values.hpp"
#include "core/formats/formats.hpp"

namespace clferry {
namespace {

/// A stream that still reaches where `usual` did, which is silent from now on.
std::FILE* takeOver(std::FILE* usual) {
  std::FILE* own = fdopen(dup(fileno(usual)), "w");
  if (std::freopen("/dev/null", "w", usual) == nullptr) std::_Exit(1);  // NOLINT(*-owning-memory)
  return own;
}

std::FILE* output() {
  static std::FILE* const stream = takeOver(stdout);  // NOLINT(*-avoid-non-const-global-variables)
  return stream;
}

void send(std::span<const std::byte> bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), output()) != bytes.size() ||
      std::fflush(output()) != 0)
    std::_Exit(1);
}

void announce(const StoredImage& stored) {
  StoredImage sound = stored;
  // JSON has no number that is not finite, and such a calibration means nothing.
  const auto& [spacing, known, slope, intercept] = stored.calibration;
  if (!std::isfinite(spacing[0] + spacing[1] + spacing[2] + slope + intercept))
    sound.calibration = {};
  const std::string line = jsonLine(sound) + '\n';
  send(std::as_bytes(std::span(line)));
}

int read(std::span<char* const> words) {
  using namespace formats;
  std::FILE* errors = takeOver(stderr);
  output();
  // A crash must leave no core file, with a patient's tags in it, and the reader ends with clferry.
  const rlimit none{};
  setrlimit(RLIMIT_CORE, &none);
  prctl(PR_SET_PDEATHSIG, SIGKILL);  // NOLINT(*-vararg)
  try {
    const std::map<std::string_view, void (*)(const Reading&)> readers{{"DICOM", readDicom},
                                                                       {"MetaImage", readMetaImage},
                                                                       {"NIfTI", readNifti},
                                                                       {"NRRD", readNrrd},
                                                                       {"PGM", readNetpbm}};
    if (words.size() != 4 || !readers.contains(words[1]))
      throw InputError("clferry starts this program by itself; run 'clferry --help'");
    readers.at(words[1])({words[3], parseSlices(words[2]), announce, send});
    return 0;
  } catch (const InputError& error) {
    return std::fputs(error.what(), errors) < 0 ? 1 : 2;
  } catch (const std::filesystem::filesystem_error& error) {
    return std::fputs((error.code().message() + "; check who may read it").c_str(), errors) < 0 ? 1
                                                                                                : 2;
  } catch (...) {
    return 1;
  }
}

}  // namespace
}  // namespace clferry

int main(int argc, char** argv) { return clferry::read({argv, static_cast<std::size_t>(argc)}); }
