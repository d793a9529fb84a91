# Gives blindfold::autodiff, nn, fairness and privacy, and in double autodiff_double and nn_double.
include(CMakeFindDependencyMacro)
find_dependency(xtensor)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/openblas.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/blindfoldTargets.cmake)
