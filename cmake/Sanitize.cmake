# Included by scripts/sanitize. Sanitized code is slow to optimise, so only the loops over pixels are.
cmake_language(DEFER CALL set_source_files_properties
  core/model/phantom.cpp core/model/pixel.cpp
  core/engine/calculated.cpp core/engine/pattern.cpp core/engine/reference.cpp
  core/engine/verifier.cpp
  DIRECTORY core/model core/engine PROPERTIES COMPILE_OPTIONS -O1)
