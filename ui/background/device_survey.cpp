#include "ui/background/device_survey.hpp"

namespace clferry {

void DeviceSurvey::look() {
  Q_EMIT started();
  surveyor_ = std::make_unique<Surveyor>(worker_);
  connect(surveyor_.get(), &Surveyor::finished, this, [this](const Survey& survey) {
    survey_ = survey;
    // A window always has a device chosen, and has no use for old ones alone.
    if (!hasUsableDevice(survey.inventory)) survey_.inventory.devices.clear();
    Q_EMIT finished();
  });
}

}  // namespace clferry
