cmake_minimum_required(VERSION 3.21)
project(duel C)

# Huddle comes from an SDK on CMAKE_PREFIX_PATH, or is built from the checkout at HUDDLE_CHECKOUT.
if(HUDDLE_CHECKOUT)
    add_subdirectory("${HUDDLE_CHECKOUT}" huddle)
else()
    find_package(huddle REQUIRED)
endif()

add_executable(duel duel.c)
target_link_libraries(duel PRIVATE huddle::huddle)
