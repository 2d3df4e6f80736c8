#pragma once

#include "engine/core/episode.h"

#include <QWidget>

#include <memory>

namespace espalier {

/// Draws one frame of an episode of a built-in environment, with its step and return.
class EpisodeView : public QWidget {
    Q_OBJECT

public:
    EpisodeView();

    void setEpisode(std::shared_ptr<const Episode> episode, qint64 colour);

    /// In place of an episode.
    void setMessage(const QString& message);

    /// Beyond the episode's end, its last frame stays.
    void setFrame(int frame);

    [[nodiscard]] const Episode* episode() const { return episode_.get(); }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::shared_ptr<const Episode> episode_;
    qint64 colour_ = 0;
    QString message_;
    int frame_ = 0;
};

} // namespace espalier
