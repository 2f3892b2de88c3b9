# The manual against the program and the tree. docs/checks.md has the rules.
foreach(suite Commands Options References)
  add_test(NAME docs.${suite}
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/docs_test.py ${suite})
  set_tests_properties(docs.${suite} PROPERTIES TIMEOUT 300 ENVIRONMENT
    "CLFERRY_PROGRAM=$<TARGET_FILE:clferry>;CLFERRY_BUILD=${PROJECT_BINARY_DIR};XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/tests/cache")
endforeach()
set_tests_properties(docs.Commands PROPERTIES COST 40)
