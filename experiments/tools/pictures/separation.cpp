#include "tools/pictures/separation.hpp"

#include "methods/stats/scores.hpp"
#include "support/drawing/folders.hpp"
#include "tools/pictures/picture_set.hpp"

namespace anonymize {

using autodiff::Tensor;
using std::size_t;

Separation::Separation(const std::vector<double>& with_text, const std::vector<double>& clean) {
  Tensor scores = autodiff::zeros({with_text.size() + clean.size()}), s = scores;
  std::ranges::copy(clean, std::ranges::copy(with_text, scores.data()).out);
  std::fill_n(s.data(), with_text.size(), 1);
  auc = stats::auc(scores, s);
  clear = auc >= stats::clear_auc(with_text.size(), clean.size());
}

std::vector<double> measure_each(cli::Run& run, const std::vector<io::Path>& files,
                                 const std::function<double(const io::Picture&)>& measure) {
  const std::vector<io::Path> chosen = spread_over(files, 100);
  std::vector<double> values(chosen.size());
  const auto use = [&](size_t i, const io::Picture& picture) { values[i] = measure(picture); };
  for (const std::string& fault : photos::for_each_picture(run, chosen, use)) {
    if (!fault.empty()) io::fail("{}", fault);
  }
  return values;
}

}  // namespace anonymize
