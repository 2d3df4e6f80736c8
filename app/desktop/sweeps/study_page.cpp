#include "app/desktop/sweeps/study_page.h"

#include "widgets/forms/controls.h"
#include "widgets/study/importance_bars.h"
#include "widgets/study/parallel_coordinates.h"
#include "widgets/style/format.h"

#include <QBoxLayout>
#include <QLabel>
#include <QMenu>

namespace espalier {

StudyPage::StudyPage(EngineClient& engine, RunBrowser& browser, PlotViewport& viewport)
    : engine_(engine), browser_(browser), status_(makeParagraph("muted")),
      toggle_(makeButton({}, "toggleSweep", "flat")),
      rerun_(makeButton(tr("Rerun the best as one run"), "rerunBest", "flat")),
      controls_(makeRow({toggle_, rerun_})), parallel_(new ParallelCoordinates(viewport)),
      importance_(new ImportanceBars), progress_(new Scatter(viewport, "bestSoFar")),
      choice_(new MenuButton("scatterChoice", tr("What to plot"))),
      scores_(new Scatter(viewport, "scatter")) {
    status_->setObjectName("sweepStatus");
    choice_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(toggle_, &QPushButton::clicked, this, &StudyPage::toggleSweep);
    connect(rerun_, &QPushButton::clicked, this, [this] { Q_EMIT rerunRequested(study_->best->run.id); });
    connect(choice_->menu(), &QMenu::aboutToShow, this, &StudyPage::fillChoices);
    connect(parallel_, &ParallelCoordinates::brushMoved, this, &StudyPage::plotScores);
    connect(parallel_, &ParallelCoordinates::brushChosen, this,
            [this] { browser_.set(&StudyOptions::brushes, Brushes(parallel_->brushes())); });
    const auto pick = [this](const QString& run) { Q_EMIT picked(run.toStdString()); };
    connect(parallel_, &ParallelCoordinates::picked, this, pick);
    connect(scores_, &Scatter::picked, this, pick);
    connect(progress_, &Scatter::picked, this, pick);

    auto* middle = new QVBoxLayout;
    middle->setSpacing(3);
    middle->addWidget(makeLabel(tr("Importance")));
    middle->addWidget(importance_);
    middle->addWidget(makeLabel(tr("Best so far, by run")));
    middle->addWidget(progress_, 1);
    auto* right = new QVBoxLayout;
    right->setSpacing(0);
    right->addWidget(choice_);
    right->addWidget(scores_, 1);
    auto* plots = new QHBoxLayout;
    plots->setSpacing(14);
    plots->addWidget(parallel_, 10);
    plots->addLayout(middle, 4);
    plots->addLayout(right, 6);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(14, 0, 8, 0);
    layout->setSpacing(4);
    layout->addWidget(status_);
    layout->addLayout(plots, 1);
    setFocusProxy(parallel_);
    toggle_->hide();
    rerun_->hide();
}

void StudyPage::present(const WorkspaceView& view) {
    if (!view.studied) {
        return;
    }
    const sweep::Sweep* sweep = view.sweepNamed(view.focus.list.sweep);
    sweep_ = sweep != nullptr ? std::optional(*sweep) : std::nullopt;
    writable_ = view.writable;
    filtered_ = !view.focus.list.filter.empty() && view.filterError.empty();
    lit_ = view.lit;
    study_ = view.studied;
    describe();
    parallel_->setData(study_->data);
    parallel_->setBrushes(browser_.study().brushes);
    importance_->present(study_->importance, study_->data->axes.size() > 1
                                                 ? study_->whyNoImportance
                                                 : tr("These runs differ in no setting."));
    plotScores();
    plotProgress();
}

void StudyPage::describe() {
    QStringList parts;
    if (sweep_) {
        const sweep::SweepDefinition& definition = sweep_->definition;
        parts << engineText(history::stateName(sweep_->state)) << qs(definition.method());
        if (filtered_) {
            parts << tr("only the runs that match the filter");
        } else if (!definition.hasGenerations()) {
            parts << tr("%1 of %2 runs done")
                         .arg(groupedText(study_->done), groupedText(definition.plan.integer("runs")));
        } else if (sweep_->state != history::RunState::Finished) {
            parts << tr("to step %1 of %2")
                         .arg(groupedText(sweep_->target()),
                              groupedText(definition.recipe.settings.integer("steps")));
        }
    } else if (study_->alike < std::ssize(study_->data->lines)) {
        parts << tr("%1 of %2 runs are scored by %3")
                     .arg(groupedText(study_->alike), groupedText(std::ssize(study_->data->lines)),
                          qs(study_->ranking.metric));
    } else {
        parts << tr("%n runs", nullptr, static_cast<int>(study_->data->lines.size()));
    }
    if (const RunInfo* best = study_->best.get()) {
        parts << tr("the best is %1, with %2 %3")
                     .arg(qs(best->run.name), qs(study_->ranking.metric),
                          metricText(best->score.value_or(0)));
    }
    parts << (sweep_ ? qs(sweep_->note).section('\n', 0, 0) : QString());
    parts.removeAll(QString());
    status_->setText(parts.join(" · "));
    toggle_->setText(sweep_ && sweep_->state == history::RunState::Running ? tr("Stop the sweep")
                                                                           : tr("Resume the sweep"));
    toggle_->setVisible(sweep_ && sweep_->state != history::RunState::Finished);
    toggle_->setEnabled(writable_ && sweep_ && !sweep_->stopRequested);
    rerun_->setVisible(sweep_ && !filtered_);
    rerun_->setEnabled(writable_ && study_->best);
}

void StudyPage::toggleSweep() {
    toggle_->setEnabled(false);
    if (sweep_ && sweep_->state == history::RunState::Running) {
        engine_.perform(EngineClient::Pace::Quick, [sweep = *sweep_](const service::Session& session) {
            sweep::requestSweepStop(session.workspace(), sweep);
        });
    } else if (sweep_) {
        Q_EMIT resumeRequested(sweep_->name);
    }
}

std::size_t StudyPage::axisOf(const QString& key) const {
    const std::span settings(study_->data->axes.begin(), study_->data->axes.end() - 1);
    auto found = std::ranges::find(settings, key, &ValueAxis::title);
    if (found == settings.end() && !study_->importance.empty()) {
        found = std::ranges::find(settings, study_->importance.front().first, &ValueAxis::title);
    }
    return found != settings.end() ? found - settings.begin() : 0;
}

void StudyPage::fillChoices() {
    QMenu* menu = choice_->emptyMenu();
    if (!study_) {
        return;
    }
    const std::span settings(study_->data->axes.begin(), study_->data->axes.end() - 1);
    const QString first = study_->data->axes[axisOf(first_)].title;
    const auto add = [&](const QString& text, const QString& across, const QString& up, bool overSteps) {
        MenuButton::addChoice(
            menu, text, std::tie(across, up, overSteps) == std::tie(first, second_, overSteps_), [=, this] {
                std::tie(first_, second_, overSteps_) = std::tie(across, up, overSteps);
                plotScores();
            });
    };
    for (const ValueAxis& axis : settings) {
        add(tr("%1 by %2").arg(study_->data->axes.back().title, axis.title), axis.title, {}, false);
    }
    menu->addSeparator();
    for (const ValueAxis& axis : settings) {
        if (axis.title != first) {
            add(tr("%1 by %2").arg(axis.title, first), first, axis.title, false);
        }
    }
    menu->addSeparator();
    for (const ValueAxis& axis :
         sweep_ && sweep_->definition.method() == "pbt" ? settings : settings.first(0)) {
        add(tr("%1 over the steps").arg(axis.title), axis.title, {}, true);
    }
}

void StudyPage::plotScores() {
    const StudyData& shown = *study_->data;
    const std::size_t first = axisOf(first_);
    const std::size_t up =
        overSteps_ ? first
                   : std::ranges::find(shown.axes.begin(), shown.axes.end() - 1, second_, &ValueAxis::title) -
                         shown.axes.begin();
    const std::vector<bool> admitted = shown.admitted(parallel_->brushes());
    ValueAxis across = overSteps_ ? ValueAxis{measureName(Measure::Steps)} : shown.axes[first];
    std::vector<Scatter::Stroke> strokes;
    for (std::size_t i = 0; i < shown.lines.size() && shown.axes.size() > 1; ++i) {
        const StudyData::Line& line = shown.lines[i];
        const QPointF point(line.values[first], line.values[up]);
        Scatter::Stroke& stroke = strokes.emplace_back(
            Scatter::Stroke{{point, point}, line.colour, line.run, line.name, !admitted[i]});
        if (overSteps_) {
            // The focused run's ancestors take its colour, as far as they trained it.
            const auto [from, to, hasFinalScore] = study_->courses[i];
            stroke.line = {from, point.y(), to, point.y()};
            stroke.dimmed |= !lit_.isEmpty();
            across.scale.high = std::max(across.scale.high, to);
            if (lit_.contains(line.run)) {
                strokes.push_back({{from, point.y(), lit_[line.run], point.y()}, 1, line.run, line.name});
            }
        }
    }
    choice_->setCaption(overSteps_ ? tr("%1 over the steps").arg(shown.axes[up].title)
                                   : tr("%1 by %2").arg(shown.axes[up].title, across.title),
                        std::max(scores_->width() - 24, 100));
    scores_->present(across, shown.axes[up], std::move(strokes));
}

void StudyPage::plotProgress() {
    const StudyData& shown = *study_->data;
    std::vector<Scatter::Stroke> strokes;
    std::optional<QPointF> best;
    for (std::size_t i = 0; i < shown.lines.size(); ++i) {
        const QPointF point(static_cast<double>(i + 1), shown.lines[i].values.back());
        const bool counts = study_->courses[i].hasFinalScore;
        const bool leads = counts && (!best || study_->ranking.better(point.y(), best->y()));
        strokes.push_back(
            {{point, point}, shown.lines[i].colour, shown.lines[i].run, shown.lines[i].name, !leads});
        if (best && (leads || i + 1 == shown.lines.size())) {
            strokes.push_back({{*best, {point.x(), best->y()}}, Tint::neutral()});
        }
        if (best && leads) {
            strokes.push_back({{{point.x(), best->y()}, point}, Tint::neutral()});
        }
        best = leads ? point : best;
    }
    progress_->present({tr("runs"), {0, std::max(5.0, static_cast<double>(shown.lines.size()))}},
                       shown.axes.back(), std::move(strokes));
}

} // namespace espalier
