# Gives blindfold::openblas and blindfold::lapacke. Debian and conda-forge describe OpenBLAS to
# pkg-config. Fedora does not, and keeps its headers in include/openblas/.
find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(blindfold_openblas QUIET openblas)
endif()
find_path(BLINDFOLD_OPENBLAS_HEADERS openblas_config.h HINTS ${blindfold_openblas_INCLUDE_DIRS}
          PATH_SUFFIXES openblas REQUIRED)
find_library(BLINDFOLD_OPENBLAS openblas HINTS ${blindfold_openblas_LIBRARY_DIRS} REQUIRED)
if(NOT TARGET blindfold::openblas)
  add_library(blindfold::openblas INTERFACE IMPORTED GLOBAL)
  target_include_directories(blindfold::openblas INTERFACE ${BLINDFOLD_OPENBLAS_HEADERS})
  target_link_libraries(blindfold::openblas INTERFACE ${BLINDFOLD_OPENBLAS})
endif()

# Debian builds LAPACKE apart; others put it inside OpenBLAS. Only methods/stats needs it.
find_library(BLINDFOLD_LAPACKE lapacke HINTS ${blindfold_openblas_LIBRARY_DIRS})
if(NOT TARGET blindfold::lapacke)
  add_library(blindfold::lapacke INTERFACE IMPORTED GLOBAL)
  if(BLINDFOLD_LAPACKE)
    target_link_libraries(blindfold::lapacke INTERFACE ${BLINDFOLD_LAPACKE})
  endif()
endif()
