#pragma once

#include <QObject>
#include <map>
#include <memory>

#include "core/trace/trace_file.hpp"

namespace clferry::trace {

struct Launch {
  /// What becomes of the program's standard streams.
  enum class Streams : std::uint8_t {
    shared,    ///< It has clferry's own.
    noInput,   ///< It has clferry's output, and reads nothing.
    captured,  ///< It reads nothing, and what it prints comes as `printed`.
  };

  std::vector<std::string> command;
  QString traceFile;  ///< It must not exist yet.
  QString folder{};   ///< Empty for the current one.
  format::Detail detail = format::Detail::calls;
  Boost boost{};
  Streams streams = Streams::shared;
  Bytes limit = usualLimit;                        ///< Of the trace file.
  std::map<std::string, std::string> variables{};  ///< Set for the program.
};

/// Runs the user's program under the layer, and notes its end in the trace file.
class TracedProgram : public QObject {
  Q_OBJECT

 public:
  /// Starts it. Throws InputError if it cannot start.
  explicit TracedProgram(Launch launch);
  /// Kills a program that is still running.
  ~TracedProgram() override;
  Q_DISABLE_COPY_MOVE(TracedProgram)

  /// Asks it to end, and kills it if it has not after two seconds.
  void stop();
  /// What would explain it if no process of the program loaded the layer.
  [[nodiscard]] const std::string& likelyCauses() const;
  /// Once it has ended: a sentence on the processes that it left running, or nothing.
  [[nodiscard]] const std::string& leftRunning() const;
  /// Once it has ended: why some of its time has no line, in sentences.
  [[nodiscard]] const std::vector<std::string>& samplersNotices() const;

 Q_SIGNALS:
  void printed(const QString& text);
  /// The status is as in `Trace`.
  void finished(int status);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace clferry::trace
