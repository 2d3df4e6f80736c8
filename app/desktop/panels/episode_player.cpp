#include "app/desktop/panels/episode_player.h"

#include "engine/run/reproduce/evaluation.h"
#include "widgets/episode/episode_view.h"
#include "widgets/episode/scenes.h"
#include "widgets/forms/controls.h"
#include "widgets/style/format.h"

#include <QCoreApplication>
#include <QGridLayout>
#include <QIntValidator>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QSlider>

#include <ranges>

namespace espalier {
namespace {

constexpr double pauseAtEnd = 1; // Seconds.
constexpr std::size_t mostChoices = 50;

QString nameOf(const QString& run, double step) {
    return QCoreApplication::translate("format", "%1 at %2").arg(run, groupedText(static_cast<qint64>(step)));
}

} // namespace

EpisodePlayer::EpisodePlayer(EngineClient& engine)
    : engine_(engine), play_(makeButton(tr("Pause"), "play")), position_(new QSlider(Qt::Horizontal)),
      speed_(new MenuButton("speed", tr("Speed"))), seed_(new QLineEdit("1")),
      challenge_(makeButton(tr("Play against it"), "challenge")) {
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(14, 0, 14, 8);
    for (const int index : {0, 1}) {
        Side& side = sides_.at(index);
        side.choice =
            new MenuButton(index == 0 ? "watched" : "rival",
                           index == 0 ? tr("Checkpoint to watch") : tr("Checkpoint to watch beside it"));
        side.stage = new EpisodeView;
        side.stage->setObjectName(index == 0 ? "stage" : "rivalStage");
        connect(side.choice->menu(), &QMenu::aboutToShow, this, [this, index] { fillChoices(index); });
        grid->addWidget(side.choice, 0, index, index == 0 ? Qt::AlignLeft : Qt::AlignRight);
        grid->setColumnStretch(index, 1);
    }
    auto* stages = new QHBoxLayout;
    stages->addWidget(sides_[0].stage, 1);
    stages->addWidget(sides_[1].stage, 1);
    grid->addLayout(stages, 1, 0, 1, 2);
    grid->addLayout(controls(), 2, 0, 1, 2);
    setFocusProxy(play_);
    connect(&frames_, &QTimer::timeout, this, &EpisodePlayer::tick);
    connect(sides_[0].stage, &EpisodeView::moved, this, &EpisodePlayer::answer);
    load(1, {});
}

QLayout* EpisodePlayer::controls() {
    play_->setMinimumWidth(76);
    connect(play_, &QPushButton::clicked, this, [this] { setPlaying(!playing_); });
    position_->setObjectName("position");
    position_->setAccessibleName(tr("Step of the episode"));
    connect(position_, &QSlider::actionTriggered, this, [this] {
        frame_ = position_->sliderPosition();
        setPlaying(false);
    });
    connect(position_, &QSlider::valueChanged, this, [this](int frame) {
        for (const Side& side : sides_) {
            side.stage->setFrame(frame);
        }
    });
    const auto speedText = [](double rate) { return tr("Speed ×%1").arg(rate); };
    speed_->setCaption(speedText(rate_));
    connect(speed_->menu(), &QMenu::aboutToShow, this, [=, this] {
        QMenu* menu = speed_->emptyMenu();
        for (const double rate : {0.25, 0.5, 1.0, 2.0, 4.0}) {
            MenuButton::addChoice(menu, speedText(rate), rate == rate_,
                                  [=, this] { speed_->setCaption(speedText(rate_ = rate)); });
        }
    });
    seed_->setObjectName("watchSeed");
    seed_->setAccessibleName(tr("Seed of the episode"));
    seed_->setValidator(new QIntValidator(0, 999'999'999, seed_));
    seed_->setFixedWidth(60);
    connect(seed_, &QLineEdit::textEdited, this, [this] {
        moves_.clear();
        for (const int index : {0, 1}) {
            load(index, Pick(sides_.at(index).pick));
        }
    });

    challenge_->setCheckable(true);
    challenge_->setToolTip(
        plainTip(tr("Click a column, or use the arrow keys. With an odd seed you begin.")));
    connect(challenge_, &QPushButton::clicked, this, [this] {
        moves_.clear();
        load(0, Pick(sides_[0].pick));
    });

    auto* row = new QHBoxLayout;
    row->setSpacing(10);
    row->addWidget(play_);
    row->addWidget(position_, 1);
    row->addStretch();
    row->addWidget(challenge_);
    row->addWidget(speed_);
    row->addWidget(makeLabel(tr("Seed"), "muted"));
    row->addWidget(seed_);
    return row;
}

void EpisodePlayer::present(const WorkspaceView& view) {
    lanes_ = view.lanes;
    std::erase_if(lanes_, [&](const Lane& lane) { return !view.playable.contains(lane.run.toStdString()); });
    const history::Run& run = view.focused()->run;
    const history::Checkpoint target = view.target().value_or(history::Checkpoint());
    followed_ = {run.id, target.id,
                 target.id.empty() ? qs(run.name) : nameOf(qs(run.name), static_cast<double>(target.step())),
                 view.colouring->tintOf(run)};
    // A newer checkpoint of a run that is training waits for the end of the episode.
    const Episode* shown = sides_[0].stage->episode();
    const bool still = shown != nullptr && !shown->predictions.empty();
    const std::pair selection(view.focus.run, view.focus.checkpoint);
    if (std::exchange(selection_, selection) != selection ||
        (sides_[0].pick.checkpoint.empty() && !target.id.empty()) ||
        (still && following_ && !thinking_ && target.id != sides_[0].pick.checkpoint)) {
        following_ = true;
        load(0, followed_);
    }
}

void EpisodePlayer::fillChoices(int index) {
    const Side& side = sides_.at(index);
    QMenu* menu = side.choice->emptyMenu();
    if (index == 1) {
        MenuButton::addChoice(menu, tr("None"), side.pick.checkpoint.empty(), [this] { load(1, {}); });
    }
    for (const Lane& lane : lanes_ | std::views::take(mostChoices)) {
        QMenu* into = lanes_.size() > 1 ? menu->addMenu(QString(lane.name).replace("&", "&&")) : menu;
        for (const Mark& mark : *lane.marks | std::views::reverse | std::views::filter(&Mark::selectable) |
                                    std::views::take(mostChoices)) {
            const Pick pick{lane.run.toStdString(), mark.id.toStdString(), nameOf(lane.name, mark.at.step()),
                            lane.colour};
            const QString text = groupedText(static_cast<qint64>(mark.at.step())) +
                                 (mark.score ? "\t" + metricText(*mark.score) : QString());
            MenuButton::addChoice(into, text, pick.checkpoint == side.pick.checkpoint, [=, this] {
                following_ = following_ && index != 0;
                load(index, pick);
            });
        }
    }
}

void EpisodePlayer::load(int index, const Pick& pick) {
    Side& side = sides_.at(index);
    if (index == 0 && pick.checkpoint != side.pick.checkpoint) {
        moves_.clear();
    }
    const bool otherRun = std::exchange(side.pick, pick).run != pick.run;
    side.choice->setCaption(pick.name.isEmpty() ? tr("Compare with") : pick.name, 280);
    side.stage->setVisible(index == 0 || !pick.checkpoint.empty());
    EngineClient::dropJobsOf(side.stage);
    if (pick.checkpoint.empty()) {
        side.stage->setMessage(tr("This run has no checkpoint yet."));
        restart();
        return;
    }
    const Viewing viewing{seed_->text().toInt(),
                          index == 0 && challenge_->isChecked() ? std::optional(moves_) : std::nullopt};
    thinking_ |= index == 0;
    if (const Episode* shown = side.stage->episode();
        otherRun || shown == nullptr ||
        (shown->predictions.empty() && sceneOf(shown->environment) == nullptr)) {
        side.stage->setMessage(tr("Loading…"));
    }
    const auto end = [this, index] {
        thinking_ &= index != 0;
        restart();
    };
    engine_.perform(
        EngineClient::Pace::Slow,
        [=](const service::Session& session) {
            return std::make_shared<Episode>(run::playCheckpoint(session.workspace(), session.registry(),
                                                                 pick.run, pick.checkpoint, viewing));
        },
        [=, stage = side.stage](const std::shared_ptr<Episode>& episode) {
            stage->setEpisode(episode, pick.colour);
            end();
        },
        [end, stage = side.stage](const Problem& problem) {
            stage->setMessage(problem.text);
            end();
        },
        side.stage);
}

void EpisodePlayer::restart() {
    std::size_t longest = 1;
    for (const Side& side : sides_) {
        longest =
            std::max(longest, side.stage->episode() != nullptr ? side.stage->episode()->frames.size() : 0);
    }
    showControls();
    position_->setRange(0, static_cast<int>(longest) - 1);
    frame_ = challenge_->isChecked() ? position_->maximum() : 0;
    position_->setValue(static_cast<int>(frame_));
    setPlaying(playing_);
}

void EpisodePlayer::showControls() {
    const Episode* episode = sides_[0].stage->episode();
    const bool game = episode != nullptr && episode->environment == Episode::connectFour;
    challenge_->setVisible(game);
    challenge_->setChecked(challenge_->isChecked() && game);
    challenge_->setText(challenge_->isChecked() ? tr("End the game") : tr("Play against it"));
    for (QWidget* control : std::initializer_list<QWidget*>{play_, position_, speed_}) {
        control->setVisible(!challenge_->isChecked() && (episode == nullptr || episode->predictions.empty()));
    }
    if (challenge_->isChecked() && !seed_->hasFocus()) {
        sides_[0].stage->setFocus();
    }
}

void EpisodePlayer::answer(int column) {
    if (!thinking_) {
        moves_.push_back(column);
        load(0, Pick(sides_[0].pick));
    }
}

void EpisodePlayer::setPlaying(bool playing) {
    playing_ = playing;
    play_->setText(playing ? tr("Pause") : tr("Play"));
    clock_.start();
    const Episode* episode = sides_[0].stage->episode();
    if (playing && isVisible() && episode != nullptr && !episode->frames.empty() &&
        !challenge_->isChecked()) {
        frames_.start(20);
    } else {
        frames_.stop();
    }
}

void EpisodePlayer::tick() {
    const Episode* episode = sides_[0].stage->episode();
    if (episode == nullptr || episode->frames.empty()) {
        return;
    }
    const double framesPerSecond = rate_ / episode->secondsPerFrame;
    frame_ += static_cast<double>(clock_.restart()) / 1000 * framesPerSecond;
    if (frame_ > position_->maximum() + pauseAtEnd * framesPerSecond) {
        frame_ = 0;
        if (following_ && followed_.checkpoint != sides_[0].pick.checkpoint) {
            load(0, followed_);
        }
    }
    position_->setValue(static_cast<int>(frame_));
}

void EpisodePlayer::showEvent(QShowEvent* /*event*/) {
    setPlaying(playing_);
}

void EpisodePlayer::hideEvent(QHideEvent* /*event*/) {
    frames_.stop();
}

} // namespace espalier
