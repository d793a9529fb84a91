#include "sec6_open_problems/letters/experiment.hpp"

#include "beyond/text_audit/text_audit.hpp"
#include "datasets/faces/faces.hpp"
#include "datasets/faces/surnames.hpp"
#include "sec6_open_problems/letters/letters.hpp"
#include "sec6_open_problems/letters/report.hpp"
#include "support/cli/threads.hpp"

namespace letters {

using namespace images;
using std::size_t;

void experiment(cli::Run& run, const Options& options) {
  // Every face gets a name, and the last tenth are for the test. Only those keep their clean twins,
  // for scoring.
  const photos::Font font;
  const Rng rng = run.rng();
  const Pictures stencils = surname_stencils(font);
  photos::Faces faces = photos::load_faces(run, options.dataset, "");
  const auto held_out = faces.pictures.end() - faces.pictures.size() / 10;
  const Marked train =
      with_names({faces.pictures.begin(), held_out}, stencils, rng.stream("names"));
  const Pictures twins(held_out, faces.pictures.end());
  const Marked test = with_names(twins, stencils, rng.stream("test names"));
  run.report.describe_data(faces.name, faces.generated, faces.pictures.size(),
                           {{"features", face_height * face_width}});
  faces.pictures.clear();  // Training cannot see what is gone.

  Named named{train.pictures, {}};
  const std::vector<std::string> names = photos::surnames();
  for (const size_t name : train.names) named.names.push_back(names[name]);

  // The networks and their losses are in letters.cpp. S is the set of letters in a picture's name,
  // and the adversary first learns to read it with nobody against it.
  cli::Progress progress = run.progress("training", options.adversary_steps + 4 * options.steps);
  const Tick tick = progress.ticker();
  const LetterAdversary adversary =
      train_adversary(named, options.adversary_steps, rng.stream("adversary"), tick);

  // The paper's proposal: an autoencoder, free to change any pixel, plays against that adversary.
  const Blurrer blurrer = train_blurrer(named, adversary, options.steps, rng.stream("paper"), tick);
  // Ours, `strong`: a gate learns where to cover the picture. That place is erased and painted in.
  const GatedInpainter inpainter =
      train_gated_inpainter(named, adversary, options.steps, rng, tick);

  // A fresh reader learns from each one's outputs, and tries to name the test pictures.
  const Remover untouched = [](const Tensor& x) { return x; };
  const Remover blur = [&](const Tensor& x) { return nn::evaluate(blurrer, x); };
  const std::array<Remover, 3> removers{untouched, blur, inpainter};
  std::vector<Outcome> outcomes{{"untouched"}, {"paper"}, {"strong"}};
  cli::in_parallel_backwards(outcomes.size(), run.threads, [&](size_t i) {
    const Marked seen{censored(removers[i], train.pictures), train.names, train.boxes};
    const Marked shown{censored(removers[i], test.pictures), test.names, test.boxes};
    outcomes[i].test = shown.pictures;
    outcomes[i].reader_accuracy =
        read_names(seen, shown, names.size(), options.audit_steps, rng.stream("reader"));
    outcomes[i].mse = mse(shown.pictures, twins);
  });

  report_outcomes(run.report, outcomes, names.size(), font);
}

}  // namespace letters
