#include "ui/session/task_queue.hpp"

#include <QFileInfo>

#include "core/storage/guard.hpp"
#include "ui/widgets/labels.hpp"

namespace clferry {
namespace {

/// Empty if all went well.
QString problemOf(const TaskQueue::Task& action) {
  try {
    action();
    return {};
  } catch (const std::bad_alloc&) {
    return "There is not enough memory for this; try a smaller frame, or fewer runs.";
  } catch (const std::runtime_error& error) {
    return asSentence(error.what());
  }
}

}  // namespace

void TaskQueue::report(std::string_view message) { Q_EMIT problem(asSentence(message)); }

void TaskQueue::attempt(const Task& action) {
  if (const QString message = problemOf(action); !message.isEmpty()) Q_EMIT problem(message);
}

void TaskQueue::start(Task work, Task done, Cursor cursor) {
  const bool shown = cursor == Cursor::busy;
  if (shown && open_++ == 0) Q_EMIT busyChanged(true);
  pool_.start([this, shown, work = std::move(work), done = std::move(done)] {
    QMetaObject::invokeMethod(this, [this, shown, done, message = problemOf(work)] {
      if (message.isEmpty()) {
        attempt(done);
      } else {
        Q_EMIT problem(message);
      }
      if (shown && --open_ == 0) Q_EMIT busyChanged(false);
    });
  });
}

void TaskQueue::save(const QString& path, FileKind kind, Write write) {
  const auto work = [path, kind, write = std::move(write)] {
    if ((kind == FileKind::run || kind == FileKind::trace) && kindOf(path) == kind)
      releaseInput(path);
    saveOutput(path, kind, write);
  };
  start(work, [this, path] { Q_EMIT saved("Saved " + QFileInfo(path).fileName()); });
}

}  // namespace clferry
