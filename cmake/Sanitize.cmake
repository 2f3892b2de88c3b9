# Included by scripts/sanitize. Sanitized code is slow to optimise, so only the loops over pixels are.
cmake_language(DEFER CALL set_source_files_properties
  core/base/frames/phantom.cpp core/base/frames/pixel.cpp core/benchmarks/workloads/filters.cpp
  core/engine/verifying/calculated.cpp core/engine/verifying/exact.cpp
  core/engine/verifying/pattern.cpp core/engine/verifying/verifier.cpp
  DIRECTORY core PROPERTIES COMPILE_OPTIONS -O1)
