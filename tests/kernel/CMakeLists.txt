find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
foreach(part faults correct binding compiler typed capture code volumes)
  add_test(NAME kernel.${part} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${part}_test.py)
  set_tests_properties(kernel.${part} PROPERTIES TIMEOUT 400 ENVIRONMENT
    "CLFERRY_PROGRAM=$<TARGET_FILE:clferry>;XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/tests/cache;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/traced")
endforeach()
