#include "widgets/study/importance_bars.h"

#include "widgets/style/format.h"
#include "widgets/style/theme.h"

#include <QPainter>

namespace espalier {
namespace {

constexpr int rowHeight = 22;

QString percent(double share) {
    return QString::number(qRound(100 * share)) + "%";
}

} // namespace

ImportanceBars::ImportanceBars() {
    setObjectName("importance");
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Maximum);
    setMinimumHeight(2 * rowHeight);
}

void ImportanceBars::present(const Shares& shares, const QString& otherwise) {
    shares_ = shares;
    otherwise_ = otherwise;
    QStringList lines;
    for (const auto& [name, share] : shares) {
        lines << name + " " + percent(share);
    }
    setAccessibleName(shares.empty() ? otherwise : lines.join('\n'));
    setToolTip(plainTip(accessibleName()));
    updateGeometry();
    update();
}

QSize ImportanceBars::sizeHint() const {
    return {160, rowHeight * std::clamp(static_cast<int>(shares_.size()), 2, 6)};
}

void ImportanceBars::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(smaller(font()));
    painter.setPen(theme().muted);
    painter.drawText(rect(), Qt::TextWordWrap, shares_.empty() ? otherwise_ : QString());
    for (int row = 0; row < std::min(static_cast<int>(shares_.size()), height() / rowHeight); ++row) {
        const auto& [name, share] = shares_[row];
        const QRect text(0, row * rowHeight, width(), rowHeight - 6);
        painter.setPen(theme().muted);
        painter.drawText(text, Qt::AlignRight | Qt::AlignVCenter, percent(share));
        painter.setPen(theme().text);
        painter.drawText(text, Qt::AlignVCenter,
                         painter.fontMetrics().elidedText(name, Qt::ElideLeft, width() - 40));
        painter.setPen(Qt::NoPen);
        for (const auto& [length, colour] : {std::pair{1.0, theme().grid}, {share, theme().accent}}) {
            painter.setBrush(colour);
            painter.drawRoundedRect(QRectF(0, text.bottom() + 1, length * width(), 4), 2, 2);
        }
    }
}

} // namespace espalier
