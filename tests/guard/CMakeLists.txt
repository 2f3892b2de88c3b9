foreach(part outputs privacy)
  add_test(NAME guard.${part} COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/${part}_test.py)
  set_tests_properties(guard.${part} PROPERTIES TIMEOUT 400 ENVIRONMENT
    "CLFERRY_PROGRAM=$<TARGET_FILE:clferry>;XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/tests/cache;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/traced")
endforeach()
