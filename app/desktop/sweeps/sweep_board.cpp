#include "app/desktop/sweeps/sweep_board.h"

#include "widgets/forms/controls.h"
#include "widgets/plot/scatter.h"
#include "widgets/style/format.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QScreen>
#include <QTableWidget>

namespace espalier {
namespace {

constexpr int mostRows = 500;

void setItems(Choice* choice, const QStringList& items, const QString& current) {
    if (choice->property("items") != items) {
        choice->setProperty("items", items);
        choice->clear();
        choice->addItems(items);
    }
    choice->setCurrentText(current);
}

double positionOf(const sweep::Dimension& dimension, const Settings& point) {
    const Value& value = point.value(dimension.key);
    if (!dimension.choices.empty()) {
        return static_cast<double>(std::ranges::find(dimension.choices, value) - dimension.choices.begin());
    }
    return dimension.whole ? static_cast<double>(std::get<std::int64_t>(value)) : std::get<double>(value);
}

} // namespace

SweepBoard::SweepBoard(EngineClient& engine, QWidget* window)
    : QDialog(window), engine_(engine), sweeps_(new Choice), status_(makeParagraph("muted")),
      toggle_(makeButton(QString(), "toggleSweep")),
      timeline_(makeButton(tr("Show in the timeline"), "sweepTimeline")),
      rerun_(makeButton(tr("Rerun the best as one run"), "rerunBest")), table_(new QTableWidget),
      setting_(new Choice), schedule_(new Scatter), scores_(new Scatter) {
    setWindowTitle(tr("Sweeps"));
    resize(900, std::min(720, screen()->availableSize().height() - 80));
    sweeps_->setAccessibleName(tr("Sweep"));
    setting_->setAccessibleName(tr("Setting to plot"));
    status_->setObjectName("sweepStatus");
    schedule_->setObjectName("sweepSchedule");
    table_->setObjectName("leaderboard");
    table_->setAccessibleName(tr("Leaderboard"));
    table_->setEditTriggers(QTableWidget::NoEditTriggers);
    table_->setSelectionBehavior(QTableWidget::SelectRows);
    table_->setSelectionMode(QTableWidget::SingleSelection);
    table_->setShowGrid(false);
    table_->verticalHeader()->hide();
    table_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 8);
    table_->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    table_->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);

    auto* top = new QHBoxLayout;
    top->addWidget(sweeps_, 1);
    for (QPushButton* button : {toggle_, timeline_, rerun_}) {
        button->setAutoDefault(false);
        top->addWidget(button);
    }
    QFrame* card = makeCard();
    auto* plots = new QGridLayout(card);
    plots->addWidget(setting_, 0, 0);
    plots->addWidget(schedule_, 1, 0);
    plots->addWidget(scores_, 1, 1);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(top);
    layout->addWidget(status_);
    layout->addWidget(table_, 1);
    layout->addWidget(card, 1);

    connect(sweeps_, &QComboBox::textActivated, this,
            [this](const QString& name) { open(name.toStdString()); });
    connect(setting_, &QComboBox::activated, this, &SweepBoard::plot);
    connect(table_, &QTableWidget::cellActivated, this, [this](int row) { showInTimeline(row); });
    connect(timeline_, &QPushButton::clicked, this, [this] { showInTimeline(0); });
    connect(rerun_, &QPushButton::clicked, this,
            [this] { Q_EMIT rerunRequested(now_.standings.front().run); });
    connect(toggle_, &QPushButton::clicked, this, [this] {
        toggle_->setEnabled(false);
        if (now_.sweep && now_.sweep->state == history::RunState::Running) {
            engine_.perform(EngineClient::Pace::Quick,
                            [sweep = *now_.sweep](const service::Session& session) {
                                sweep::requestSweepStop(session.workspace(), sweep);
                            });
        } else {
            Q_EMIT resumeRequested(name_);
        }
    });
    startTimer(std::chrono::seconds(1));
    present();
}

void SweepBoard::open(const std::string& name) {
    name_ = name;
    show();
    raise();
    read();
}

void SweepBoard::timerEvent(QTimerEvent* /*event*/) {
    if (isVisible() && !reading_) {
        read();
    }
}

void SweepBoard::read() {
    reading_ = true;
    engine_.perform(
        EngineClient::Pace::Slow,
        [name = name_](const service::Session& session) {
            Reading found;
            for (const sweep::Sweep& sweep : sweep::listSweeps(session.workspace())) {
                found.names << qs(sweep.name);
                found.sweep = found.sweep && found.sweep->name == name ? found.sweep : sweep;
            }
            found.standings =
                found.sweep ? sweep::standingsOf(session.workspace(), *found.sweep) : found.standings;
            std::erase_if(found.standings, [](const sweep::Standing& each) {
                return each.run.id.empty() || each.run.deleted;
            });
            return found;
        },
        [this](const Reading& found) {
            reading_ = false;
            now_ = found;
            name_ = now_.sweep ? now_.sweep->name : name_;
            present();
        },
        [this](const Problem& /*problem*/) {
            reading_ = false;
            now_ = {};
            present();
        },
        this);
}

void SweepBoard::present() {
    setItems(sweeps_, now_.names, qs(name_));
    const sweep::Sweep sweep = now_.sweep.value_or(sweep::Sweep{.state = history::RunState::Finished});
    toggle_->setText(sweep.state == history::RunState::Running ? tr("Stop") : tr("Resume"));
    toggle_->setEnabled(sweep.state != history::RunState::Finished && !sweep.stopRequested);
    timeline_->setEnabled(!now_.standings.empty());
    rerun_->setEnabled(!now_.standings.empty() && now_.standings.front().score);
    if (!now_.sweep) {
        status_->setText(tr("There is no sweep yet."));
        return;
    }
    const sweep::SweepDefinition& definition = sweep.definition;
    const auto begun = [&](const QString& text) {
        return text.arg(engineText(std::string(history::stateName(sweep.state))), qs(definition.method()),
                        groupedText(definition.plan.integer("runs")));
    };
    status_->setText(sweep.target() == history::unknownLength
                         ? begun(tr("%1 · %2 · %3 runs. %4")).arg(qs(sweep.note))
                         : begun(tr("%1 · %2 · %3 runs · to step %4 of %5. %6"))
                               .arg(groupedText(sweep.target()),
                                    groupedText(definition.recipe.settings.integer("steps")),
                                    qs(sweep.note)));
    QStringList keys;
    for (const sweep::Dimension& dimension : definition.space) {
        keys << qs(dimension.key);
    }
    setItems(setting_, keys, QString(setting_->currentText()));
    table_->setColumnCount(4 + static_cast<int>(keys.size()));
    table_->setHorizontalHeaderLabels(
        QStringList{tr("Run"), qs(definition.ranking().metric), tr("Step"), tr("State")} + keys);
    fillTable();
    plot();
}

void SweepBoard::fillTable() {
    table_->setRowCount(std::min(mostRows, static_cast<int>(now_.standings.size())));
    for (int row = 0; row < table_->rowCount(); ++row) {
        const auto& [member, run, score] = now_.standings[row];
        QStringList cells = {
            qs(run.name), score ? shortText(*score, 4) : QString(), groupedText(run.progress.step),
            member.ended ? tr("ended") : engineText(std::string(history::stateName(run.state)))};
        for (const auto& [key, value] : member.point) {
            cells << qs(valueText(value));
        }
        for (int column = 0; column < cells.size(); ++column) {
            table_->setItem(row, column, new QTableWidgetItem(cells[column]));
        }
    }
}

void SweepBoard::plot() {
    if (!now_.sweep || now_.standings.empty()) {
        return;
    }
    const sweep::Dimension& dimension =
        now_.sweep->definition.space.at(std::max(0, setting_->currentIndex()));
    Scatter::Axis values{qs(dimension.key), dimension.log};
    for (const Value& choice : dimension.choices) {
        values.names << qs(valueText(choice));
    }
    std::vector<Scatter::Stroke> courses;
    std::vector<Scatter::Stroke> dots;
    for (const auto& [member, run, score] : now_.standings) {
        const double at = positionOf(dimension, member.point);
        courses.push_back(
            {{static_cast<double>(run.originStep), at, static_cast<double>(run.progress.step), at}});
        // Members that ended were scored at earlier steps, and cannot be compared.
        if (score && std::isfinite(*score) && !member.ended) {
            dots.push_back({{at, *score, at, *score}, dots.empty()});
        }
    }
    std::optional<QPointF> last;
    for (const sweep::Ancestor& ancestor : sweep::ancestryOf(now_.standings, now_.standings.front())) {
        const QPointF from(static_cast<double>(ancestor.from), positionOf(dimension, ancestor.point));
        if (last && *last != from) {
            courses.push_back({{*last, from}, true});
        }
        last = {static_cast<double>(ancestor.to), from.y()};
        courses.push_back({{from, *last}, true});
    }
    schedule_->present({tr("steps")}, values, courses);
    scores_->present(values, {qs(now_.sweep->definition.ranking().metric)}, dots);
}

void SweepBoard::showInTimeline(std::size_t place) {
    std::set<RunId> runs;
    for (const sweep::Standing& standing : now_.standings) {
        runs.insert(standing.run.id);
    }
    QHash<QString, double> lit;
    for (const sweep::Ancestor& ancestor : sweep::ancestryOf(now_.standings, now_.standings.at(place))) {
        lit[qs(ancestor.run)] = static_cast<double>(ancestor.to);
    }
    Q_EMIT shown(runs, now_.standings.at(place).run.id, lit);
}

} // namespace espalier
