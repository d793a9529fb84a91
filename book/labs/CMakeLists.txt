# What lab.sh needs to compile a student's file against the library: flags, and precompiled headers.
# Each grading then has its own folder, so a course can grade many students at once.
set(layers paper_fairness game stats nn autodiff)
list(TRANSFORM layers REPLACE ".+" "blindfold_\\0_double")
list(TRANSFORM layers REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE archives)
set(includes $<TARGET_PROPERTY:blindfold_paper_fairness_double,INTERFACE_INCLUDE_DIRECTORIES>)
set(macros $<TARGET_PROPERTY:blindfold_paper_fairness_double,INTERFACE_COMPILE_DEFINITIONS>)
set(out ${CMAKE_CURRENT_BINARY_DIR})

file(GENERATE OUTPUT ${out}/compiler CONTENT "${CMAKE_CXX_COMPILER}")
file(GENERATE OUTPUT ${out}/compile.flags CONTENT "-std=c++20 -pthread ${CMAKE_CXX_FLAGS} -Wno-error -D$<JOIN:${macros}, -D>
  -D_GLIBCXX_ASSERTIONS -I\"${CMAKE_CURRENT_SOURCE_DIR}\" -I\"$<JOIN:${includes},\" -I\">\"\n")
list(JOIN archives "\" \"" archives)
set(blas ${BLINDFOLD_OPENBLAS})
if(BLINDFOLD_LAPACKE)
  list(PREPEND blas ${BLINDFOLD_LAPACKE})
endif()
list(JOIN blas "\" \"" blas)
file(GENERATE OUTPUT ${out}/link.flags CONTENT "\"${archives}\" \"${blas}\"\n")

file(GLOB grader CONFIGURE_DEPENDS grader/*.hpp)
file(CONFIGURE OUTPUT ${out}/library.hpp CONTENT "#include \"grader/library.hpp\"\n")
add_custom_command(OUTPUT library.hpp.gch
                   COMMAND ${CMAKE_CXX_COMPILER} @compile.flags -x c++-header library.hpp -o library.hpp.gch
                   DEPENDS ${grader} ${layers} ${out}/compile.flags VERBATIM)
add_custom_target(lab_library DEPENDS library.hpp.gch)

if(BUILD_TESTING)
  add_custom_target(labs ALL)
  add_dependencies(labs lab_library)
  # Never built: it gives clang-tidy and editors the flags for the checks and solutions.
  file(GLOB checks CONFIGURE_DEPENDS checks/*.cpp)
  add_library(lab_checks OBJECT EXCLUDE_FROM_ALL ${checks})
  set_target_properties(lab_checks PROPERTIES UNITY_BUILD OFF)
  target_include_directories(lab_checks PRIVATE . solutions)
  target_link_libraries(lab_checks PRIVATE blindfold::paper_fairness_double)
endif()
