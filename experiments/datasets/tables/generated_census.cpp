// The stand-in for Adult. Its coefficients are invented: they make pay depend on skill and on sex,
// and let occupation, household and hours give the sex away.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "datasets/tables/named_tables.hpp"

namespace tables {

std::string census_csv(std::size_t rows) {
  nn::Rng rng = nn::Rng{0}.stream("census");
  std::string text = "age,education,occupation,household,gain,hours-per-week,sex,income\n";
  for (std::size_t row = 0; row < rows; ++row) {
    const int male = rng.uniform() < 0.6;
    const double skill = rng.normal();
    const int age = rng.uniform(18, 70);
    const int education = std::clamp(11 + 2 * skill + rng.normal(), 4.0, 18.0);
    const int occupation = std::clamp(2.5 + 1.6 * male + 1.2 * rng.normal(), 0.0, 6.0);
    const bool married = rng.uniform() < 0.55;
    const char* household = !married ? "single" : male ? "husband" : "wife";
    const int gain = rng.uniform() < 0.08 ? 3000 * std::exp(0.5 * skill + 0.5 * rng.normal()) : 0;
    const int hours = std::clamp(36 + 5 * male + 2 * skill + 7 * rng.normal(), 5.0, 80.0);
    const double earnings = 1.4 * skill + 0.03 * (age - 44) + 0.04 * (hours - 40) + 0.7 * married +
                            (gain > 3000) + 1.4 * male + 0.6 * rng.normal();
    text += fmt::format("{},{},job-{},{},{},{},{},{}\n", age, education, occupation, household,
                        gain, hours, male ? "male" : "female", earnings > 2 ? "high" : "low");
  }
  return text;
}

}  // namespace tables
