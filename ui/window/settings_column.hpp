#pragma once

#include <QScrollArea>

#include "ui/session/page.hpp"

namespace clferry {

/// The device and the frame, which the pages share, above the settings of the page on show. All are
/// disabled while anything is measured.
class SettingsColumn : public QScrollArea {
 public:
  explicit SettingsColumn(Session& session);

  void add(const Page& page);
  void showPage(const Page& page);

 private:
  void fitToFont();

  DeviceFields* devices_;
  QVBoxLayout* forms_;
  QWidget* device_;
  QWidget* frame_;
  QFrame* rule_;
  QWidget* shown_ = nullptr;
};

}  // namespace clferry
