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

if(CMAKE_CROSSCOMPILING AND NOT HUDDLE_RUST_TARGET)
    message(FATAL_ERROR "Set HUDDLE_RUST_TARGET to the Rust name of the platform, such as aarch64-linux-android.")
endif()
find_program(HUDDLE_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" REQUIRED NO_CMAKE_FIND_ROOT_PATH)

include(cmake/huddle-targets.cmake)

set(cargo_output "${PROJECT_BINARY_DIR}/cargo/${HUDDLE_RUST_TARGET}/dist")
set(cargo_flags --target-dir "${PROJECT_BINARY_DIR}/cargo")
set(rustc_flags)
set(kinds)
set(libraries)
if(HUDDLE_RUST_TARGET)
    list(APPEND cargo_flags --target ${HUDDLE_RUST_TARGET})
endif()
if(HUDDLE_HOST_ALLOCATOR)
    list(APPEND cargo_flags --features host-allocator)
endif()
if(HUDDLE_BOTH OR NOT HUDDLE_SHARED)
    list(APPEND kinds static)
    list(APPEND cargo_flags --crate-type staticlib)
    list(APPEND libraries "${cargo_output}/${HUDDLE_STATIC_FILE}")
endif()
if(HUDDLE_BOTH OR HUDDLE_SHARED)
    list(APPEND kinds shared)
    list(APPEND cargo_flags --crate-type cdylib)
    list(APPEND libraries "${cargo_output}/${HUDDLE_SHARED_FILE}")
    if(WIN32)
        list(APPEND libraries "${cargo_output}/${HUDDLE_IMPORT_FILE}")
    elseif(APPLE)
        list(APPEND rustc_flags -Clink-arg=-Wl,-install_name,@rpath/${HUDDLE_SHARED_FILE})
    else()
        list(APPEND rustc_flags -Clink-arg=-Wl,-soname,${HUDDLE_SHARED_FILE} -Clinker=${CMAKE_C_COMPILER})
    endif()
    if(ANDROID)
        # Google Play asks for 16 KB pages.
        list(APPEND rustc_flags -Clink-arg=-Wl,-z,max-page-size=16384 -Clink-arg=--target=${CMAKE_C_COMPILER_TARGET})
    endif()
endif()

# Cargo knows when it has nothing to do, so it always runs.
add_custom_target(huddle_cargo
    COMMAND "${HUDDLE_CARGO}" rustc --locked --package huddle-ai --lib --profile dist ${cargo_flags} -- ${rustc_flags}
    BYPRODUCTS ${libraries}
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    USES_TERMINAL VERBATIM)

set(static_folder "${cargo_output}")
if("static" IN_LIST kinds AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    # Two Rust static libraries in one program clash on the symbols of Rust's runtime, so this one hides them.
    set(static_folder "${PROJECT_BINARY_DIR}")
    add_custom_command(OUTPUT "${static_folder}/${HUDDLE_STATIC_FILE}"
        COMMAND "${CMAKE_OBJCOPY}" --remove-section=.llvmbc --remove-section=.llvmcmd
                "${cargo_output}/${HUDDLE_STATIC_FILE}" whole.a
        COMMAND "${CMAKE_LINKER}" -r --force-group-allocation --undefined=huddle_version whole.a -o huddle.o
        COMMAND "${CMAKE_OBJCOPY}" --wildcard --keep-global-symbol=huddle_* --strip-debug huddle.o
        COMMAND "${CMAKE_AR}" rcs "${HUDDLE_STATIC_FILE}" huddle.o
        DEPENDS "${cargo_output}/${HUDDLE_STATIC_FILE}"
        WORKING_DIRECTORY "${static_folder}"
        VERBATIM)
    add_custom_target(huddle_build ALL DEPENDS "${static_folder}/${HUDDLE_STATIC_FILE}")
else()
    add_custom_target(huddle_build ALL)
endif()
add_dependencies(huddle_build huddle_cargo)

huddle_import("${kinds}" "${PROJECT_SOURCE_DIR}/include" "${static_folder}" "${cargo_output}" "${cargo_output}")
foreach(kind IN LISTS kinds)
    add_dependencies(huddle::${kind} huddle_build)
endforeach()

if(HUDDLE_INSTALL)
    include(cmake/install.cmake)
endif()
