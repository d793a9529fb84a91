find_package(PkgConfig REQUIRED)
find_package(ZLIB REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(CLI11 REQUIRED)
find_package(Fontconfig REQUIRED)
find_package(Freetype REQUIRED)
find_package(Iconv REQUIRED)
find_path(BLINDFOLD_BOOST boost/math/distributions/students_t.hpp REQUIRED)
# Debian builds LAPACKE apart; others put it inside OpenBLAS.
pkg_check_modules(blindfold_lapacke QUIET IMPORTED_TARGET lapacke)
pkg_check_modules(blindfold_unicode REQUIRED libutf8proc)
pkg_check_modules(blindfold_pictures REQUIRED IMPORTED_TARGET libexif libpng)
include(../.cmake/stb.cmake)

# The methods: tensors in, tensors out.
include_directories(SYSTEM ${BLINDFOLD_BOOST})
blindfold_layer(methods/stats ALSO_IN_DOUBLE ABOVE autodiff
                LINKS $<TARGET_NAME_IF_EXISTS:PkgConfig::blindfold_lapacke>)
blindfold_layer(methods/game ALSO_IN_DOUBLE ABOVE nn)
blindfold_layer(methods/fairness ALSO_IN_DOUBLE WHOLE ABOVE game stats)
blindfold_layer(methods/images ALSO_IN_DOUBLE ABOVE game stats)
blindfold_layer(methods/privacy ALSO_IN_DOUBLE ABOVE nn stats)

# What any program needs. It knows no method.
blindfold_layer(support/io WHOLE ABOVE nn
                LINKS ZLIB::ZLIB OpenSSL::Crypto fmt::fmt nlohmann_json::nlohmann_json)
# Not its flags: Debian's define a macro, which would spoil the precompiled header for the others.
target_include_directories(blindfold_io SYSTEM PRIVATE ${blindfold_unicode_INCLUDE_DIRS})
target_link_libraries(blindfold_io PRIVATE ${blindfold_unicode_LINK_LIBRARIES} Iconv::Iconv)
blindfold_layer(support/csv WHOLE ABOVE io)
blindfold_layer(support/picture WHOLE ABOVE io LINKS PkgConfig::blindfold_pictures blindfold_stb)
blindfold_layer(support/report WHOLE GLUE ABOVE io)
blindfold_layer(support/cli WHOLE GLUE ABOVE report)
target_link_libraries(blindfold_cli PRIVATE CLI11::CLI11)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/include/cli/version.hpp
     CONTENT "#pragma once\n#define BLINDFOLD_VERSION \"${PROJECT_VERSION}\"\n")

blindfold_layer(tables WHOLE ABOVE fairness csv cli)
blindfold_layer(photos WHOLE GLUE ABOVE images picture cli LINKS Fontconfig::Fontconfig Freetype::Freetype)

blindfold_program(discrimination sec3_discrimination ABOVE tables)
blindfold_program(minimax sec4.1_minimax ABOVE fairness cli HOT toy)
blindfold_program(alfr sec4.5_alfr WHOLE ABOVE tables)
blindfold_program(alfr_vs_lfr sec5.1_alfr_vs_lfr ABOVE tables)
blindfold_program(anonymize sec5.2_anonymize WHOLE ABOVE photos csv)
blindfold_program(attribute sec6_open_problems/attribute ABOVE fairness photos HOT attribute)
blindfold_program(letters sec6_open_problems/letters ABOVE photos HOT letters)
blindfold_program(divergence secA_divergence ABOVE tables)
blindfold_program(pate tutorial_pate WHOLE ABOVE privacy picture tables)

configure_file(support/io/download.sh ${PROJECT_BINARY_DIR}/bin/blindfold-data COPYONLY)
