# Included by scripts/sanitize. Sanitized code is slow to optimise, so only the loops over pixels are.
cmake_language(DEFER CALL target_compile_options clferry_model PRIVATE -O1)
cmake_language(DEFER CALL target_compile_options clferry_engine PRIVATE -O1)
cmake_language(DEFER CALL target_compile_options clferry_benchmarks PRIVATE -O1)
