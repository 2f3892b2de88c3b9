# Included by scripts/sanitize. Sanitized code is slow to optimise, so only the loops over pixels are.
cmake_language(DEFER CALL set_source_files_properties
  core/model/frames/phantom.cpp core/model/frames/pixel.cpp
  core/engine/verifying/calculated.cpp core/engine/verifying/pattern.cpp core/engine/verifying/reference.cpp
  core/engine/verifying/verifier.cpp
  DIRECTORY core/model core/engine PROPERTIES COMPILE_OPTIONS -O1)
