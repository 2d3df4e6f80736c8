#pragma once

#include "app/desktop/backend/engine_client.h"

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

class QLineEdit;
class QPushButton;
class QSlider;

namespace espalier {

class EpisodeView;
class MenuButton;

/// Plays an episode from the selected checkpoint, and beside it one from another, both from the same start.
class EpisodePlayer : public QWidget {
    Q_OBJECT

public:
    explicit EpisodePlayer(EngineClient& engine);

    void present(const WorkspaceView& view);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    struct Pick {
        RunId run;
        CheckpointId checkpoint;
        QString name;
        Tint colour = {};
    };

    struct Side {
        MenuButton* choice = nullptr;
        EpisodeView* stage = nullptr;
        Pick pick;
    };

    QLayout* controls();
    void fillChoices(int index);
    void load(int index, const Pick& pick);
    void restart();
    void showControls();
    void answer(int column);
    void setPlaying(bool playing);
    void tick();

    EngineClient& engine_;
    std::array<Side, 2> sides_;
    std::vector<Lane> lanes_;
    Pick followed_; ///< What the window's selection points to.
    std::pair<RunId, CheckpointId> selection_;
    bool following_ = true;

    QPushButton* play_;
    QSlider* position_;
    MenuButton* speed_;
    QLineEdit* seed_;
    QPushButton* challenge_;
    Integers moves_; ///< The person's moves, while `challenge_` is checked.
    bool thinking_ = false;
    QTimer frames_;
    QElapsedTimer clock_;
    double frame_ = 0;
    double rate_ = 1;
    bool playing_ = true;
};

} // namespace espalier
