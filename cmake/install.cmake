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
install(FILES LICENSE THIRD-PARTY-NOTICES.md DESTINATION share/huddle)

# The standard library's notices come from the toolchain that builds it in. They name these licences without their text.
get_filename_component(cargo_programs "${HUDDLE_CARGO}" DIRECTORY)
find_program(HUDDLE_RUSTC rustc HINTS "${cargo_programs}" REQUIRED NO_CMAKE_FIND_ROOT_PATH)
execute_process(COMMAND "${HUDDLE_RUSTC}" --print sysroot
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    OUTPUT_VARIABLE rust_sysroot OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
file(TO_CMAKE_PATH "${rust_sysroot}/share/doc/rust" rust_notices)
if(EXISTS "${rust_notices}/COPYRIGHT-library.html")
    install(FILES "${rust_notices}/COPYRIGHT-library.html" DESTINATION share/huddle/rust-std)
    foreach(licence Apache-2.0 BSD-2-Clause MIT Unicode-3.0)
        install(FILES "${rust_notices}/licenses/${licence}.txt" DESTINATION share/huddle/rust-std)
    endforeach()
else()
    message(WARNING "This Rust has no ${rust_notices}/COPYRIGHT-library.html, so the install will lack the "
                    "standard library's licence notices. A toolchain from rustup has them.")
endif()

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
    set(processor "${CMAKE_SYSTEM_PROCESSOR}")
    if(APPLE AND CMAKE_OSX_ARCHITECTURES)
        list(JOIN CMAKE_OSX_ARCHITECTURES "-" processor)
    endif()
    set(CPACK_PACKAGE_FILE_NAME "huddle-sdk-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${processor}")
    include(CPack)
endif()
