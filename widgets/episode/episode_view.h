#pragma once

#include "engine/core/episode.h"
#include "widgets/style/theme.h"

#include <QWidget>

#include <memory>

namespace espalier {

/// Draws one frame of an episode with its step and return, or some predictions. In a game it takes a person's
/// moves.
class EpisodeView : public QWidget {
    Q_OBJECT

public:
    EpisodeView();

    void setEpisode(std::shared_ptr<const Episode> episode, Tint colour);

    /// Shows a message in place of an episode.
    void setMessage(const QString& message);

    /// Beyond the episode's end, its last frame stays.
    void setFrame(int frame);

    [[nodiscard]] const Episode* episode() const { return episode_.get(); }

Q_SIGNALS:
    void moved(int column);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    [[nodiscard]] int shown() const;
    [[nodiscard]] bool awaitsMove() const;
    [[nodiscard]] std::pair<QString, QString> captions() const;
    void aimAt(int column);
    void drop();

    std::shared_ptr<const Episode> episode_;
    Tint colour_;
    QString message_;
    int frame_ = 0;
    int aim_ = 3;
    QTransform fromScene_;
};

} // namespace espalier
