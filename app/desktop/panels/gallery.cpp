#include "app/desktop/panels/gallery.h"

#include "engine/history/runs/runs.h"
#include "widgets/forms/controls.h"
#include "widgets/style/format.h"

#include <QBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QPainter>
#include <QSlider>

namespace espalier {
namespace {

constexpr int largestSide = 2048;

} // namespace

Gallery::Gallery(EngineClient& engine)
    : engine_(engine), controls_(new QWidget), keys_(new MenuButton("pictureKey", tr("Which picture"))),
      slider_(new QSlider(Qt::Horizontal)), step_(makeLabel({}, "muted")) {
    setObjectName("gallery");
    slider_->setObjectName("pictureStep");
    slider_->setAccessibleName(tr("Step of the picture"));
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
    layout->addStretch();
    layout->addWidget(controls_);
    setFocusProxy(slider_);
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
    std::vector<Picture> wanted;
    decltype(requested_) request{key_, {}};
    for (const Album& album : albums_) {
        // Each run shows its last picture at or before the slider's step.
        const std::span<const std::int64_t> steps = stepsOf(album);
        if (const auto after = std::ranges::upper_bound(steps, step); after != steps.begin()) {
            wanted.push_back({album.run, album.name, after[-1]});
            request.second.emplace_back(album.run, after[-1]);
        }
    }
    if (loading_ || std::exchange(requested_, request) == request) {
        return;
    }
    loading_ = true;
    const auto show = [this](const std::vector<Picture>& pictures, const QString& problem = {}) {
        pictures_ = pictures;
        problem_ = problem;
        loading_ = false;
        update();
        load();
    };
    engine_.perform(
        EngineClient::Pace::Slow,
        [wanted, key = key_](const service::Session& session) {
            std::vector<Picture> pictures = wanted;
            for (Picture& picture : pictures) {
                history::Catalog& catalog = session.workspace().catalog();
                const QImage image = QImage::fromData(QByteArray::fromStdString(
                    history::readArtifact(
                        catalog,
                        history::lineageOf(catalog, history::readRun(session.workspace(), picture.run)), key,
                        picture.step)
                        .bytes));
                const bool huge = std::max(image.width(), image.height()) > largestSide;
                picture.image = huge ? image.scaled(largestSide, largestSide, Qt::KeepAspectRatio,
                                                    Qt::SmoothTransformation)
                                     : image;
            }
            return pictures;
        },
        show, [show](const Problem& problem) { show({}, problem.text); });
}

void Gallery::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setPen(theme().muted);
    const QRect room(14, 4, width() - 28, (controls_->isVisible() ? controls_->y() : height()) - 10);
    if (pictures_.empty() && !loading_) {
        painter.drawText(room, Qt::AlignCenter | Qt::TextWordWrap,
                         problem_.isEmpty() ? tr("Nothing to watch. Pictures from run.log_image() show here.")
                                            : problem_);
    }
    const int count = static_cast<int>(pictures_.size());
    for (int i = 0; i < count; ++i) {
        const Picture& picture = pictures_[i];
        const QRect cell(room.left() + i * (room.width() + 10) / count, room.top(),
                         (room.width() + 10) / count - 10, room.height() - 22);
        QRect frame({}, picture.image.isNull()
                            ? cell.size()
                            : picture.image.size().scaled(cell.size(), Qt::KeepAspectRatio));
        frame.moveCenter(cell.center());
        // A small picture keeps its pixels sharp.
        painter.setRenderHint(QPainter::SmoothPixmapTransform, frame.width() < 3 * picture.image.width());
        picture.image.isNull()
            ? painter.drawText(frame, Qt::AlignCenter, tr("This picture cannot be decoded."))
            : painter.drawImage(frame, picture.image);
        const QString caption = tr("%1 at %2").arg(picture.name, groupedText(picture.step));
        painter.drawText(QRect(cell.left(), frame.bottom(), cell.width(), 24), Qt::AlignCenter,
                         fontMetrics().elidedText(caption, Qt::ElideMiddle, cell.width()));
    }
}

} // namespace espalier
