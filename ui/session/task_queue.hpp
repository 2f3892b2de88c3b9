#pragma once

#include <QIODevice>
#include <QObject>
#include <QThreadPool>
#include <functional>
#include <string_view>

#include "core/storage/file_kind.hpp"

namespace clferry {

/// Does what would stall the window on a thread of its own, one thing after another.
class TaskQueue : public QObject {
  Q_OBJECT

 public:
  using Task = std::function<void()>;
  using Write = std::function<void(QIODevice&)>;

  enum class Cursor : std::uint8_t { busy, unchanged };

  TaskQueue() { pool_.setMaxThreadCount(1); }

  /// Tells the user of a problem, as a sentence.
  void report(std::string_view message);
  /// Runs an action here and now. What it throws for bad input comes out as `problem`.
  void attempt(const Task& action);
  /// The same on the other thread. Unless `work` throws, `done` follows on this one.
  void start(Task work, Task done = [] {}, Cursor cursor = Cursor::busy);
  /// The same, where `use` is given what `work` has made.
  void fetch(const auto& work, const auto& use, Cursor cursor = Cursor::busy) {
    const auto made = std::make_shared<decltype(work())>();
    start([=] { *made = work(); }, [=] { use(*made); }, cursor);
  }
  /// Writes a file on the other thread, through the guard. A run or a trace that was opened may be
  /// saved over, since the dialog has asked.
  void save(const QString& path, FileKind kind, Write write);

 Q_SIGNALS:
  void busyChanged(bool busy);
  void saved(const QString& message);
  void problem(const QString& message);
  /// The user has gone on to something new.
  void problemsOutdated();

 private:
  int open_ = 0;
  QThreadPool pool_;  ///< Last, so that its tasks end while the rest is still there.
};

inline TaskQueue::Write writerOf(std::string bytes) {
  return [bytes = std::move(bytes)](QIODevice& out) { out.write(bytes.data(), std::ssize(bytes)); };
}

}  // namespace clferry
