#pragma once

#include <QWidget>
#include <memory>

#include "ui/program/split_picture.hpp"

namespace clferry {

/// The bar that splits a program's time, with its legend.
class SplitBar : public QWidget {
 public:
  SplitBar();

  /// `baseline` may be null.
  void showSplit(const trace::Report& report, std::shared_ptr<const trace::Report> baseline);

  [[nodiscard]] bool hasHeightForWidth() const override { return true; }
  [[nodiscard]] int heightForWidth(int width) const override { return picture(width).height(); }

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  [[nodiscard]] SplitPicture picture(int width) const {
    return {report_, baseline_.get(), fontMetrics(), width};
  }

  trace::Report report_;  ///< Only its wall time, its split and its loop.
  std::shared_ptr<const trace::Report> baseline_;
};

}  // namespace clferry
