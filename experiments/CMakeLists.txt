find_package(ZLIB REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(CLI11 REQUIRED)
pkg_check_modules(blindfold_stb REQUIRED IMPORTED_TARGET stb)
set(text_libraries fmt::fmt nlohmann_json::nlohmann_json)

# The methods: tensors in, tensors out.
blindfold_layer(stats ALSO_IN_DOUBLE ABOVE autodiff)
blindfold_layer(fairness ALSO_IN_DOUBLE ABOVE nn stats)
blindfold_layer(images ALSO_IN_DOUBLE ABOVE fairness)
blindfold_layer(privacy ALSO_IN_DOUBLE ABOVE nn stats)

# Files.
blindfold_layer(data ABOVE fairness LINKS ZLIB::ZLIB ${text_libraries})
blindfold_layer(image_data ABOVE data images privacy LINKS PkgConfig::blindfold_stb)

# What a user sees.
blindfold_layer(report GLUE LINKS xtensor ${text_libraries})
blindfold_layer(cli GLUE ABOVE data report)
target_link_libraries(blindfold_cli PRIVATE CLI11::CLI11)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/include/cli/version.hpp
     CONTENT "#pragma once\n#define BLINDFOLD_VERSION \"${PROJECT_VERSION}\"\n")
blindfold_layer(commands GLUE ABOVE cli)
blindfold_layer(picture_commands GLUE ABOVE cli image_data)
blindfold_layer(pate_commands GLUE ABOVE commands image_data)

function(blindfold_program name layer)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE blindfold::${layer})
  blindfold_glue(${name})
  set_property(GLOBAL APPEND PROPERTY blindfold_programs ${name})
endfunction()

blindfold_program(discrimination commands)
blindfold_program(minimax commands)
blindfold_program(alfr commands)
blindfold_program(alfr_vs_lfr commands)
blindfold_program(divergence commands)
blindfold_program(anonymize picture_commands)
blindfold_program(pate pate_commands)

configure_file(data/download.sh ${PROJECT_BINARY_DIR}/bin/blindfold-data COPYONLY)
