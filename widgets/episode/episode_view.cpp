#include "widgets/episode/episode_view.h"

#include "engine/envs/dynamics/connect_four.h"
#include "widgets/episode/dream.h"
#include "widgets/episode/predictions.h"
#include "widgets/episode/scenes.h"
#include "widgets/style/format.h"
#include "widgets/style/theme.h"

#include <QKeyEvent>

namespace espalier {

EpisodeView::EpisodeView() {
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setAccessibleName(tr("Episode"));
    setMouseTracking(true);
}

void EpisodeView::setEpisode(std::shared_ptr<const Episode> episode, Tint colour) {
    episode_ = std::move(episode);
    colour_ = colour;
    setFocusPolicy(episode_ && episode_->awaitsMove ? Qt::StrongFocus : Qt::NoFocus);
    update();
}

void EpisodeView::setMessage(const QString& message) {
    message_ = message;
    setEpisode(nullptr, 0);
}

void EpisodeView::setFrame(int frame) {
    frame_ = frame;
    update();
}

void EpisodeView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme().grid);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
    painter.setPen(theme().muted);
    const QRect inner = rect().adjusted(12, 8, -12, -8);
    if (episode_ && !episode_->predictions.empty()) {
        paintPredictions(painter, inner, episode_->predictions);
        return;
    }
    if (!episode_ || episode_->frames.empty()) {
        painter.drawText(inner, Qt::AlignCenter | Qt::TextWordWrap, message_);
        return;
    }
    const Episode::Frame& frame = episode_->frames[shown()];
    const auto [where, score] = captions();
    painter.drawText(inner, Qt::AlignBottom, where);
    painter.setFont(bolder(font()));
    painter.setPen(theme().text);
    painter.drawText(inner, Qt::AlignBottom | Qt::AlignRight, score);

    const QRectF stage = inner.adjusted(0, 0, 0, -fontMetrics().height() - 4);
    const Scene* scene = sceneOf(episode_->environment);
    if (frame.dream) {
        painter.setFont(font());
        paintDream(painter, stage, scene, frame, theme().run(colour_));
        return;
    }
    if (scene == nullptr) {
        paintPicture(painter, stage, frame.picture);
        return;
    }
    scene->paintIn(painter, stage, frame, theme().run(colour_));
    fromScene_ = painter.transform();
    if (awaitsMove()) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme().text);
        painter.drawEllipse(connectFourCell(aim_, dynamics::ConnectFour::rows) + QPointF(0, 0.2), 0.36, 0.36);
    }
}

int EpisodeView::shown() const {
    return std::min(frame_, static_cast<int>(episode_->frames.size()) - 1);
}

bool EpisodeView::awaitsMove() const {
    return episode_ && episode_->awaitsMove && shown() + 1 == std::ssize(episode_->frames);
}

std::pair<QString, QString> EpisodeView::captions() const {
    const auto count = episode_->frames.size();
    const bool atEnd = shown() + 1 == std::ssize(episode_->frames);
    const double score = episode_->frames[shown()].returnSoFar;
    if (episode_->environment != Episode::connectFour) {
        return {(atEnd ? tr("ended at step %1 of %2") : tr("step %1 of %2")).arg(shown() + 1).arg(count),
                tr("return %1").arg(shortText(score, 4))};
    }
    const QString result = score > 0   ? tr("the checkpoint wins")
                           : score < 0 ? tr("the checkpoint loses")
                                       : tr("a draw");
    return {tr("move %1").arg(shown()), awaitsMove() ? tr("your move") : atEnd ? result : QString()};
}

void EpisodeView::aimAt(int column) {
    aim_ = std::clamp(column, 0, dynamics::ConnectFour::columns - 1);
    update();
}

void EpisodeView::drop() {
    if (awaitsMove() && episode_->frames.back().state.at(dynamics::ConnectFour::cells -
                                                         dynamics::ConnectFour::columns + aim_) == 0) {
        Q_EMIT moved(aim_);
    }
}

void EpisodeView::mouseMoveEvent(QMouseEvent* event) {
    if (awaitsMove()) {
        aimAt(qRound(fromScene_.inverted().map(event->position()).x() - connectFourCell(0, 0).x()));
    }
}

void EpisodeView::mousePressEvent(QMouseEvent* event) {
    mouseMoveEvent(event);
    if (event->button() == Qt::LeftButton) {
        drop();
    }
}

void EpisodeView::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if (key == Qt::Key_Left || key == Qt::Key_Right) {
        aimAt(aim_ + (key == Qt::Key_Left ? -1 : 1));
    } else if (key == Qt::Key_Down || key == Qt::Key_Return || key == Qt::Key_Enter) {
        drop();
    } else {
        QWidget::keyPressEvent(event);
    }
}

} // namespace espalier
