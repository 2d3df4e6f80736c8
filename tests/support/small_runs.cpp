#include "tests/support/small_runs.h"

#include "engine/core/random.h"
#include "tests/support/testing.h"

namespace espalier::test {
namespace {

bool isPpo(const Recipe& recipe) {
    return recipe.trainer == "ppo" || recipe.trainer == "selfplay";
}

std::string writeTable(const Path& file) {
    const RandomStream random(1, "table");
    std::string text = "width,colour,height,area,size\n";
    for (int row = 0; row < 90; ++row) {
        const double width = 10 * random.uniform(row, 0);
        const double height = 10 * random.uniform(row, 1);
        text += exactNumber(width) + (row % 3 == 0 ? ",red," : ",blue,") +
                (row % 11 == 0 ? "" : exactNumber(height)) + "," + exactNumber(width * height) +
                (width * height > 20 ? ",large\n" : ",small\n");
    }
    writeFile(file, text);
    return "data.target=size data.path=" + file.string();
}

/// 70 pictures of 9 × 7, in three classes.
std::string writePictures(const Path& folder) {
    using namespace std::string_literals;
    std::string pictures = "\0\0\x08\x03\0\0\0\x46\0\0\0\x09\0\0\0\x07"s;
    std::string labels = "\0\0\x08\x01\0\0\0\x46"s;
    for (int picture = 0; picture < 70; ++picture) {
        labels += static_cast<char>(picture % 3);
        for (int pixel = 0; pixel < 63; ++pixel) {
            pictures += static_cast<char>(
                static_cast<int>(RandomStream(1, "pixels").uniform(picture, pixel) * 80) * (1 + picture % 3));
        }
    }
    std::filesystem::create_directories(folder);
    writeFile(folder / "train-images-idx3-ubyte", pictures);
    writeFile(folder / "train-labels-idx1-ubyte", labels);
    return "model.channels=2,3 data.path=" + folder.string();
}

} // namespace

std::vector<Recipe> ppoRecipes() {
    std::vector<Recipe> recipes = builtinRecipes();
    std::erase_if(recipes, std::not_fn(isPpo));
    return recipes;
}

std::string shrunk(const Recipe& recipe, const Path& folder) {
    const std::string& trainer = recipe.trainer;
    std::string own;
    if (isPpo(recipe)) {
        own = "env.count=4 ppo.rollout_steps=32 ppo.epochs=2 ppo.minibatches=2 ";
        own += trainer == "selfplay" ? "selfplay.pool_size=3 selfplay.refresh_steps=200 eval.episodes=6" : "";
        own += recipe.settings.contains("model.channels") ? " model.channels=2" : "";
        own += recipe.settings.contains("model.memory") ? " model.memory_units=10" : "";
    } else if (trainer == "dreamer") {
        // With the usual epsilon, LaProp would blow the rounding of a vanishing gradient up into a whole
        // step.
        return "env.count=4 train.every_steps=8 train.batch_size=4 train.sequence_steps=5 "
               "replay.latent_every=2 "
               "replay.warmup_steps=32 replay.capacity=202 dreamer.horizon=2 model.units=10 model.layers=1 "
               "model.recurrent_units=16 model.latents=2 model.classes=3 model.channels=8 model.bins=21 "
               "optimizer.epsilon=1e-3 eval.episodes=2 ";
    } else if (trainer == "supervised") {
        own = "train.batch_size=4 " + (recipe.settings.contains("data.path")
                                           ? writePictures(folder / "idx")
                                           : writeTable(folder / "table.csv"));
    } else if (trainer.starts_with("bc")) {
        own = "data.record_steps=300 train.batch_size=9";
    } else {
        own = "env.count=4 train.every_steps=4 train.updates=1 train.batch_size=9 replay.warmup_steps=64 "
              "replay.capacity=202 ";
        own += trainer != "sac" ? "dqn.target_every=5 explore.steps=300 model.channels=2" : "";
    }
    return own + " model.hidden=16 optimizer.warmup_steps=0 ";
}

} // namespace espalier::test
