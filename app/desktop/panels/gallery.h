#pragma once

#include "app/desktop/backend/engine_client.h"

#include <QWidget>

class QLabel;
class QSlider;

namespace espalier {

class MenuButton;

/// The pictures that scripts logged under one key, with a slider for the step. At the slider's end, the
/// gallery follows the newest picture.
class Gallery : public QWidget {
    Q_OBJECT

public:
    explicit Gallery(EngineClient& engine);

    /// The slider moves through the first album's steps.
    void present(const std::vector<Album>& albums);

    struct Picture {
        RunId run;
        QString name;
        std::int64_t step = 0;
        QImage image = {};
    };

    [[nodiscard]] const std::vector<Picture>& pictures() const { return pictures_; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    [[nodiscard]] std::span<const std::int64_t> stepsOf(const Album& album) const;
    void refresh();
    void load();

    EngineClient& engine_;
    std::vector<Album> albums_;
    std::string key_;
    std::vector<Picture> pictures_;
    std::pair<std::string, std::vector<std::pair<RunId, std::int64_t>>> requested_;
    bool loading_ = false;
    QString problem_;

    QWidget* controls_;
    MenuButton* keys_;
    QSlider* slider_;
    QLabel* step_;
};

} // namespace espalier
