#include "ui/why/kernel_html.hpp"

#include "core/user_kernel/report/tuning_report.hpp"
#include "core/user_kernel/why/report/why_report.hpp"
#include "ui/why/access_drawing.hpp"
#include "ui/why/roofline_drawing.hpp"

namespace clferry {

report::Document kernelPageOf(const user::Tuning& tuning, const user::Why* why) {
  report::Document page = documentOf(tuning);
  page.title = "The kernel " + tuning.description().name;
  if (why == nullptr) return page;
  const auto draw = [](const user::KernelCause& cause, bool ofCpu) {
    return cause.access ? pictureOf(drawingOf(*cause.access, ofCpu)) : report::Picture();
  };
  page.append(documentOf(*why, user::WhyPictures{draw, pictureOf(rooflineDrawingOf(*why))}));
  return page;
}

}  // namespace clferry
