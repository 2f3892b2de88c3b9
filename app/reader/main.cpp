// clferry-reader FORMAT SLICES PATH
//
// Standard output gets a line of JSON, which is a StoredImage, and then the pixels. Standard error
// gets paths, each with a zero byte after it: those of a folder's files as the reader turns to
// them, and at last those of all the files that were opened. A refusal takes the place of these,
// with the status 2. What the libraries print goes nowhere, since it may quote a patient's name.

#include <csignal>
#include <cstdio>
#include <map>

#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include "app/reader/opened_files.hpp"
#include "core/base/frames/stored_image_json.hpp"
#include "core/base/json_line.hpp"
#include "core/images/formats/formats.hpp"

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

std::FILE* errors() {
  static std::FILE* const stream = takeOver(stderr);  // NOLINT(*-avoid-non-const-global-variables)
  return stream;
}

void put(std::FILE* stream, std::span<const std::byte> bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), stream) != bytes.size() ||
      std::fflush(stream) != 0)
    std::_Exit(1);
}

void send(std::span<const std::byte> bytes) { put(output(), bytes); }

void blame(const std::string& file) {
  put(errors(), std::as_bytes(std::span(file.c_str(), file.size() + 1)));
}

int refuse(const std::string& why) {
  put(errors(), std::as_bytes(std::span(why)));
  return 2;
}

void announce(const StoredImage& stored) {
  StoredImage sound = stored;
  sound.calibration.dropUnsound();  // JSON has no number that is not finite.
  const std::string line = jsonLine(sound) + '\n';
  send(std::as_bytes(std::span(line)));
}

int read(std::span<char* const> words) {
  using namespace formats;
  errors();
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
    readers.at(words[1])({words[3], parseSlices(words[2]), announce, send, blame});
    put(errors(), std::as_bytes(std::span(openedFiles())));
    return 0;
  } catch (const InputError& error) {
    return refuse(error.what());
  } catch (const std::filesystem::filesystem_error& error) {
    return refuse(error.code().message() + "; check who may read it");
  } catch (const std::bad_alloc&) {
    return refuse("it needs more memory than there is, or is damaged; save a part of it");
  } catch (...) {
    return 1;
  }
}

}  // namespace
}  // namespace clferry

int main(int argc, char** argv) { return clferry::read({argv, static_cast<std::size_t>(argc)}); }
