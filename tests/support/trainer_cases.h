#pragma once

#include "engine/core/recipe.h"

#include <QTest>

namespace espalier::test {

/// The columns `recipe` and `settings`, with a row for each trainer beside PPO and for its variants.
inline void addTrainerCases() {
    QTest::addColumn<QString>("recipe");
    QTest::addColumn<QString>("settings");
    const auto add = [](const char* recipe, const char* settings) {
        QTest::addRow("%s %s", recipe, settings)
            << recipe << QString("eval.every_steps=300 ") + settings + " ";
    };
    for (const Recipe& recipe : builtinRecipes()) {
        if (recipe.trainer != "ppo" && recipe.trainer != "selfplay") {
            add(recipe.name.c_str(), "");
        }
    }
    add("dqn-cartpole", "dqn.double=no dqn.dueling=yes dqn.n_step=1 replay.prioritized=yes");
    add("dqn-cartpole", "act.lag=3 train.batch_size=131 optimizer.freeze=q.0");
    add("c51-cartpole", "dqn.dueling=yes replay.prioritized=yes c51.atoms=7");
    add("sac-pendulum", "act.lag=1 replay.prioritized=yes train.batch_size=131");
    add("table-mlp", "data.target=area model.dropout=0 optimizer.kind=sgd optimizer.max_grad_norm=1");
    add("fashion-cnn", "model.dropout=0");
    add("dreamer-breakout", "act.lag=2 optimizer.freeze=world.encoder replay.latent_every=1");
}

} // namespace espalier::test
