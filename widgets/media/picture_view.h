#pragma once

#include <QImage>
#include <QWidget>

namespace espalier {

/// A picture, or the frames of a video.
struct Footage {
    std::vector<QImage> frames; ///< Empty if the file cannot be decoded.
    std::vector<int> ends;      ///< The millisecond at which each frame ends.

    /// Decodes a PNG, a JPEG or a GIF. What would take too much memory is scaled down. Any thread may call
    /// this.
    static Footage decode(QByteArray file);

    [[nodiscard]] int milliseconds() const { return frames.size() > 1 ? ends.back() : 0; }
};

/// Shows footage as large as it fits.
class PictureView : public QWidget {
    Q_OBJECT

public:
    void setFootage(Footage footage);

    /// A video stays at its last frame after its end.
    void setTime(int milliseconds);

    /// The frame that is on show. It is null if there is none.
    [[nodiscard]] QImage image() const;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Footage footage_;
    int time_ = 0;
};

} // namespace espalier
