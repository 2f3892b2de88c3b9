#include "core/run/supervisor/measurement.hpp"

namespace clferry {

Measurement::~Measurement() = default;

}  // namespace clferry
