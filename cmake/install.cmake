# Installs a tree that can be moved anywhere. `cpack` packs it as the SDK.

include(CMakePackageConfigHelpers)

if("static" IN_LIST kinds)
    install(FILES "${static_folder}/${HUDDLE_STATIC_FILE}" DESTINATION lib)
endif()
if("shared" IN_LIST kinds AND WIN32)
    install(FILES "${cargo_output}/${HUDDLE_SHARED_FILE}" DESTINATION bin)
    install(FILES "${cargo_output}/${HUDDLE_IMPORT_FILE}" DESTINATION lib)
elseif("shared" IN_LIST kinds)
    install(FILES "${cargo_output}/${HUDDLE_SHARED_FILE}" DESTINATION lib)
endif()
install(DIRECTORY include/ DESTINATION include)
install(DIRECTORY docs ffi-examples/c ffi-examples/cpp DESTINATION share/huddle)
install(FILES LICENSE DESTINATION share/huddle)

list(JOIN HUDDLE_SYSTEM_LIBRARIES " -l" system_flags)
configure_file(cmake/huddle.pc.in huddle.pc @ONLY)
configure_file(cmake/huddle-config.cmake.in huddle-config.cmake @ONLY)
write_basic_package_version_file(huddle-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES "${PROJECT_BINARY_DIR}/huddle.pc" DESTINATION lib/pkgconfig)
install(FILES cmake/huddle-targets.cmake "${PROJECT_BINARY_DIR}/huddle-config.cmake"
              "${PROJECT_BINARY_DIR}/huddle-config-version.cmake"
        DESTINATION lib/cmake/huddle)

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ)
    set(CPACK_PACKAGE_FILE_NAME "huddle-sdk-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}")
    include(CPack)
endif()
