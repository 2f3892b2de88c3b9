#pragma once

#include "core/advice/advisor.hpp"
#include "core/user_kernel/running/kernel_runner.hpp"
#include "ui/session/page.hpp"

namespace clferry {

class AnswerPanel;
class QuestionForm;

/// Asks which route suits the frame, measures, and answers with code.
class AdvicePage : public Page {
  Q_OBJECT

 public:
  explicit AdvicePage(Session& session);

  void run() override;
  [[nodiscard]] QWidget* settings() const override;

 private:
  void start(user::KernelRunner& runner);
  void saveCode(const QString& fileName);

  QuestionForm* form_;
  AnswerPanel* answer_;
  std::optional<Advisor> advisor_;
};

}  // namespace clferry
