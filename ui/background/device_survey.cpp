#include "ui/background/device_survey.hpp"

namespace clferry {

void DeviceSurvey::look() {
  Q_EMIT started();
  surveyor_ = std::make_unique<Surveyor>(worker_);
  connect(surveyor_.get(), &Surveyor::finished, this, [this](const Survey& survey) {
    survey_ = survey;
    Q_EMIT finished();
  });
}

}  // namespace clferry
