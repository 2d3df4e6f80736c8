#include "widgets/episode/scenes.h"

#include "engine/envs/dynamics/breakout.h"
#include "engine/envs/dynamics/connect_four.h"
#include "engine/envs/dynamics/drone.h"
#include "engine/envs/dynamics/t_maze.h"
#include "widgets/style/theme.h"

#include <QtMath>

#include <cmath>

// engine/envs/dynamics says what the states mean.
namespace espalier {
namespace {

QPen rod(const QColor& colour, double width) {
    return {colour, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin};
}

void joint(QPainter& painter, QPointF centre, double radius) {
    painter.setPen(rod(theme().muted, radius / 2));
    painter.setBrush(theme().panel);
    painter.drawEllipse(centre, radius, radius);
}

/// An arc around a joint whose length and direction show the torque, from -1 to 1.
void torque(QPainter& painter, QPointF centre, double radius, double share) {
    painter.setPen(rod(theme().faint, radius / 9));
    painter.drawArc(QRectF(centre - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius)), -90 * 16,
                    qRound(-share * 150 * 16));
}

void cartPole(QPainter& painter, const Episode::Frame& frame, const QColor& colour) {
    const double x = frame.state.at(0);
    const double angle = frame.state.at(2);
    painter.translate(0, -0.4);
    painter.setPen(rod(theme().border, 0.03));
    painter.drawPolyline(QPolygonF({{-2.65, 0.05}, {-2.65, -0.16}, {2.65, -0.16}, {2.65, 0.05}}));
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme().muted);
    painter.drawRoundedRect(QRectF(x - 0.25, -0.13, 0.5, 0.24), 0.05, 0.05);
    const double push = frame.action > 0 ? 1 : -1;
    painter.setPen(rod(theme().faint, 0.03));
    painter.drawPolyline(
        QPolygonF({{x - push * 0.42, 0.06}, {x - push * 0.34, -0.01}, {x - push * 0.42, -0.08}}));
    painter.setPen(rod(colour, 0.08));
    painter.drawLine(QLineF(x, 0.08, x + std::sin(angle), 0.08 + std::cos(angle)));
    joint(painter, {x, 0.08}, 0.04);
}

void acrobot(QPainter& painter, const Episode::Frame& frame, const QColor& colour) {
    const double inner = frame.state.at(0);
    const double outer = inner + frame.state.at(1);
    const QPointF elbow(std::sin(inner), -std::cos(inner));
    painter.setPen(QPen(theme().faint, 0.02, Qt::DashLine));
    painter.drawLine(QLineF(-2.2, 1, 2.2, 1));
    torque(painter, elbow, 0.28, frame.action - 1);
    painter.setPen(rod(colour, 0.16));
    painter.drawPolyline(QPolygonF({{0, 0}, elbow, elbow + QPointF(std::sin(outer), -std::cos(outer))}));
    joint(painter, {}, 0.08);
    joint(painter, elbow, 0.08);
}

void pendulum(QPainter& painter, const Episode::Frame& frame, const QColor& colour) {
    const double angle = frame.state.at(0);
    painter.setPen(QPen(theme().faint, 0.01, Qt::DashLine));
    painter.drawLine(QLineF(0, 0, 0, 1.15));
    torque(painter, {}, 0.22, std::clamp(frame.action / 2, -1.0, 1.0));
    painter.setPen(rod(colour, 0.12));
    painter.drawLine(QLineF(0, 0, -std::sin(angle), std::cos(angle)));
    joint(painter, {}, 0.05);
}

void drone(QPainter& painter, const Episode::Frame& frame, const QColor& colour) {
    const auto point = [&](int first) { return QPointF(frame.state.at(first), frame.state.at(first + 1)); };
    painter.setPen(rod(theme().border, 0.05));
    painter.drawRect(QRectF(-dynamics::Drone::wallX, -dynamics::Drone::wallY, 2 * dynamics::Drone::wallX,
                            2 * dynamics::Drone::wallY));
    painter.setPen(QPen(theme().faint, 0.03, Qt::DotLine));
    painter.drawEllipse(point(dynamics::Drone::NextX), dynamics::Drone::ringRadius,
                        dynamics::Drone::ringRadius);
    painter.setPen(rod(theme().text, 0.06));
    painter.drawEllipse(point(dynamics::Drone::RingX), dynamics::Drone::ringRadius,
                        dynamics::Drone::ringRadius);

    painter.translate(point(dynamics::Drone::X));
    const double swing = frame.state.at(dynamics::Drone::Swing);
    const QPointF ball = dynamics::Drone::rod * QPointF(std::sin(swing), -std::cos(swing));
    painter.setPen(rod(theme().muted, 0.03));
    painter.drawLine(QLineF({}, ball));
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawEllipse(ball, 0.12, 0.12);

    painter.rotate(qRadiansToDegrees(frame.state.at(dynamics::Drone::Tilt)));
    for (const int rotor : {0, 1}) {
        const double x = rotor == 0 ? -0.35 : 0.35;
        painter.setPen(rod(theme().muted, 0.04));
        painter.drawLine(QLineF(x - 0.2, 0.15, x + 0.2, 0.15));
        if ((static_cast<int>(frame.action) >> rotor & 1) != 0) {
            painter.setPen(rod(theme().faint, 0.03));
            painter.drawLines(
                {QLineF(x - 0.08, -0.12, x - 0.12, -0.4), QLineF(x + 0.08, -0.12, x + 0.12, -0.4)});
        }
    }
    painter.setPen(rod(colour, 0.09));
    painter.drawPolyline(QPolygonF({{-0.35, 0.1}, {-0.35, 0}, {0.35, 0}, {0.35, 0.1}}));
    joint(painter, {}, 0.07);
}

void breakout(QPainter& painter, const Episode::Frame& frame, const QColor& colour) {
    constexpr double half = dynamics::Breakout::side / 2.0;
    const auto field = dynamics::Breakout::Field::of(frame.state.data());
    const auto square = [](int x, int y) { return QRectF(x - half + 0.06, half - y - 0.94, 0.88, 0.88); };
    painter.setPen(rod(theme().border, 0.06));
    painter.drawRect(QRectF(-half, -half, 2 * half, 2 * half));
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme().faint);
    for (int cell = 0; cell < dynamics::Breakout::side * dynamics::Breakout::side; ++cell) {
        if (field.brickAt(cell % dynamics::Breakout::side, cell / dynamics::Breakout::side) != 0) {
            painter.drawRoundedRect(square(cell % dynamics::Breakout::side, cell / dynamics::Breakout::side),
                                    0.1, 0.1);
        }
    }
    painter.setBrush(theme().text);
    painter.drawEllipse(square(field.x, field.y).center(), 0.3, 0.3);
    painter.setBrush(colour);
    painter.drawRoundedRect(square(field.paddle, dynamics::Breakout::side - 1).adjusted(0, 0.5, 0, 0), 0.15,
                            0.15);
}

void tMaze(QPainter& painter, const Episode::Frame& frame, const QColor& colour) {
    using Maze = dynamics::TMaze;
    const double junction = Maze::junctionOf(frame.state.data());
    const double position = frame.state.at(Maze::Position);
    const double sign = frame.state.at(Maze::Sign) > 0 ? -1 : 1;
    painter.translate(-junction / 2, 0);
    painter.setPen(rod(theme().grid, 1));
    painter.drawLines({QLineF(0, 0, junction, 0), QLineF(junction, -2, junction, 2)});
    // The walker sees the sign only at the start.
    painter.setPen(rod(position > 0 ? theme().faint : theme().text, 0.12));
    painter.drawPolyline(QPolygonF({{-0.35, sign}, {0, 1.5 * sign}, {0.35, sign}}));
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawEllipse(QPointF(position, position < junction ? 0
                                          : frame.action > 0  ? -1.5
                                                              : 1.5),
                        0.35, 0.35);
}

/// The checkpoint's pieces have the run's colour.
void connectFour(QPainter& painter, const Episode::Frame& frame, const QColor& colour) {
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme().grid);
    const QPointF margin(0.6, 0.6);
    painter.drawRoundedRect(
        QRectF(connectFourCell(0, 0) - margin,
               connectFourCell(dynamics::ConnectFour::columns - 1, dynamics::ConnectFour::rows - 1) + margin),
        0.2, 0.2);
    std::optional<QPointF> newest;
    for (int cell = 0; cell < dynamics::ConnectFour::cells; ++cell) {
        const double piece = frame.state.at(cell);
        const QPointF centre =
            connectFourCell(cell % dynamics::ConnectFour::columns, cell / dynamics::ConnectFour::columns);
        painter.setBrush(piece > 0 ? colour : piece < 0 ? theme().text : theme().panel);
        painter.drawEllipse(centre, 0.42, 0.42);
        newest = piece != 0 && cell % dynamics::ConnectFour::columns == frame.action ? centre : newest;
    }
    if (newest) {
        painter.setBrush(theme().panel);
        painter.drawEllipse(*newest, 0.08, 0.08);
    }
}

Episode::Frame cartPoleFor(const std::vector<float>& seen, double action) {
    return {{seen.begin(), seen.end()}, action};
}

/// For an observation that begins with the cosine and the sine of each of so many angles.
template <std::size_t Angles>
Episode::Frame anglesFor(const std::vector<float>& seen, double action) {
    Episode::Frame frame{{}, action};
    for (std::size_t angle = 0; angle < Angles; ++angle) {
        frame.state.push_back(std::atan2(seen.at(2 * angle + 1), seen.at(2 * angle)));
    }
    return frame;
}

constexpr std::array<Scene, 7> scenes = {{{"CartPole-v1", {5.6, 1.8}, cartPole, cartPoleFor},
                                          {"Acrobot-v1", {4.5, 4.5}, acrobot, anglesFor<2>},
                                          {"Pendulum-v1", {2.4, 2.4}, pendulum, anglesFor<1>},
                                          {"Drone-v1", {10.3, 6.3}, drone},
                                          {"Breakout-v1", {10.3, 10.3}, breakout},
                                          {"TMaze-v1", {16.5, 5.5}, tMaze},
                                          {Episode::connectFour, {7.4, 7.4}, connectFour}}};

} // namespace

void Scene::paintIn(QPainter& painter, const QRectF& area, const Episode::Frame& frame,
                    const QColor& colour) const {
    const double scale = std::min(area.width() / size.width(), area.height() / size.height());
    painter.translate(area.center());
    painter.scale(scale, -scale);
    painter.save();
    paint(painter, frame, colour);
    painter.restore();
}

const Scene* sceneOf(std::string_view environment) {
    const auto* found = std::ranges::find(scenes, environment, &Scene::environment);
    return found != scenes.end() ? found : nullptr;
}

QPointF connectFourCell(int column, int row) {
    return {column - (dynamics::ConnectFour::columns - 1) / 2.0, row - dynamics::ConnectFour::rows / 2.0};
}

} // namespace espalier
