#include "sec5.2_anonymize/experiment.hpp"

#include "datasets/faces/faces.hpp"
#include "datasets/faces/surnames.hpp"
#include "nn/losses.hpp"
#include "sec5.2_anonymize/figure4.hpp"

namespace anonymize {

using namespace images;

Outcome experiment(cli::Run& run, const Options& options) {
  const Rng rng = run.rng();

  // Section 5.2.1. Half of the training faces get a surname, so S says whether a picture has text.
  // Only held-out faces come in pairs, with and without their name: 200 to validate and 49 to test.
  // They are gray and 100 × 80, like the paper's, but from another collection or drawn.
  const photos::Font font(options.font);
  const photos::Faces faces = photos::load_faces(run, options.dataset, options.folder);
  const Corpus corpus = make_corpus(faces.pictures, surname_stencils(font), rng.stream("names"));
  const Pictures& with_text = corpus.train_marked.pictures;
  run.report.describe_data(faces.name, faces.generated, faces.pictures.size(),
                           {{"features", face_height * face_width}});

  // Section 5.2.2. First a classifier of 200 hidden units learns which 5 × 5 patches hold text,
  // from nothing but S (methods/images/patches.cpp). It is then frozen, and flags the patches above
  // 0.7.
  cli::Progress progress =
      run.progress("the paper's model", options.classifier_steps + options.steps);
  const PatchClassifier classifier =
      train_patch_classifier(with_text, corpus.train_clean, options.classifier_steps,
                             rng.stream("classifier"), progress.ticker());
  // Both piles of pictures, and for each picture the `cells` of its flagged patches.
  const Unpaired unpaired(with_text, corpus.train_clean, classifier);

  // The actor is an autoencoder of 25, 2,000 and 25 units. `repaint` sends each flagged patch
  // through it, and copies the others (methods/images/autoencoders.cpp). The adversary is a
  // convolutional network that sees the whole picture and gives a logit (adversary.cpp).
  PatchAutoencoder autoencoder(rng.stream("patch weights"));
  const Painter repaint(autoencoder);
  Adversary adversary(rng.stream("paper").stream("adversary"));

  // Section 4.6: equation 9 with no Y, where R is the picture itself and is its own reconstruction.
  constexpr Real alpha = 1, beta = 10;
  Rng batches = rng.stream("paper").stream("batches");
  const NextLoss next_loss = [&](Tape& tape, Player) -> Loss {
    const Batch batch = draw_batch(unpaired, 8, batches);  // The paper gives no batch size.
    const Var R = repaint(tape, batch.x, batch.cells);
    // Per pixel. Summed over 8,000 of them, as equation 7 has it, C outweighs D and the text stays.
    const Var C = Real{1} / (face_height * face_width) * nn::squared_error(R, batch.x);
    const Var D = -nn::log_loss(adversary(R), batch.s);  // Equation 5.
    return {alpha * C + beta * D};
  };

  // The whole model on one picture, with no tape and no gradient.
  const Remover remove = [&](const Tensor& x) { return repaint(x, classifier.flag(x)); };

  // Algorithm 1 (methods/game/alternation.cpp). The paper's validation pairs choose its
  // hyperparameters. Ours choose the checkpoint that is kept.
  Alternation game{.theta = autoencoder.parameters(), .phi = adversary.parameters()};
  game.adversary.rate = 3e-4;  // Our choice: below the actor's, so that it does not win outright.
  BestWeights best(game.theta);
  for (std::size_t step = 1; step <= options.steps; ++step) {
    game.step(next_loss);
    if (step % validate_every == 0 || step == options.steps) {
      const Pictures outputs = censored(remove, corpus.validation.marked.pictures);
      best.consider({step, mse(outputs, corpus.validation.clean)});
    }
    progress.advance();
  }
  best.restore();

  // Section 5.2.3. The mean squared error against the test pairs' clean faces, and Figure 4.
  const Errors test = errors(remove, corpus.test);
  const Pictures& inputs = corpus.test.marked.pictures;
  add_figure_4(run.report, inputs, censored(remove, inputs), font);
  return {font, faces.bad_files, corpus, classifier, unpaired, autoencoder, best.curve(), test};
}

}  // namespace anonymize
