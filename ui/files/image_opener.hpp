#pragma once

#include <QObject>

#include "core/files/images/raw_image.hpp"

namespace clferry {

class Errands;

/// Whether the name ends as that of an image or of raw data does.
bool hasImageEnding(const QString& path);

/// Gets a frame from a file of the user's. Failures and notices come out as the errands' `problem`.
class ImageOpener : public QObject {
  Q_OBJECT

 public:
  ImageOpener(Errands& errands, QWidget* window);

  void askForFile();
  /// Asks how it is laid out, if it is raw data.
  void open(const QString& path);

 Q_SIGNALS:
  void opened(const QString& path, const clferry::Frame& frame);

 private:
  void read(const QString& path, std::optional<RawLayout> layout);

  Errands* errands_;
  QWidget* window_;
  std::optional<RawLayout> lastLayout_;
};

}  // namespace clferry
