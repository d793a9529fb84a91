find_package(Catch2 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_library(test_main STATIC harness/main.cpp)
target_link_libraries(test_main PUBLIC Catch2::Catch2)
target_compile_features(test_main PUBLIC cxx_std_20)
target_compile_options(test_main PRIVATE -O0)

function(blindfold_tests name)
  cmake_parse_arguments(arg "ON_REQUEST" "" "FILES;LINKS" ${ARGN})
  add_executable(${name} ${arg_FILES})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_include_directories(${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_compile_definitions(${name} PRIVATE BLINDFOLD_TESTS="${CMAKE_CURRENT_SOURCE_DIR}")
  target_compile_options(${name} PRIVATE -O0)
  # Files that are compiled together instantiate xtensor's and Catch2's templates only once.
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_link_libraries(${name} PRIVATE test_main nlohmann_json::nlohmann_json ${arg_LINKS})
  if(arg_ON_REQUEST)
    set_target_properties(${name} PROPERTIES EXCLUDE_FROM_ALL ON)
    return()
  endif()
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES LABELS unit ENVIRONMENT OPENBLAS_NUM_THREADS=1)
endfunction()

# Gradients and equations, in double.
blindfold_tests(exact_tests
  FILES autodiff/tape_test.cpp autodiff/ops_test.cpp autodiff/kernels_test.cpp
        autodiff/gradcheck_test.cpp nn/nn_test.cpp
        methods/stats/stats_test.cpp methods/fairness/metrics_test.cpp methods/fairness/alfr_test.cpp
        methods/fairness/h_divergence_test.cpp methods/images/images_test.cpp
        beyond/detector_test.cpp beyond/dpsgd_test.cpp beyond/thresholds_test.cpp
        methods/game/alternation_test.cpp methods/privacy/accountant_test.cpp
        methods/privacy/noise_test.cpp
  LINKS blindfold::fairness_double blindfold::images_double blindfold::privacy_double
        blindfold::generated_double)

# The exercises' answers, and the numbers that the lessons work out.
file(GLOB worked CONFIGURE_DEPENDS book/*_test.cpp)
blindfold_tests(solutions FILES ../book/code/solutions.cpp ${worked}
  LINKS blindfold::fairness_double blindfold::images_double blindfold::privacy_double
        blindfold::generated_double)

# Everything else, in float as the programs run it.
file(GLOB_RECURSE plumbing CONFIGURE_DEPENDS support/*.cpp datasets/*.cpp tools/*.cpp sec*/*.cpp)
set(core autodiff/allocator_test.cpp autodiff/kernels_test.cpp autodiff/slips_test.cpp
    autodiff/gradcheck_test.cpp nn/checkpoint_test.cpp nn/optim_test.cpp)
blindfold_tests(unit_tests
  FILES ${core} methods/fairness/training_test.cpp beyond/certificate_test.cpp
        methods/privacy/pate_test.cpp
        real_data/real_files_test.cpp ${plumbing}
  LINKS blindfold::pictures blindfold::private blindfold::digits blindfold::sec3 blindfold::sec4.5
        blindfold::sec5.2 blindfold::sec6)

# Of those, the ones that need only autodiff and nn. .ci/toolchains builds and runs them.
blindfold_tests(core_tests ON_REQUEST FILES ${core} LINKS blindfold::nn)

# A test that is a program of its own, on the installed libraries alone.
function(blindfold_client name source library)
  add_executable(${name} ${source})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${name} PRIVATE ${library})
  target_compile_options(${name} PRIVATE -O0)
endfunction()

blindfold_client(released_client released/client.cpp blindfold::nn)
add_test(NAME released_client COMMAND released_client)
blindfold_client(resume nn/resume.cpp blindfold::nn)
blindfold_client(in_float autodiff/float_against_double.cpp blindfold::nn)
blindfold_client(in_double autodiff/float_against_double.cpp blindfold::nn_double)
add_test(NAME float_against_double COMMAND sh -c "\"$0\" | \"$1\"" $<TARGET_FILE:in_double> $<TARGET_FILE:in_float>)

add_test(NAME learning_tests COMMAND unit_tests [slow])
foreach(kind data samples thorough)
  string(TOUPPER BLINDFOLD_${kind} variable)
  add_test(NAME ${kind}_tests
           COMMAND sh -c "test -n \"$${variable}\" || exit 77; exec \"$0\" '[${kind}]'" $<TARGET_FILE:unit_tests>)
endforeach()
set_tests_properties(learning_tests data_tests samples_tests thorough_tests
                     PROPERTIES SKIP_RETURN_CODE 77 ENVIRONMENT OPENBLAS_NUM_THREADS=1)

# The programs and the book's tools, as their users meet them.
find_program(PYTEST NAMES pytest-3 pytest REQUIRED)
file(GLOB scripts CONFIGURE_DEPENDS nn/test_*.py programs/test_*.py book/test_*.py released/test_*.py)
set(for_python BLINDFOLD_BIN=${PROJECT_BINARY_DIR}/bin PYTHONDONTWRITEBYTECODE=1
    PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/programs)
foreach(script ${scripts} ${CMAKE_CURRENT_SOURCE_DIR}/book/browser)
  cmake_path(GET script STEM name)
  set(only "")
  if(name STREQUAL browser)
    set(only CONFIGURATIONS browser) # It needs two browsers: ./run test -C browser -R browser
  endif()
  add_test(NAME ${name} ${only}
           COMMAND ${PYTEST} -q -rs -p no:cacheprovider --rootdir ${CMAKE_CURRENT_SOURCE_DIR} ${script})
  set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "\n[0-9]+ skipped in"
                       ENVIRONMENT "${for_python}")
endforeach()

# The longest start first, so that both cores end together.
set_tests_properties(test_labs browser PROPERTIES COST 200)
set_tests_properties(test_experiments learning_tests thorough_tests test_book test_options test_exports
                     test_pictures PROPERTIES COST 60)

add_subdirectory(fuzz)
