#include "core/storage/guard.hpp"

#include <QFileDevice>
#include <QFileInfo>
#include <mutex>
#include <set>

#include <fmt/format.h>

#include "core/storage/save_file.hpp"

namespace clferry {
namespace {

/// The window reads on one thread while it saves on another.
struct Inputs {
  std::mutex mutex;
  bool guarded = false;
  std::set<std::filesystem::path> files;
};

Inputs& inputsOfProcess() {
  static Inputs inputs;
  return inputs;
}

bool isInput(const QString& path) {
  Inputs& inputs = inputsOfProcess();
  const std::scoped_lock lock(inputs.mutex);
  return std::ranges::any_of(inputs.files, std::bind_front(isSameFile, path.toStdString()));
}

std::string whyKept(FileKind there, FileKind wanted) {
  if (wanted == FileKind::other) return "it is there already; move it, or choose another name";
  if (wanted == FileKind::code && there == FileKind::other) {
    return "it is there already, and clferry did not write it or it has been changed since; move "
           "it, or choose another name";
  }
  return fmt::format("that would replace {} with {}; move it, or choose another name",
                     describe(there), describe(wanted));
}

}  // namespace

void guardInputs() {
  Inputs& inputs = inputsOfProcess();
  const std::scoped_lock lock(inputs.mutex);
  inputs.guarded = true;
}

void noteInput(const std::filesystem::path& file) {
  Inputs& inputs = inputsOfProcess();
  const std::scoped_lock lock(inputs.mutex);
  if (inputs.guarded && !file.empty()) inputs.files.insert(file);
}

void releaseInput(const QString& path) {
  Inputs& inputs = inputsOfProcess();
  const std::scoped_lock lock(inputs.mutex);
  std::erase_if(inputs.files, std::bind_front(isSameFile, path.toStdString()));
}

bool isSameFile(const std::filesystem::path& one, const std::filesystem::path& another) {
  std::error_code unknown;
  if (equivalent(one, another, unknown)) return true;
  const std::filesystem::path first = behindLinks(one);
  const std::filesystem::path second = behindLinks(another);
  return first.filename() == second.filename() &&
         equivalent(first.parent_path(), second.parent_path(), unknown);
}

bool hasContent(const QString& path) {
  const QFileInfo file(path);
  return file.isFile() && file.size() > 0;
}

void checkOutput(const QString& path, FileKind kind) {
  if (isSpecialFile(path)) return;
  checkWritable(path);
  if (isInput(path)) throw writeError(path, "it is an input; give the output a file of its own");
  if (!hasContent(path)) return;
  if (const FileKind there = kindOf(path); there != kind || kind == FileKind::other)
    throw writeError(path, whyKept(there, kind));
}

void saveOutput(const QString& path, FileKind kind,
                const std::function<void(QFileDevice&)>& write) {
  checkOutput(path, kind);
  saveFile(path, [&](QFileDevice& file) {
    write(file);
    if (hasContent(path) && !writingFailed(file) && file.size() == 0)
      throw writeError(path, "there is nothing to put in it, so it is left as it was");
  });
}

}  // namespace clferry
