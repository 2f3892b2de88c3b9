#pragma once

#include <QObject>

#include "core/user_kernel/planning/buffer_data.hpp"
#include "core/user_kernel/reading/kernel_options.hpp"

namespace clferry {

class FrameFields;

/// The user's kernel, as the Kernel page has it and the Advice page takes it.
class KernelChoice : public QObject {
  Q_OBJECT

 public:
  explicit KernelChoice(const FrameFields& frame) : frame_(&frame) {}

  void choose(const QString& path);
  void setOptions(const user::KernelOptions& options);
  /// Nothing takes the edit back.
  void edit(const QString& path, const std::optional<QString>& text);

  [[nodiscard]] const QString& path() const { return path_; }
  /// What has been typed into any kernel's files and not saved.
  [[nodiscard]] const user::Edits& edits() const { return edits_; }
  // Both throw InputError.
  [[nodiscard]] user::KernelFile file() const;
  [[nodiscard]] user::FrameChoice frame() const;

 Q_SIGNALS:
  void changed();
  void adviceWanted();

 private:
  const FrameFields* frame_;
  QString path_;
  user::Edits edits_;
  user::KernelOptions options_;
};

}  // namespace clferry
