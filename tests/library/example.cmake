# Installs BUILD, then builds and runs the example as a project of its own, with CXX and CXX_FLAGS.
set(folder ${BUILD}/tests/installed)
file(REMOVE_RECURSE ${folder})

function(run)
  execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()
run(${CMAKE_COMMAND} --install ${BUILD} --prefix ${folder}/prefix)
run(${CMAKE_COMMAND} -S ${PROJECT}/examples/transpose_frame -B ${folder}/build -G Ninja
    -DCMAKE_PREFIX_PATH=${folder}/prefix -DCMAKE_CXX_COMPILER=${CXX} "-DCMAKE_CXX_FLAGS=${CXX_FLAGS}")
run(${CMAKE_COMMAND} --build ${folder}/build)
run(${folder}/build/transpose_frame cpu)
