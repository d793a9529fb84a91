// The paper's two tables, and a generated stand-in for machines that have neither.
#pragma once

#include "support/encoding/dataset.hpp"

namespace tables {

// 45,222 × 102. Y is an income above $50K; S is female.
Dataset load_adult(const io::Path& data_folder);
// 101,766 × 235. Y is any readmission; S is Caucasian.
Dataset load_diabetes(const io::Path& data_folder);
// Census-like, and always the same. Men are paid more, and other columns give their sex away.
Dataset generated_census();
std::string census_csv(std::size_t rows);  // Its text.

// `name` is adult, diabetes or generated. With no name: Adult if it is there, else the stand-in.
Dataset load_named_table(const std::string& name, const io::Path& data_folder);

// The number of features in one of these, before any bins.
std::size_t plain_width(const Dataset& dataset);

// Takes one more column out of X, so that no encoder sees it, and makes `second_y` of it.
void withhold_second_label(Dataset& dataset);

}  // namespace tables
