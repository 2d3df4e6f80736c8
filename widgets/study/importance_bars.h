#pragma once

#include <QWidget>

namespace espalier {

/// A bar for each of a few shares, or else the reason why there are none.
class ImportanceBars : public QWidget {
    Q_OBJECT

public:
    using Shares = std::vector<std::pair<QString, double>>;

    ImportanceBars();

    /// The shares are from 0 to 1, the greatest first.
    void present(const Shares& shares, const QString& otherwise);

    [[nodiscard]] QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Shares shares_;
    QString otherwise_;
};

} // namespace espalier
