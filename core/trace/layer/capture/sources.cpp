#include "core/trace/layer/capture/sources.hpp"

#include <fstream>

#include "core/trace/layer/common/queries.hpp"
#include "core/user_kernel/description/includes.hpp"

namespace clferry::layer {
namespace {

/// A kernel needs its program built or linked, so none is left of an older one with that handle.
using WholeSources = std::map<cl_program, WholeSource>;

constexpr const char* madeFromBinary =
    "the program made it from a binary, which has no source. It probably has a cache of built "
    "kernels: empty that or turn it off, and capture again";

std::string ownSourceOf(cl_program program) {
  return textOf(shared<Table, WholeSources>().clGetProgramInfo, program, CL_PROGRAM_SOURCE);
}

std::string headerText(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  constexpr std::string_view byteOrderMark = "\xef\xbb\xbf";
  return text.str().substr(text.view().starts_with(byteOrderMark) ? byteOrderMark.size() : 0);
}

/// Errors are then at the lines of the file that is saved.
std::string withoutLineMarks(const std::string& source) {
  std::string text;
  std::istringstream lines(source);
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with("#line ")) text += line + '\n';
  }
  return text;
}

WholeSource withHeaders(cl_program program, const char* given,
                        std::span<const cl_program> headers = {},
                        std::span<const char* const> names = {}) try {
  const std::string text = ownSourceOf(program);
  if (text.empty()) return {.problem = madeFromBinary};
  const std::string_view options = given == nullptr ? "" : given;
  std::vector folders = user::includeFolders(options);
  folders.emplace_back(".");
  user::Includer includer(folders, headerText);
  for (std::size_t i = 0; i < std::min(headers.size(), names.size()); ++i)
    includer.give(names[i], ownSourceOf(headers[i]));
  WholeSource whole{withoutLineMarks(includer.whole(text, "<program>")),
                    user::splitOptions(options, "-I").others};
  // What is left is for the compiler to find, such as a header that a macro names.
  if (whole.text.find("#include") == std::string::npos) return whole;
  for (const std::filesystem::path& folder : user::includeFolders(options)) {
    const std::string path = absolute(folder);
    whole.options += path.find(' ') == std::string::npos ? " -I " + path : " -I \"" + path + '"';
  }
  return whole;
} catch (const std::exception& error) {
  return {.problem = error.what()};
}

/// Each part has its own defines, so those go into the text.
WholeSource joined(std::span<const cl_program> programs) {
  WholeSource whole;
  for (cl_program program : programs) {
    WholeSource part = wholeSourceOf(program);
    if (!part.problem.empty()) return part;
    const auto [defines, others] = user::splitOptions(part.options, "-D");
    std::string closing;
    for (const std::string& define : defines) {
      const std::size_t equals = define.find('=');
      whole.text += "#define " + define.substr(0, equals) + ' ' +
                    (equals == std::string::npos ? "1" : define.substr(equals + 1)) + '\n';
      closing += "#undef " + define.substr(0, define.find_first_of("=(")) + '\n';
    }
    whole.text += part.text + closing;
    if (whole.options.find(others) == std::string::npos) whole.options += ' ' + others;
  }
  return whole;
}

void keepSource(cl_program program, WholeSource source) {
  const Lock lock;
  shared<WholeSources>()[program] = std::move(source);
}

}  // namespace

void followSources(Table& table) {
  shared<Table, WholeSources>() = table;
  wrap<&Table::clBuildProgram>(
      table, [](auto next, cl_program program, cl_uint count, const cl_device_id* devices,
                const char* options, auto... rest) {
        keepSource(program, withHeaders(program, options));
        return next(program, count, devices, options, rest...);
      });
  wrap<&Table::clCompileProgram>(
      table, [](auto next, cl_program program, cl_uint count, const cl_device_id* devices,
                const char* options, cl_uint headerCount, const cl_program* headers,
                const char** names, auto... rest) {
        keepSource(program, withHeaders(program, options, listAt(headers, headerCount),
                                        listAt<const char*>(names, headerCount)));
        return next(program, count, devices, options, headerCount, headers, names, rest...);
      });
  wrap<&Table::clLinkProgram>(
      table, [](auto next, cl_context context, cl_uint count, const cl_device_id* devices,
                const char* options, cl_uint partCount, const cl_program* parts, auto... rest) {
        cl_program made = next(context, count, devices, options, partCount, parts, rest...);
        if (made != nullptr) keepSource(made, joined(listAt(parts, partCount)));
        return made;
      });
}

WholeSource wholeSourceOf(cl_program program) {
  const Lock lock;
  const auto found = shared<WholeSources>().find(program);
  return found == shared<WholeSources>().end() ? WholeSource{.problem = madeFromBinary}
                                               : found->second;
}

}  // namespace clferry::layer
