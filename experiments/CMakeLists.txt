find_package(ZLIB REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(CLI11 REQUIRED)
pkg_check_modules(blindfold_stb REQUIRED IMPORTED_TARGET stb)

# The methods: tensors in, tensors out.
blindfold_layer(stats stats ALSO_IN_DOUBLE ABOVE autodiff)
blindfold_layer(fairness fairness ALSO_IN_DOUBLE ABOVE nn stats)

# What stands between the methods and a user.
blindfold_layer(data data ABOVE fairness
                LINKS ZLIB::ZLIB fmt::fmt nlohmann_json::nlohmann_json PkgConfig::blindfold_stb)
blindfold_layer(report report LINKS xtensor PkgConfig::blindfold_openblas fmt::fmt nlohmann_json::nlohmann_json)
blindfold_layer(cli cli ABOVE data report)
target_link_libraries(blindfold_cli PRIVATE CLI11::CLI11)
file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/include/cli/version.hpp
     CONTENT "#pragma once\n#define BLINDFOLD_VERSION \"${PROJECT_VERSION}\"\n")
blindfold_layer(commands commands ABOVE cli)

set(programs alfr alfr_vs_lfr)
foreach(program ${programs})
  add_executable(${program} ${program}.cpp)
  target_link_libraries(${program} PRIVATE blindfold::commands)
  blindfold_precompile(${program} files)
endforeach()
set(blindfold_programs ${programs} PARENT_SCOPE)
