# Someone else's project. It finds an installed Blindfold, or fetches one if given BLINDFOLD_URL.
cmake_minimum_required(VERSION 3.22)
project(consumer CXX)

if(BLINDFOLD_URL)
  include(FetchContent)
  FetchContent_Declare(blindfold GIT_REPOSITORY ${BLINDFOLD_URL} GIT_TAG ${BLINDFOLD_TAG})
  FetchContent_MakeAvailable(blindfold)
else()
  find_package(blindfold 0.1 REQUIRED)
endif()

set(examples ../../../book/code)
add_executable(consumer ${examples}/ten_lines.cpp)
target_link_libraries(consumer PRIVATE blindfold::autodiff blindfold::nn)

add_executable(own_encoder ${examples}/own_encoder.cpp)
target_link_libraries(own_encoder PRIVATE blindfold::fairness)
add_executable(own_teachers ${examples}/own_teachers.cpp)
target_link_libraries(own_teachers PRIVATE blindfold::privacy)
add_executable(own_network ${examples}/own_network.cpp)
target_link_libraries(own_network PRIVATE blindfold::privacy)

# The documented headers and targets, in both precisions.
foreach(suffix "" _double)
  add_executable(client${suffix} ../../released/client.cpp)
  target_link_libraries(client${suffix} PRIVATE blindfold::autodiff${suffix} blindfold::nn${suffix})
endforeach()

# As a Python extension would use it.
add_library(consumer_module MODULE ${examples}/ten_lines.cpp)
target_link_libraries(consumer_module PRIVATE blindfold::nn)
