#pragma once

#include <QProcess>

#include <gmock/gmock.h>

#include "tests/support/scratch.hpp"

namespace clferry::test {

struct Answer {
  int status = -1;
  std::string out;
  std::string err;
};

/// Runs the real program in a scratch folder, with no display.
class Program : public testing::Test {
 protected:
  void start(QProcess& process, const QString& arguments) const {
    auto environment = QProcessEnvironment::systemEnvironment();
    for (const char* variable : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
      environment.remove(variable);
    environment.insert(extraEnvironment_);
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(scratch_.path());
    process.start(program_, QProcess::splitCommand(arguments));
  }

  static Answer finish(QProcess& process) {
    process.waitForFinished(200'000);
    return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
            process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
  }

  [[nodiscard]] Answer clferry(const QString& arguments) const {
    QProcess process;
    start(process, arguments);
    return finish(process);
  }

  /// Expects success, and returns the standard output.
  // NOLINTNEXTLINE(modernize-use-nodiscard)
  QByteArray succeed(const QString& arguments) const {
    const Answer answer = clferry(arguments);
    EXPECT_EQ(answer.status, 0) << arguments.toStdString() << '\n' << answer.err << answer.out;
    return QByteArray::fromStdString(answer.out);
  }

  /// `clferry advise`, which is given more time for as long as it says that its time ran out.
  [[nodiscard]] std::string advise(const QString& arguments) const {
    Answer answer;
    for (const int seconds : {3, 12, 48, 150}) {
      answer = clferry(QString("advise --time-limit %1 ").arg(seconds) + arguments);
      if ((answer.out + answer.err).find("time ran out") == std::string::npos) break;
    }
    EXPECT_EQ(answer.status, 0) << arguments.toStdString() << '\n' << answer.err << answer.out;
    return answer.out;
  }

  Scratch scratch_;
  QString program_ = CLFERRY_PROGRAM;
  QProcessEnvironment extraEnvironment_;
};

}  // namespace clferry::test
