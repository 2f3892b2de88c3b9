#pragma once

#include <QTreeWidget>

#include "core/advice/answer.hpp"

namespace clferry {

/// An answer's ranked routes, each with its shares of the frame budget as bars.
class RouteTable : public QTreeWidget {
 public:
  RouteTable();

  /// Chooses the advised route.
  void showAnswer(const advice::Answer& answer);
};

}  // namespace clferry
