#include "app/desktop/panels/gallery.h"

#include "widgets/forms/controls.h"
#include "widgets/style/format.h"

#include <QBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSlider>
#include <QStackedWidget>

namespace espalier {

/// One run's exhibit, with its caption.
class Gallery::Cell : public QWidget {
public:
    Cell() {
        text_->setAccessibleName(Gallery::tr("Logged text"));
        text_->setObjectName("loggedText");
        text_->setReadOnly(true);
        // These are in the order of an exhibit's alternatives.
        for (QWidget* view : std::initializer_list<QWidget*>{picture, text_, distribution_}) {
            views_->addWidget(view);
        }
        caption_->setAlignment(Qt::AlignCenter);
        caption_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins({});
        layout->addWidget(views_, 1);
        layout->addWidget(caption_);
    }

    void present(const Exhibit& exhibit, Distribution::Range range) {
        views_->setCurrentIndex(static_cast<int>(exhibit.contents.index()));
        caption_->setText(Gallery::tr("%1 at %2").arg(exhibit.album.name, groupedText(exhibit.step)));
        if (const auto* footage = std::get_if<Footage>(&exhibit.contents)) {
            picture->setFootage(*footage);
        } else if (const auto* distribution = std::get_if<Distribution>(&exhibit.contents)) {
            distribution_->setDistribution(*distribution, range, theme().run(exhibit.album.colour));
        } else if (const auto& text = std::get<QString>(exhibit.contents); text != text_->toPlainText()) {
            text_->setPlainText(text);
        }
    }

    PictureView* const picture = new PictureView;

private:
    QPlainTextEdit* text_ = new QPlainTextEdit;
    DistributionView* distribution_ = new DistributionView;
    QStackedWidget* views_ = new QStackedWidget;
    QLabel* caption_ = makeLabel({}, "muted");
};

Gallery::Gallery(EngineClient& engine)
    : engine_(engine), row_(new QHBoxLayout), message_(makeParagraph("muted")), controls_(new QWidget),
      keys_(new MenuButton("pictureKey", tr("What to show"))), slider_(new QSlider(Qt::Horizontal)),
      step_(makeLabel({}, "muted")), pause_(makeButton(tr("Pause"), "pauseVideo", "flat")),
      time_(new QSlider(Qt::Horizontal)), player_(playerControls()) {
    setObjectName("gallery");
    message_->setAlignment(Qt::AlignCenter);
    slider_->setObjectName("pictureStep");
    slider_->setAccessibleName(tr("Step on show"));
    slider_->setRange(0, 0);
    step_->setMinimumWidth(90);
    step_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    connect(slider_, &QSlider::valueChanged, this, &Gallery::load);
    connect(keys_->menu(), &QMenu::aboutToShow, this, [this] {
        QMenu* menu = keys_->emptyMenu();
        for (const auto& entry : *albums_.front().steps) {
            MenuButton::addChoice(menu, qs(entry.first), entry.first == key_, [this, key = entry.first] {
                key_ = key;
                refresh();
            });
        }
    });
    auto* row = new QHBoxLayout(controls_);
    row->setContentsMargins(8, 0, 14, 8);
    row->addWidget(keys_);
    row->addWidget(slider_, 1);
    row->addWidget(step_);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    row_->setContentsMargins(14, 4, 14, 0);
    row_->addWidget(message_, 1);
    layout->addLayout(row_, 1);
    layout->addWidget(player_);
    layout->addWidget(controls_);
    setFocusProxy(slider_);
    display({}, {});
}

QWidget* Gallery::playerControls() {
    pause_->setCheckable(true);
    time_->setObjectName("videoTime");
    time_->setAccessibleName(tr("Time in the video"));
    clock_.setLoopCount(0);
    clock_.setUpdateInterval(20);
    clock_.setEasingCurve(QEasingCurve::Linear);
    connect(&clock_, &QTimeLine::frameChanged, time_, &QSlider::setValue);
    connect(pause_, &QPushButton::toggled, this, &Gallery::play);
    connect(time_, &QSlider::actionTriggered, this, [this] { pause_->setChecked(true); });
    connect(time_, &QSlider::valueChanged, this, [this](int time) {
        for (const Cell* cell : cells_) {
            cell->picture->setTime(time);
        }
    });
    auto* controls = new QWidget;
    auto* row = new QHBoxLayout(controls);
    row->setContentsMargins(8, 0, 14, 0);
    row->addWidget(pause_);
    row->addWidget(time_, 1);
    return controls;
}

std::span<const std::int64_t> Gallery::stepsOf(const Album& album) const {
    const auto found = album.steps->find(key_);
    return found != album.steps->end() ? found->second : std::span<const std::int64_t>();
}

void Gallery::present(const std::vector<Album>& albums) {
    albums_ = albums.empty() || albums.front().steps->empty() ? std::vector<Album>() : albums;
    controls_->setHidden(albums_.empty());
    refresh();
}

void Gallery::showStep(std::int64_t step) {
    if (!albums_.empty()) {
        const std::span<const std::int64_t> steps = stepsOf(albums_.front());
        slider_->setValue(static_cast<int>(std::ranges::upper_bound(steps, step) - steps.begin()) - 1);
    }
}

void Gallery::refresh() {
    if (!albums_.empty()) {
        key_ = stepsOf(albums_.front()).empty() ? albums_.front().steps->begin()->first : key_;
        keys_->setCaption(qs(key_), 240);
        const QSignalBlocker quiet(slider_);
        const bool atEnd = slider_->value() == slider_->maximum();
        slider_->setMaximum(static_cast<int>(stepsOf(albums_.front()).size()) - 1);
        slider_->setValue(atEnd ? slider_->maximum() : slider_->value());
    }
    load();
}

void Gallery::load() {
    const std::int64_t step = albums_.empty() ? 0 : stepsOf(albums_.front())[slider_->value()];
    step_->setText(tr("step %1").arg(groupedText(step)));
    // At the slider's end, a run that has come further than the first shows its newest too.
    const bool newest = slider_->value() == slider_->maximum();
    std::vector<Exhibit> wanted;
    decltype(requested_) request{key_, {}};
    for (const Album& album : albums_) {
        // Each run shows what it logged last at or before the slider's step.
        const std::span<const std::int64_t> steps = stepsOf(album);
        if (const auto after = newest ? steps.end() : std::ranges::upper_bound(steps, step);
            after != steps.begin()) {
            wanted.push_back({album, after[-1]});
            request.second.emplace_back(album.run, after[-1], steps.size());
        }
    }
    if (loading_ || std::exchange(requested_, request) == request) {
        return;
    }
    loading_ = true;
    const auto show = [this](const std::vector<Exhibit>& exhibits, const QString& problem = {}) {
        display(exhibits, problem);
        loading_ = false;
        load();
    };
    engine_.perform(
        EngineClient::Pace::Slow,
        [wanted, key = key_](const service::Session& session) {
            std::vector<Exhibit> exhibits = wanted;
            for (Exhibit& exhibit : exhibits) {
                readExhibit(session.workspace(), key, exhibit);
            }
            return exhibits;
        },
        show, [show](const Problem& problem) { show({}, problem.text); });
}

void Gallery::display(const std::vector<Exhibit>& exhibits, const QString& problem) {
    exhibits_ = exhibits;
    message_->setText(problem.isEmpty()
                          ? tr("Nothing to watch. Logged pictures, videos, texts and histograms show here.")
                          : problem);
    message_->setVisible(exhibits.empty());
    while (cells_.size() < exhibits.size()) {
        row_->addWidget(cells_.emplace_back(new Cell), 1);
    }
    Distribution::Range range;
    for (const Exhibit& exhibit : exhibits) {
        if (const auto* distribution = std::get_if<Distribution>(&exhibit.contents)) {
            range.include(*distribution);
        }
    }
    int length = 0;
    for (std::size_t i = 0; i < cells_.size(); ++i) {
        cells_[i]->setVisible(i < exhibits.size());
        if (i < exhibits.size()) {
            cells_[i]->present(exhibits[i], range);
            cells_[i]->picture->setTime(time_->value());
            const auto* footage = std::get_if<Footage>(&exhibits[i].contents);
            length = std::max(length, footage != nullptr ? footage->milliseconds() : 0);
        }
    }
    player_->setVisible(length > 0);
    time_->setMaximum(length);
    time_->setSingleStep(length / 100 + 1);
    play();
}

void Gallery::play() {
    clock_.stop();
    if (time_->maximum() > 0 && isVisible() && !pause_->isChecked()) {
        const int time = time_->value();
        clock_.setDuration(time_->maximum());
        clock_.setFrameRange(0, time_->maximum());
        clock_.setCurrentTime(time);
        clock_.resume();
    }
}

void Gallery::showEvent(QShowEvent* /*event*/) {
    play();
}

void Gallery::hideEvent(QHideEvent* /*event*/) {
    clock_.stop();
}

} // namespace espalier
