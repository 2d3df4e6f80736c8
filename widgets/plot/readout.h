#pragma once

#include <QWidget>

namespace espalier {

struct Reading {
    QColor colour;
    QString name;
    double rank = 0; ///< The reading with the highest rank is listed first, as in the plot.
    QString value;
    QString spread = {};
    bool singledOut = false;
};

/// The box with every run's value at the cursor.
class Readout : public QWidget {
    Q_OBJECT

public:
    explicit Readout(QWidget* parent);

    /// Shows the box to the left of `cursor` if there is room, because the newest data is to the right.
    void present(const QString& title, std::vector<Reading> readings, QPoint cursor, bool above);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QString title_;
    std::vector<Reading> readings_;
    std::array<int, 3> widths_{};
};

} // namespace espalier
