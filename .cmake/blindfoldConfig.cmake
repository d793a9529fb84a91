# Gives blindfold::autodiff and blindfold::nn, and the same in double as autodiff_double and nn_double.
include(CMakeFindDependencyMacro)
find_dependency(xtensor)
find_dependency(Threads)
find_dependency(PkgConfig)
pkg_check_modules(blindfold_openblas REQUIRED IMPORTED_TARGET openblas)
include(${CMAKE_CURRENT_LIST_DIR}/blindfoldTargets.cmake)
