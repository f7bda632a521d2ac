# Builds Huddle with cargo, and gives it as the target huddle::huddle. docs/c-and-cpp.md is the guide.

cmake_minimum_required(VERSION 3.21)

file(STRINGS "${CMAKE_CURRENT_LIST_DIR}/Cargo.toml" huddle_version REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9.]+" huddle_version "${huddle_version}")
project(huddle VERSION ${huddle_version} LANGUAGES C)

option(HUDDLE_SHARED "Make huddle::huddle the shared library" ${BUILD_SHARED_LIBS})
option(HUDDLE_BOTH "Build the static and the shared library, as the SDK holds them" OFF)
option(HUDDLE_HOST_ALLOCATOR "Let huddle_allocator_set route the library's memory" OFF)
option(HUDDLE_INSTALL "Install the library, its headers and its package files" ${PROJECT_IS_TOP_LEVEL})
set(HUDDLE_RUST_TARGET "" CACHE STRING "The Rust target to build for, if not this machine's")
find_program(HUDDLE_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" REQUIRED NO_CMAKE_FIND_ROOT_PATH)

set(kinds)
if(HUDDLE_BOTH OR NOT HUDDLE_SHARED)
    list(APPEND kinds static)
endif()
if(HUDDLE_BOTH OR HUDDLE_SHARED)
    list(APPEND kinds shared)
endif()

include(cmake/huddle-targets.cmake)
include(cmake/cargo.cmake)

set(static_folder "${cargo_output}")
if("static" IN_LIST kinds AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    set(static_folder "${PROJECT_BINARY_DIR}")
    add_custom_command(OUTPUT "${static_folder}/${HUDDLE_STATIC_FILE}"
        COMMAND "${CMAKE_COMMAND}" "-DAR=${CMAKE_AR}" "-DLINKER=${CMAKE_LINKER}" "-DOBJCOPY=${CMAKE_OBJCOPY}"
                "-DINPUT=${cargo_output}/${HUDDLE_STATIC_FILE}" "-DOUTPUT=${HUDDLE_STATIC_FILE}"
                -P "${PROJECT_SOURCE_DIR}/cmake/hide-runtime.cmake"
        DEPENDS "${cargo_output}/${HUDDLE_STATIC_FILE}"
        WORKING_DIRECTORY "${static_folder}"
        VERBATIM)
    add_custom_target(huddle_build ALL DEPENDS "${static_folder}/${HUDDLE_STATIC_FILE}")
else()
    add_custom_target(huddle_build ALL DEPENDS ${universal_libraries})
endif()
add_dependencies(huddle_build huddle_cargo)

huddle_import("${kinds}" "${PROJECT_SOURCE_DIR}/include" "${static_folder}" "${cargo_output}" "${cargo_output}")
foreach(kind IN LISTS kinds)
    add_dependencies(huddle::${kind} huddle_build)
endforeach()

if(HUDDLE_INSTALL)
    include(cmake/install.cmake)
endif()
