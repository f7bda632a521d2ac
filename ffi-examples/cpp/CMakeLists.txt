cmake_minimum_required(VERSION 3.21)
project(set_play C CXX)

# Huddle comes from an SDK on CMAKE_PREFIX_PATH, or is built from the git repository at HUDDLE_GIT_URL.
if(HUDDLE_GIT_URL)
    include(FetchContent)
    FetchContent_Declare(huddle GIT_REPOSITORY "${HUDDLE_GIT_URL}" GIT_TAG main)
    FetchContent_MakeAvailable(huddle)
else()
    find_package(huddle REQUIRED)
endif()

add_executable(set_play set_play.cpp pitch.cpp)
target_compile_features(set_play PRIVATE cxx_std_17)
target_link_libraries(set_play PRIVATE huddle::huddle)
