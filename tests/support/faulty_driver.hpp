#pragma once

#include <QByteArray>

namespace clferry::test {

/// While it lives, programs that start meet a driver with these faults. faults/rules.hpp lists
/// them.
class FaultyDriver {
 public:
  explicit FaultyDriver(const QByteArray& rules) {
    qputenv("LD_PRELOAD", before_ + " " CLFERRY_DRIVER_FAULTS);
    qputenv("CLFERRY_FAULTS", rules);
  }
  ~FaultyDriver() {
    qputenv("LD_PRELOAD", before_);
    qunsetenv("CLFERRY_FAULTS");
  }
  Q_DISABLE_COPY_MOVE(FaultyDriver)

 private:
  QByteArray before_ = qgetenv("LD_PRELOAD");
};

}  // namespace clferry::test
