# Compiler settings, and the two functions that make folders into libraries.

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-psabi -fno-math-errno -fopenmp-simd)
if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  # A loop that Clang declines to vectorise is still right.
  add_compile_options(-Wno-pass-failed)
  if(CMAKE_CXX_COMPILER_VERSION MATCHES "^19\\." AND xtensor_VERSION VERSION_LESS 0.26)
    # Clang 19 finds two of this xtensor's templates ambiguous, unless it keeps to the older rule.
    add_compile_options(-fno-relaxed-template-template-args -Wno-deprecated-no-relaxed-template-template-args)
  endif()
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # At -O3, GCC 12 raises these falsely inside std::string and std::optional (its bugs 105329, 80635).
  add_compile_options(-Wno-restrict -Wno-stringop-overflow -Wno-maybe-uninitialized)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13
   AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  # -O2 implies these and -O1 does not, which would stop them from sharing a precompiled header.
  set(blindfold_as_at_o2 -munroll-only-small-loops -mvzeroupper)
endif()
if(BLINDFOLD_WERROR)
  add_compile_options(-Werror)
endif()
if(BLINDFOLD_NATIVE)
  add_compile_options(-march=native)
  if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
    # On Intel's processors, compilers would otherwise leave half of each vector empty.
    add_compile_options(-mprefer-vector-width=512)
  endif()
endif()
if(BLINDFOLD_SANITIZE)
  add_compile_options(-fsanitize=${BLINDFOLD_SANITIZE} -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS
                      -DBLINDFOLD_SANITIZED)
  add_link_options(-fsanitize=${BLINDFOLD_SANITIZE})
endif()
if(BLINDFOLD_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

# Parsing xtensor is most of the time that a small file takes to compile, so it is done once for
# each group of targets with the same flags.
function(blindfold_precompile target group)
  if(CMAKE_DISABLE_PRECOMPILE_HEADERS)
    return()
  endif()
  get_property(first GLOBAL PROPERTY blindfold_precompiled_${group})
  if(first)
    target_precompile_headers(${target} REUSE_FROM ${first})
  else()
    set_property(GLOBAL PROPERTY blindfold_precompiled_${group} ${target})
    set(headers "#if __has_include(<xtensor/containers/xarray.hpp>)\n"
                "#include <xtensor/containers/xarray.hpp>\n#else\n#include <xtensor/xarray.hpp>\n#endif\n")
    foreach(header deque functional optional unordered_map ${ARGN})
      list(APPEND headers "#include <${header}>\n")
    endforeach()
    string(JOIN "" headers ${headers})
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/precompiled/${group}.hpp CONTENT "${headers}")
    target_precompile_headers(${target} PRIVATE ${PROJECT_BINARY_DIR}/precompiled/${group}.hpp)
  endif()
endfunction()

set(blindfold_usual_headers chrono filesystem future mutex fmt/format.h nlohmann/json.hpp)

# Flags and reports take no time to run, and most of the time to optimise.
function(blindfold_glue target)
  target_compile_options(${target} PRIVATE "$<$<CONFIG:Release>:-O1;${blindfold_as_at_o2}>")
  blindfold_precompile(${target} experiments ${blindfold_usual_headers})
endfunction()

# A static library of these folders. It sees its own headers through links in build/include/NAME,
# and those of what it LINKS, so a header from anywhere else fails to compile.
function(blindfold_target name folders)
  set(includes ${PROJECT_BINARY_DIR}/include/${name})
  add_library(blindfold_${name} STATIC)
  add_library(blindfold::${name} ALIAS blindfold_${name})
  foreach(folder ${folders})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/*.cpp)
    target_sources(blindfold_${name} PRIVATE ${sources})
    cmake_path(GET folder PARENT_PATH parent)
    file(MAKE_DIRECTORY ${includes}/${parent})
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${folder} ${includes}/${folder} SYMBOLIC)
  endforeach()
  set_target_properties(blindfold_${name} PROPERTIES EXPORT_NAME ${name})
  target_compile_features(blindfold_${name} PUBLIC cxx_std_20)
  target_include_directories(blindfold_${name} PUBLIC $<BUILD_INTERFACE:${includes}>
                             $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/blindfold>)
endfunction()

# blindfold_library(NAME FOLDERS folders... [ABOVE libraries...] [LINKS others...])
#
# Mathematics: fully optimised in float, and again as NAME_double for exact tests.
function(blindfold_library name)
  cmake_parse_arguments(arg "" "" "FOLDERS;ABOVE;LINKS" ${ARGN})
  foreach(suffix "" _double)
    set(target blindfold_${name}${suffix})
    blindfold_target(${name}${suffix} "${arg_FOLDERS}")
    list(TRANSFORM arg_ABOVE REPLACE ".+" "blindfold_\\0${suffix}" OUTPUT_VARIABLE below)
    target_link_libraries(${target} PUBLIC ${arg_LINKS} ${below})
    # Others may link these into a shared library. The option keeps calls within a file inlined.
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  endforeach()
  blindfold_precompile(blindfold_${name} float)

  target_compile_definitions(blindfold_${name}_double PUBLIC BLINDFOLD_DOUBLE)
  target_compile_options(blindfold_${name}_double PRIVATE $<$<CONFIG:Release>:-O1>)
  set_target_properties(blindfold_${name}_double PROPERTIES EXCLUDE_FROM_ALL ON UNITY_BUILD ON
                        UNITY_BUILD_BATCH_SIZE 0)
  blindfold_precompile(blindfold_${name}_double double)
endfunction()

# blindfold_layer(NAME FOLDERS folders... [ABOVE layers...] [LINKS others...] [GLUE])
#
# A part of the programs. GLUE is for one that has no loop worth optimising.
function(blindfold_layer name)
  cmake_parse_arguments(arg "GLUE" "" "FOLDERS;ABOVE;LINKS" ${ARGN})
  blindfold_target(${name} "${arg_FOLDERS}")
  list(TRANSFORM arg_ABOVE PREPEND blindfold_)
  target_link_libraries(blindfold_${name} PUBLIC ${arg_LINKS} ${arg_ABOVE})
  if(arg_GLUE)
    blindfold_glue(blindfold_${name})
  else()
    target_compile_options(blindfold_${name} PRIVATE $<$<CONFIG:Release>:-O2>)
    blindfold_precompile(blindfold_${name} experiments ${blindfold_usual_headers})
  endif()
endfunction()
