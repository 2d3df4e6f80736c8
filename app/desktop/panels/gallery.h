#pragma once

#include "app/desktop/backend/engine_client.h"
#include "app/desktop/backend/exhibits.h"

#include <QTimeLine>
#include <QWidget>

class QHBoxLayout;
class QLabel;
class QPushButton;
class QSlider;

namespace espalier {

class MenuButton;

/// The pictures, videos, texts or histograms that runs logged under one key, side by side, with a slider for
/// the step. At the slider's end, the gallery follows the newest.
class Gallery : public QWidget {
    Q_OBJECT

public:
    explicit Gallery(EngineClient& engine);

    /// The slider moves through the first album's steps.
    void present(const std::vector<Album>& albums);

    /// Moves the slider to what was logged last at or before `step`.
    void showStep(std::int64_t step);

    [[nodiscard]] const std::vector<Exhibit>& exhibits() const { return exhibits_; }

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    class Cell;

    QWidget* playerControls();
    [[nodiscard]] std::span<const std::int64_t> stepsOf(const Album& album) const;
    void refresh();
    void load();
    void display(const std::vector<Exhibit>& exhibits, const QString& problem);
    void play();

    EngineClient& engine_;
    std::vector<Album> albums_;
    std::string key_;
    std::vector<Exhibit> exhibits_;

    /// The key, and for each run the step on show and how many steps it has.
    std::pair<std::string, std::vector<std::tuple<RunId, std::int64_t, std::size_t>>> requested_;
    bool loading_ = false;

    std::vector<Cell*> cells_;
    QHBoxLayout* row_;
    QLabel* message_;
    QWidget* controls_;
    MenuButton* keys_;
    QSlider* slider_;
    QLabel* step_;
    QPushButton* pause_;
    QSlider* time_;
    QTimeLine clock_;
    QWidget* player_;
};

} // namespace espalier
