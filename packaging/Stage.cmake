# CPack runs this on each package's files, after it has installed them and before it packs them.
if(NOT CPACK_CLFERRY_HAS_COUNTER)
  message(FATAL_ERROR "A package brings the plugin for Oclgrind; run scripts/install-packages, and configure again")
endif()
set(root ${CPACK_TEMPORARY_INSTALL_DIRECTORY})
if(CPACK_GENERATOR STREQUAL DEB)
  execute_process(COMMAND gzip -9n ${root}/usr/share/man/man1/clferry.1 COMMAND_ERROR_IS_FATAL ANY)
else()
  execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND
    ${CMAKE_CURRENT_LIST_DIR}/archive/bundle ${root} ${CPACK_CLFERRY_LIBDIR} ${CPACK_CLFERRY_QT_PLUGINS})
endif()
