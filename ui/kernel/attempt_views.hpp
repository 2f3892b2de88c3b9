#pragma once

#include <QTime>
#include <QVariantMap>

#include "core/user_kernel/reading/kernel_file.hpp"
#include "core/user_kernel/report/tuning.hpp"

class QToolButton;

namespace clferry {

class CodeView;
class TableView;

/// One press of Run: all that is needed to go back to it, and what came of it.
struct Attempt {
  QString path;
  QString sourcePath;
  user::Edits texts;  ///< Of the source and of any description, whether or not they were saved.
  QVariantMap fields;
  QTime began = QTime::currentTime();

  std::string verdict{};
  std::string comparisons{};
  bool failed = false;
  std::optional<Estimate> time{};  ///< Of its best configuration.
  std::string setting{};           ///< The device and the frame.

  void take(const user::Tuning& tuning);
};

/// The attempts so far, and the chosen one's source. The page places the two views.
class AttemptViews : public QObject {
  Q_OBJECT

 public:
  explicit AttemptViews(QObject* parent);

  void add(Attempt attempt);
  /// Adds what was never run, unless an attempt has the same texts and fields.
  void keep(Attempt unrun);

  /// What the last one with other text took on the same device and frame, as a sentence, if any
  /// did.
  [[nodiscard]] std::string againstEarlier(const Attempt& latest) const;

  [[nodiscard]] QWidget* list() const;
  [[nodiscard]] QWidget* source() const { return source_; }

 Q_SIGNALS:
  void returnWanted(const clferry::Attempt& attempt);

 private:
  void showSource();

  TableView* table_;
  CodeView* code_;
  QToolButton* goBack_;
  QWidget* source_;
  std::vector<Attempt> attempts_;
};

}  // namespace clferry
