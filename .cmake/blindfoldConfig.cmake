# Gives blindfold::autodiff and blindfold::nn, and the same in double as autodiff_double and nn_double.
include(CMakeFindDependencyMacro)
find_dependency(xtensor)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/openblas.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/blindfoldTargets.cmake)
