#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

// Each command's options as the user typed them, and the function that carries it out. A command
// throws InputError or NoDeviceError.
namespace clferry {

enum class Exit : std::uint8_t {
  ok = 0,
  failed = 1,
  badInput = 2,
  noDevice = 3,
  interrupted = 130
};

using Words = std::vector<std::string>;
using Word = std::optional<std::string>;

struct WindowCommand {
  Words runs;
};

struct DevicesCommand {
  bool json = false;
};

struct ListCommand {
  bool json = false;
};

struct RunCommand {
  Words benchmarks;
  std::string device;
  Words sizes;
  Words pixels;
  Words objects;
  Words pages;
  Words hostOffsets;
  Words contexts;
  Word pitch;
  Word region;
  Word input;
  std::string iterations = "auto";
  Word timeout;
  Word output;
  Word csv;
};

struct ExportCommand {
  Words runs;
  Word csv;
  Word samplesCsv;
  Word chart;
  Word chosenCase;
  Word png;
  Word chartCsv;
};

struct PhantomCommand {
  std::string size;
  std::string variant = "modified";
  std::string output;
};

struct TransposeCommand {
  std::string input;
  std::string output;
  std::string device;
};

/// Throws unless the files exist and there is a display. Qt would abort without one.
void checkCanOpen(const WindowCommand& command);

Exit execute(const WindowCommand& command);
Exit execute(const DevicesCommand& command);
Exit execute(const ListCommand& command);
Exit execute(const RunCommand& command);
Exit execute(const ExportCommand& command);
Exit execute(const PhantomCommand& command);
Exit execute(const TransposeCommand& command);

using Command = std::variant<WindowCommand, DevicesCommand, ListCommand, RunCommand, ExportCommand,
                             PhantomCommand, TransposeCommand>;

/// Gives nothing after it has answered --help or --version. Throws InputError.
std::optional<Command> parseCommandLine(int argc, const char* const* argv);

}  // namespace clferry
