# The library's files and imported targets, for a build from source and an installed package alike.

set(HUDDLE_STATIC_FILE "${CMAKE_STATIC_LIBRARY_PREFIX}huddle${CMAKE_STATIC_LIBRARY_SUFFIX}")
set(HUDDLE_SHARED_FILE "${CMAKE_SHARED_LIBRARY_PREFIX}huddle${CMAKE_SHARED_LIBRARY_SUFFIX}")

# The name by which a program looks for the shared library.
set(HUDDLE_SONAME "${HUDDLE_SHARED_FILE}")
if(APPLE)
    set(HUDDLE_SONAME "@rpath/${HUDDLE_SHARED_FILE}")
endif()

# What `rustc --print native-static-libs` lists.
if(WIN32)
    set(HUDDLE_SHARED_FILE huddle.dll)
    set(HUDDLE_IMPORT_FILE "${CMAKE_STATIC_LIBRARY_PREFIX}huddle.dll${CMAKE_STATIC_LIBRARY_SUFFIX}")
    set(HUDDLE_SYSTEM_LIBRARIES kernel32 ntdll userenv ws2_32 dbghelp)
elseif(APPLE)
    set(HUDDLE_SYSTEM_LIBRARIES m)
elseif(ANDROID)
    set(HUDDLE_SYSTEM_LIBRARIES dl log unwind m)
else()
    set(HUDDLE_SYSTEM_LIBRARIES pthread m dl)
endif()

# Makes huddle::static and huddle::shared, as `kinds` lists them, and huddle::huddle, as HUDDLE_SHARED picks.
function(huddle_import kinds headers static_folder shared_folder import_folder)
    if("static" IN_LIST kinds)
        add_library(huddle::static STATIC IMPORTED GLOBAL)
        set_target_properties(huddle::static PROPERTIES
            IMPORTED_LOCATION "${static_folder}/${HUDDLE_STATIC_FILE}"
            INTERFACE_INCLUDE_DIRECTORIES "${headers}"
            INTERFACE_LINK_LIBRARIES "${HUDDLE_SYSTEM_LIBRARIES}")
    endif()
    if("shared" IN_LIST kinds)
        add_library(huddle::shared SHARED IMPORTED GLOBAL)
        set_target_properties(huddle::shared PROPERTIES
            IMPORTED_LOCATION "${shared_folder}/${HUDDLE_SHARED_FILE}"
            INTERFACE_INCLUDE_DIRECTORIES "${headers}")
        if(WIN32)
            set_target_properties(huddle::shared PROPERTIES IMPORTED_IMPLIB "${import_folder}/${HUDDLE_IMPORT_FILE}")
        else()
            set_target_properties(huddle::shared PROPERTIES IMPORTED_SONAME "${HUDDLE_SONAME}")
        endif()
    endif()
    if(HUDDLE_SHARED AND NOT "shared" IN_LIST kinds)
        message(FATAL_ERROR "HUDDLE_SHARED is on, but this Huddle was installed without its shared library.")
    endif()
    add_library(huddle::huddle INTERFACE IMPORTED GLOBAL)
    if(HUDDLE_SHARED OR NOT "static" IN_LIST kinds)
        target_link_libraries(huddle::huddle INTERFACE huddle::shared)
    else()
        target_link_libraries(huddle::huddle INTERFACE huddle::static)
    endif()
endfunction()
