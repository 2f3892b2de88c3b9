# Each folder is linked whole with only what it declares, so a call to anything else fails the build.
add_library(empty_main OBJECT empty_main.cpp)
get_property(folders GLOBAL PROPERTY CLFERRY_FOLDERS)
foreach(folder IN LISTS folders)
  add_executable(${folder}_alone $<TARGET_OBJECTS:${folder}>)
  target_link_libraries(${folder}_alone PRIVATE empty_main ${folder})
endforeach()

add_test(NAME layout.Includes COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/includes_test.py)

# A driver is loaded into the worker, and must not meet the libraries that Qt brings.
add_test(NAME layout.TheWorkerLoadsNoQt COMMAND ldd $<TARGET_FILE:clferry-worker>)
set_tests_properties(layout.TheWorkerLoadsNoQt PROPERTIES FAIL_REGULAR_EXPRESSION libQt)
